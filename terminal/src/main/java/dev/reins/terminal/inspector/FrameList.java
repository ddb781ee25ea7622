package dev.reins.terminal.inspector;

import dev.reins.diagnostics.frames.FrameLog;
import dev.reins.diagnostics.frames.RecordedFrame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The frames that pass the filter, which of them is selected, and which are in sight. Filtering and seeking go on in slices
 * between the keys, so a long log never makes the keyboard wait.
 */
final class FrameList {
    private static final long SLICE_NANOS = 15_000_000;

    /** A search under way, which goes round the list once, from an offset to the selection. */
    private record FrameSeek(Predicate<RecordedFrame> wanted, int step, int offset, Runnable missed) {}

    private final FrameLog log;
    private Predicate<RecordedFrame> filter = _ -> true;

    /** The numbers of the frames that pass, in order. */
    private int[] numbers = new int[1024];

    private int size;
    private int scanned;
    private int selected;
    private int top;
    private int page = 1;
    private boolean following;
    private @Nullable FrameSeek seek;

    /** How many frames the search has tried. */
    private int tried;

    FrameList(FrameLog log, boolean following) {
        this.log = log;
        this.following = following;
    }

    void filter(Predicate<RecordedFrame> next) {
        filter = next;
        size = 0;
        scanned = 0;
        seek = null;
    }

    /** Does a slice of what is left to do, and says whether there is more. */
    boolean scanSlice() {
        long end = System.nanoTime() + SLICE_NANOS;
        int gone = indexOf(log.first());
        if (gone > 0) {
            size -= gone;
            System.arraycopy(numbers, gone, numbers, 0, size);
        }
        scanned = Math.max(scanned, log.first() - 1);
        for (int last = log.last(); scanned < last; ) {
            RecordedFrame frame = log.get(++scanned);
            if (frame != null && filter.test(frame)) {
                numbers = size < numbers.length ? numbers : Arrays.copyOf(numbers, 2 * size);
                numbers[size++] = scanned;
            }
            if (System.nanoTime() - end > 0) {
                return true;
            }
        }
        while (seek != null && System.nanoTime() - end < 0) {
            step(seek);
        }
        return seek != null;
    }

    private void step(FrameSeek current) {
        if (tried >= size) {
            seek = null;
            current.missed.run();
            return;
        }
        RecordedFrame frame =
                log.get(numbers[Math.floorMod(position() + current.offset + current.step * tried++, size)]);
        if (frame != null && current.wanted.test(frame)) {
            select(frame.number());
        }
    }

    /** Selects the next such frame, forwards or backwards. {@code here} lets the selected one count. */
    void seek(Predicate<RecordedFrame> wanted, int step, boolean here, Runnable missed) {
        hold();
        tried = 0;
        seek = new FrameSeek(wanted, step, here ? 0 : step, missed);
    }

    boolean isSeeking() {
        return seek != null;
    }

    /** Moving past the end follows what comes. */
    void move(int rows) {
        long target = (long) position() + rows;
        select(size == 0 ? 0 : numbers[Math.clamp(target, 0, size - 1)]);
        following = target >= size;
    }

    void movePages(int pages) {
        move(pages * Math.max(1, page - 1));
    }

    /** The nearest frame that passes stands in for one that does not. */
    void select(int number) {
        selected = number;
        following = false;
        seek = null;
    }

    /** Stays on the selected frame. */
    void hold() {
        if (following && size > 0) {
            select(numbers[size - 1]);
        }
    }

    void follow() {
        following = true;
        seek = null;
    }

    boolean isFollowing() {
        return following;
    }

    boolean passes(RecordedFrame frame) {
        return filter.test(frame);
    }

    int size() {
        return size;
    }

    /** The index of the selection. */
    int position() {
        return Math.max(0, following ? size - 1 : Math.min(size - 1, indexOf(selected)));
    }

    @Nullable
    RecordedFrame selection() {
        return size == 0 ? null : log.get(numbers[position()]);
    }

    /** At most so many frames, scrolled as little as keeps the selection in sight with some context. */
    List<RecordedFrame> window(int rows) {
        page = rows;
        int margin = Math.min(2, (rows - 1) / 2);
        int first = Math.clamp(indexOf(top), position() + margin - rows + 1, position() - margin);
        first = Math.clamp(first, 0, Math.max(0, size - rows));
        top = size == 0 ? 0 : numbers[first];
        List<RecordedFrame> frames = new ArrayList<>();
        for (int i = first; i < Math.min(size, first + rows); i++) {
            RecordedFrame frame = log.get(numbers[i]);
            if (frame != null) {
                frames.add(frame);
            }
        }
        return frames;
    }

    /** Of that frame, or of the first after it. */
    private int indexOf(int number) {
        int found = Arrays.binarySearch(numbers, 0, size, number);
        return found >= 0 ? found : -found - 1;
    }
}
