package dev.reins.store.settings.editor;

import dev.reins.store.secrets.Secrets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/**
 * Collects the secrets that one edit puts in the keychain. Their names are new, so that nothing takes effect before the file is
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
    private final boolean movesPlaintext;

    /** With {@code movesPlaintext}, the plaintext that the entry has already is taken too. */
    PendingSecrets(boolean movesPlaintext) {
        this.movesPlaintext = movesPlaintext;
    }

    /** Whether an edit has made a secret, which then serves no other file. */
    static boolean isEditorMade(String secret) {
        return secret.matches(".*\\.app-[0-9a-f]{8}");
    }

    boolean movesPlaintext() {
        return movesPlaintext;
    }

    /** Takes a value, and gives its secret's name. */
    String add(String owner, String label, PendingSecret item) {
        String stem = Secrets.nameFor(owner, label, LONGEST_STEM);
        for (int number = 1; ; number++) {
            String name = (number == 1 ? stem : stem + "-" + number) + mark;
            if (items.computeIfAbsent(name, _ -> item).value().equals(item.value())) {
                return name;
            }
        }
    }

    Map<String, PendingSecret> byName() {
        return new LinkedHashMap<>(items);
    }
}
