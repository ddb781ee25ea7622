package dev.reins.client.framing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/**
 * Reads a stream of server-sent events, however it is cut, and gives the data of each event to an assembler. Other fields are
 * skipped, and an event that breaks off is never delivered. One thread at a time may use it.
 */
public final class ServerEvents {
    private static final int LONGEST_NAME = 8;
    private static final String BYTE_ORDER_MARK = new String(new byte[] {-17, -69, -65}, ISO_8859_1);

    private enum LinePosition {
        NAME,
        BEFORE_DATA,
        DATA,
        SKIPPING
    }

    private final FrameAssembler frames;
    private final Runnable onComment;
    private final StringBuilder name = new StringBuilder();
    private LinePosition place = LinePosition.NAME;
    private boolean afterReturn;
    private boolean hasData;

    /** {@code onComment} runs for each comment, which is how a server keeps a stream alive. */
    public ServerEvents(FrameAssembler frames, Runnable onComment) {
        this.frames = frames;
        this.onComment = onComment;
    }

    public void feed(byte[] bytes, int length) {
        for (int at = 0; at < length; at++) {
            byte next = bytes[at];
            if (endsLine(next)) {
                if (!(afterReturn && next == '\n')) {
                    endLine();
                }
            } else if (place == LinePosition.NAME) {
                name(next);
            } else if (place == LinePosition.BEFORE_DATA && next == ' ') {
                place = LinePosition.DATA;
            } else if (place != LinePosition.SKIPPING) {
                place = LinePosition.DATA;
                int from = at;
                while (at + 1 < length && !endsLine(bytes[at + 1])) {
                    at++;
                }
                frames.add(Arrays.copyOfRange(bytes, from, at + 1), at + 1 - from);
            }
            afterReturn = next == '\r';
        }
    }

    private static boolean endsLine(byte next) {
        return next == '\n' || next == '\r';
    }

    private void name(byte next) {
        if (next != ':') {
            name.append((char) (next & 0xFF));
            place = name.length() > LONGEST_NAME ? LinePosition.SKIPPING : LinePosition.NAME;
        } else if (name.toString().replace(BYTE_ORDER_MARK, "").equals("data")) {
            if (hasData) {
                frames.add(new byte[] {' '}, 1);
            }
            hasData = true;
            place = LinePosition.BEFORE_DATA;
        } else {
            place = LinePosition.SKIPPING;
            if (name.isEmpty()) {
                onComment.run();
            }
        }
    }

    private void endLine() {
        if (place == LinePosition.NAME && name.isEmpty()) {
            hasData = false;
            frames.end();
        }
        place = LinePosition.NAME;
        name.setLength(0);
    }
}
