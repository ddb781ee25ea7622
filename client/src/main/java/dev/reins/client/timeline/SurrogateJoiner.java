package dev.reins.client.timeline;

/** Holds back the first half of a surrogate pair until the next chunk brings the second, as JavaScript agents cut them. */
final class SurrogateJoiner {
    private String held = "";

    String next(String chunk) {
        String text = held.isEmpty() ? chunk : held + chunk;
        int whole = text.length();
        if (whole > 0 && Character.isHighSurrogate(text.charAt(whole - 1))) {
            whole--;
        }
        held = text.substring(whole);
        return text.substring(0, whole);
    }

    void reset() {
        held = "";
    }
}
