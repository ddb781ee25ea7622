package dev.reins.store.masking;

import dev.reins.store.masking.KnownSecrets.SecretMatch;
import java.util.BitSet;

/**
 * Buffers the end of one text that arrives in chunks: what has not been passed on yet, and as much before it as a secret may have
 * started in. A character that has been found secret stays so. One thread owns it.
 */
final class TextStream {
    /** Text that follows a secret this far, across an interruption, is that secret. */
    private static final int CERTAIN_CHARS = 8;

    private final Masker masker;
    private final StringBuilder text = new StringBuilder();
    private BitSet secret = new BitSet();

    /** All before this index has been passed on. */
    private int taken;

    /** What later chunks make of the text does not depend on anything before this index. */
    private int context;

    /** From this index on, the text may yet turn out to be a secret. */
    private int undecided;

    /** Where the possible secret started at the latest {@link #giveUp}. */
    private int interrupted = -1;

    /** Whether text has come since then. */
    private boolean grown;

    private boolean endsInMask;

    TextStream(Masker masker) {
        this.masker = masker;
    }

    TextStream copy() {
        TextStream copy = new TextStream(masker);
        copy.text.append(text);
        copy.secret.or(secret);
        copy.taken = taken;
        copy.context = context;
        copy.undecided = undecided;
        copy.interrupted = interrupted;
        copy.grown = grown;
        copy.endsInMask = endsInMask;
        return copy;
    }

    /** Whether no chunk that follows can change how this text is masked, or depends on it. */
    static boolean isClosed(String text, Masker masker) {
        return masker.known().startOfUnfinished(text, SecretMatch.ANY) == text.length()
                && UrlCredentials.startOfUnfinished(text) == text.length();
    }

    void append(String chunk) {
        dropUnneeded();
        grown = true;
        String end = text.append(chunk).substring(context);
        BitSet found = new BitSet();
        masker.mark(end, found);
        for (int from = found.nextSetBit(0); from >= 0; from = found.nextSetBit(found.nextClearBit(from))) {
            secret.set(context + from, context + found.nextClearBit(from));
        }
        int begun = masker.known().startOfUnfinished(end, SecretMatch.ANY);
        undecided = context + Math.min(begun, UrlCredentials.startOfPossibleUser(end));
        context += Math.min(begun, UrlCredentials.startOfUnfinished(end));
    }

    private void dropUnneeded() {
        int unneeded = Math.min(taken, context);
        if (unneeded > text.length() / 2) {
            text.delete(0, unneeded);
            secret = secret.get(unneeded, Math.max(unneeded, secret.length()));
            taken -= unneeded;
            context -= unneeded;
            interrupted -= unneeded;
        }
    }

    /** How many of the characters that have not been passed on are final. */
    int decided() {
        return countBefore(undecided);
    }

    /** As {@link #decided}, with those that would give nothing away: a key's first letters, or a URL's host. */
    int harmless() {
        String end = text.substring(context);
        int user = UrlCredentials.startOfPossibleUser(end);
        int begun = masker.known().startOfUnfinished(end, SecretMatch.TELLING);
        boolean isHost = UrlCredentials.looksLikeHost(end.substring(user));
        return countBefore(context + Math.min(begun, isHost ? end.length() : user));
    }

    private int countBefore(int index) {
        return Math.min(text.length(), secret.nextClearBit(Math.max(index, taken))) - taken;
    }

    /** The undecided end cannot wait any longer. It counts as secret if it can hardly be anything else. */
    void giveUp() {
        String end = text.substring(context);
        int begun = context + masker.known().startOfUnfinished(end, SecretMatch.ANY);
        boolean goneOn = grown && interrupted == begun && text.length() - begun >= CERTAIN_CHARS;
        secret.set(goneOn ? begun : context + masker.known().startOfUnfinished(end, SecretMatch.MOST), text.length());
        interrupted = begun;
        grown = false;
    }

    /** The next characters, masked. A secret has its mask where it starts, and nothing in the chunks that follow. */
    String take(int count) {
        String masked = Masker.hide(text.substring(taken, taken + count), secret.get(taken, taken + count));
        if (count == 0) {
            return masked;
        }
        boolean goesOn = endsInMask && secret.get(taken);
        taken += count;
        endsInMask = secret.get(taken - 1);
        return goesOn ? masked.substring(Masker.MASK.length()) : masked;
    }

    /** Whether all has been passed on. */
    boolean isDrained() {
        return taken == text.length();
    }

    /** Whether it could be forgotten with no effect on the chunks that follow. */
    boolean isClosed() {
        return isDrained() && context == text.length();
    }
}
