package dev.reins.diagnostics.frames;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps frames by their numbers, and knows each request's response. Past {@value #MAX_FRAMES} frames or {@value #MAX_CHARS}
 * characters the oldest go. Any thread may use it.
 */
public final class FrameLog {
    public static final int MAX_FRAMES = 1_000_000;
    public static final long MAX_CHARS = 512L << 20;

    private final int maxFrames;
    private final long maxChars;
    private final List<RecordedFrame> frames = new ArrayList<>();
    private final Map<Integer, Integer> responses = new HashMap<>();
    private int dropped;
    private long chars;
    private int lastEnd;

    public FrameLog() {
        this(MAX_FRAMES, MAX_CHARS);
    }

    public FrameLog(int maxFrames, long maxChars) {
        this.maxFrames = maxFrames;
        this.maxChars = maxChars;
    }

    /** Takes the frames of one {@link FrameDescriber}, in order. */
    public synchronized void add(RecordedFrame frame) {
        frames.add(frame);
        chars += frame.text().length();
        if (frame.kind() == RecordedFrame.RecordKind.EVENT && frame.method().equals("detached")) {
            lastEnd = frame.number();
        }
        if (frame.request() > dropped) {
            responses.put(frame.request(), frame.number());
        }
        if (frames.size() > maxFrames || chars > maxChars) {
            makeRoom();
        }
    }

    /** Frees a tenth at once, so that the list is seldom shifted. */
    private void makeRoom() {
        int gone = 0;
        while (gone < frames.size() - 1 && (frames.size() - gone > maxFrames * 0.9 || chars > maxChars * 0.9)) {
            RecordedFrame oldest = frames.get(gone++);
            chars -= oldest.text().length();
            responses.remove(oldest.number());
        }
        frames.subList(0, gone).clear();
        dropped += gone;
    }

    /** The number of the oldest frame that is kept, or of the one to come. */
    public synchronized int first() {
        return dropped + 1;
    }

    /** The number of the latest frame; 0 before the first. */
    public synchronized int last() {
        return dropped + frames.size();
    }

    /** Null if there is no such frame, or no longer. */
    public synchronized @Nullable RecordedFrame get(int number) {
        return number < first() || number > last() ? null : frames.get(number - first());
    }

    /** Whether the connection that a frame was on is known to have ended. */
    public synchronized boolean isCutOff(RecordedFrame frame) {
        return frame.number() < lastEnd;
    }

    /** A request's response or a response's request, if it is here. */
    public synchronized @Nullable RecordedFrame partner(RecordedFrame frame) {
        return get(responses.getOrDefault(frame.number(), frame.request()));
    }
}
