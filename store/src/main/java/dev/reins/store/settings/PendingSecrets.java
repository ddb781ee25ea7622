package dev.reins.store.settings;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/**
 * The secrets that one edit puts in the keychain. Their names are new, so that nothing takes effect before the file is
 * replaced, and the same each time that the edit is worked out.
 */
final class PendingSecrets {
    /** {@code typed} is false for a value that stood in the file. */
    record PendingSecret(String field, String value, boolean typed) {
        @Override
        public String toString() {
            return field;
        }
    }

    private static final int LONGEST_STEM = 150;

    private final String mark = ".app-" + UUID.randomUUID().toString().substring(0, 8);
    private final Map<String, PendingSecret> items = new LinkedHashMap<>();
    private final boolean moves;

    /** With {@code moves}, the plaintext that the entry has already is taken too. */
    PendingSecrets(boolean moves) {
        this.moves = moves;
    }

    /** Whether an edit has made a secret, which then serves no other file. */
    static boolean isOwn(String secret) {
        return secret.matches(".*\\.app-[0-9a-f]{8}");
    }

    boolean moves() {
        return moves;
    }

    /** Takes a value, and gives its secret's name. */
    String keep(String owner, String label, PendingSecret item) {
        String stem = (owner + "/" + label).replaceAll("[^\\w./-]+", "-").replaceFirst("^-+", "");
        stem = stem.substring(0, Math.min(stem.length(), LONGEST_STEM));
        for (int number = 1; ; number++) {
            String name = (number == 1 ? stem : stem + "-" + number) + mark;
            if (items.computeIfAbsent(name, _ -> item).value().equals(item.value())) {
                return name;
            }
        }
    }

    Map<String, PendingSecret> items() {
        return new LinkedHashMap<>(items);
    }
}
