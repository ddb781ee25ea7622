package dev.reins.workbench.masking;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;

/**
 * Masks a series of records, in which a secret may be cut across chunks of text. What came before has been written by then, so
 * the rest is masked, and the pieces never add up to the secret again. One thread owns it.
 */
public final class ChunkMasker {
    private final Masker masker;

    /** The end of the text so far, as far as that could be the start of a secret. */
    private String begun = "";

    public ChunkMasker(Masker masker) {
        this.masker = masker;
    }

    public Traffic traffic(Traffic traffic) {
        Json params = traffic.json().get("params");
        Json update = params.get("update");
        String text = masker.known().length == 0
                ? null
                : update.get("content").get("text").string();
        if (text == null) {
            return masker.traffic(traffic);
        }
        String joined = begun.isEmpty() ? text : begun + text;
        int rest = begun.isEmpty() ? 0 : restOfSecret(joined);
        begun = joined.substring(startOfSecret(joined));
        if (rest == 0) {
            return masker.traffic(traffic);
        }
        Json content = update.get("content").with("text", Masker.MASK + text.substring(rest));
        Json frame = traffic.json().with("params", params.with("update", update.with("content", content)));
        return masker.traffic(new Traffic(traffic.time(), traffic.source(), frame.toString(), frame));
    }

    /** How many characters of the new chunk complete a secret. */
    private int restOfSecret(String joined) {
        int rest = 0;
        for (String secret : masker.known()) {
            int start = joined.lastIndexOf(secret, begun.length() - 1);
            rest = start < 0 ? rest : Math.max(rest, start + secret.length() - begun.length());
        }
        return rest;
    }

    private int startOfSecret(String text) {
        int first = text.length();
        for (String secret : masker.known()) {
            int at = text.indexOf(secret.charAt(0), text.length() - secret.length() + 1);
            while (at >= 0 && !text.regionMatches(at, secret, 0, text.length() - at)) {
                at = text.indexOf(secret.charAt(0), at + 1);
            }
            first = at < 0 ? first : Math.min(first, at);
        }
        return first;
    }
}
