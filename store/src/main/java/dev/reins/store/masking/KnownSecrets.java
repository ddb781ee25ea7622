package dev.reins.store.masking;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Holds the secret values, and finds them in text, whole or cut off at its end. Any thread may use it. */
final class KnownSecrets {
    /** How much of a secret the end of a text has to match. */
    enum SecretMatch {
        /** One character. */
        ANY,
        /** Enough to keep from a file. A key can spare the three characters that name its issuer. */
        TELLING,
        /** Enough to keep from a screen, or from output that is sent again: both can still be put right. */
        VISIBLE,
        /** So much that the text must be the secret, cut short. */
        MOST
    }

    private static final int LONG_KEY = 36;

    /** No agent is given this one, so a text that ends as it starts does so by chance. */
    private final String hubToken;

    /** Longest first, so that a secret that holds another goes whole. */
    private volatile String[] hunted = {};

    /** Those that would match ordinary words, and are masked only as the whole value of a pair or answer to a field. */
    private final Set<String> unhunted = ConcurrentHashMap.newKeySet();

    KnownSecrets(String hubToken) {
        this.hubToken = hubToken;
    }

    synchronized void add(String value) {
        Set<String> all = new LinkedHashSet<>(Arrays.asList(hunted));
        List<String> spellings = all.contains(value) ? List.of(value) : SecretEncodings.of(value);
        if (spellings.isEmpty()) {
            addUnhunted(value);
        } else if (all.addAll(spellings)) {
            hunt(all);
        }
    }

    private void hunt(Set<String> all) {
        String[] more = all.toArray(new String[0]);
        Arrays.sort(more, (a, b) -> b.length() - a.length());
        hunted = more;
    }

    SharedSecrets share() {
        return new SharedSecrets(List.of(hunted), List.copyOf(unhunted));
    }

    /** They have all their spellings already. */
    synchronized void learn(SharedSecrets secrets) {
        Set<String> all = new LinkedHashSet<>(Arrays.asList(hunted));
        if (all.addAll(secrets.inText())) {
            hunt(all);
        }
        unhunted.addAll(secrets.asValue());
    }

    void addUnhunted(String value) {
        unhunted.add(value);
    }

    boolean contains(String value) {
        return unhunted.contains(value) || Arrays.asList(hunted).contains(value);
    }

    String mask(String text) {
        String masked = text;
        for (String secret : hunted) {
            masked = masked.length() < secret.length() ? masked : masked.replace(secret, Masker.MASK);
        }
        return masked;
    }

    /** Sets the bits of the characters that belong to a whole secret. */
    void mark(String text, BitSet found) {
        for (String secret : hunted) {
            for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length())) {
                found.set(at, at + secret.length());
            }
        }
    }

    /** Where the longest end of the text starts that is the start of a secret; else the text's length. */
    int startOfUnfinished(String text, SecretMatch match) {
        int first = text.length();
        for (String secret : hunted) {
            int at = text.indexOf(secret.charAt(0), text.length() - secret.length() + 1);
            while (at >= 0 && !text.regionMatches(at, secret, 0, text.length() - at)) {
                at = text.indexOf(secret.charAt(0), at + 1);
            }
            if (at >= 0 && at < first && text.length() - at >= shortest(secret, match)) {
                first = at;
            }
        }
        return first;
    }

    private int shortest(String secret, SecretMatch match) {
        return switch (match) {
            case ANY -> 1;
            case TELLING -> secret.length() >= LONG_KEY || secret.equals(hubToken) ? 4 : 1;
            case VISIBLE -> Math.min(4, secret.length() / 2);
            case MOST -> Math.max(12, secret.length() / 2 + 1);
        };
    }
}
