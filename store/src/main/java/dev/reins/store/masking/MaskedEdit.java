package dev.reins.store.masking;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the secrets back into a text that a person has edited in its masked form. */
public final class MaskedEdit {
    private MaskedEdit() {}

    /**
     * A text's only mask may stand anywhere. Of several, each is known by the word before it.
     *
     * @param original the text with its secrets
     * @return null if it cannot be told what one of the masks stands for
     */
    public static @Nullable String unmask(Masker masker, String original, String edited) {
        String shown = masker.text(original);
        if (shown.equals(original) || !edited.contains(Masker.MASK)) {
            return edited;
        }
        BitSet secret = new BitSet();
        masker.mark(original, secret);
        if (original.contains(Masker.MASK) || !Masker.hide(original, secret).equals(shown)) {
            return null;
        }
        Map<String, Set<String>> byWordBefore = new HashMap<>();
        String[] shownPieces = piecesOf(shown);
        int from = secret.nextSetBit(0);
        for (int piece = 0; from >= 0; piece++) {
            int to = secret.nextClearBit(from);
            Set<String> values = byWordBefore.computeIfAbsent(lastWord(shownPieces[piece]), _ -> new HashSet<>());
            values.add(original.substring(from, to));
            from = secret.nextSetBit(to);
        }
        String[] pieces = piecesOf(edited);
        boolean single = shownPieces.length == 2 && pieces.length == 2;
        StringBuilder whole = new StringBuilder(pieces[0]);
        for (int i = 1; i < pieces.length; i++) {
            Set<String> values = byWordBefore.getOrDefault(lastWord(single ? shownPieces[0] : pieces[i - 1]), Set.of());
            // Next to the text's own asterisks, as in bold type, it is not clear which three are the mask.
            if (values.size() != 1 || pieces[i].startsWith("*")) {
                return null;
            }
            whole.append(values.iterator().next()).append(pieces[i]);
        }
        return whole.toString();
    }

    private static String[] piecesOf(String masked) {
        return masked.split("\\*\\*\\*", -1);
    }

    private static String lastWord(String text) {
        String trimmed = text.stripTrailing();
        int start = trimmed.length();
        while (start > 0 && !Character.isWhitespace(trimmed.charAt(start - 1))) {
            start--;
        }
        return trimmed.substring(start);
    }
}
