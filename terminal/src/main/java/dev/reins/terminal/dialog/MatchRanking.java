package dev.reins.terminal.dialog;

import dev.reins.store.input.TypedText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Orders the entries of a list by how well they match what was typed. */
public final class MatchRanking {
    private static final int RANKS = 7;

    private MatchRanking() {}

    /** The entries that match, best first, and otherwise in their order. Case and width do not count. */
    public static <T> List<MenuItem<T>> of(List<MenuItem<T>> items, String typed) {
        String wanted = TypedText.comparable(typed).strip();
        if (wanted.isEmpty()) {
            return items;
        }
        String[] words = wanted.split("\\s+", -1);
        List<List<MenuItem<T>>> ranks =
                Stream.<List<MenuItem<T>>>generate(ArrayList::new).limit(RANKS).toList();
        for (MenuItem<T> item : items) {
            int rank = rank(item, wanted, words);
            if (rank < RANKS) {
                ranks.get(rank).add(item);
            }
        }
        return ranks.stream().flatMap(List::stream).toList();
    }

    private static int rank(MenuItem<?> item, String wanted, String[] words) {
        String label = TypedText.comparable(item.label());
        int at = label.indexOf(wanted);
        if (at == 0 || (at == 1 && label.startsWith("/"))) {
            return at + wanted.length() == label.length() ? 0 : 1;
        } else if (at > 0) {
            return Character.isLetterOrDigit(label.charAt(at - 1)) ? 3 : 2;
        } else if (words.length > 1 && hasAll(label, words)) {
            return 4;
        } else if (hasAll(label + " " + TypedText.comparable(item.detail()), words)) {
            return 5;
        }
        for (int i = 0; i < wanted.length(); i++) {
            at = label.indexOf(wanted.charAt(i), at + 1);
            if (at < 0) {
                return RANKS;
            }
        }
        return 6;
    }

    private static boolean hasAll(String text, String[] words) {
        for (String word : words) {
            if (!text.contains(word)) {
                return false;
            }
        }
        return true;
    }
}
