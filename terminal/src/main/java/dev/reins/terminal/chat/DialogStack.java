package dev.reins.terminal.chat;

import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.keys.Input;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides which dialog has the keyboard: one that the user opened, or else the oldest question of the shown session.
 */
public final class DialogStack {
    /** A dialog that comes unasked takes no key until typing has paused for this long. */
    private static final Duration PAUSE = Duration.ofMillis(500);

    private record OpenDialog(Dialog dialog, Runnable refresh) {}

    /** For this long after a key, words in the draft are taken to be unfinished. */
    private static final Duration MID_SENTENCE = Duration.ofSeconds(3);

    private final Chat chat;
    private final Deque<OpenDialog> opened = new ArrayDeque<>();

    private @Nullable Dialog last;
    private boolean armed;
    private long typing;
    private long draftKeys;
    private boolean midSentence;
    private long changes;

    DialogStack(Chat chat) {
        this.chat = chat;
    }

    /** Opens a dialog in answer to a key. {@code refresh} runs when the agent's options or commands change. */
    public void open(Dialog dialog, Runnable refresh) {
        opened.push(new OpenDialog(dialog, refresh));
        last = dialog;
        armed = true;
    }

    /** Opens a dialog at a moment that the user did not choose, in which they may be typing. */
    public void offer(Dialog dialog) {
        opened.addLast(new OpenDialog(dialog, () -> {}));
    }

    void refresh() {
        changes++;
        opened.forEach(open -> open.refresh().run());
    }

    /** Counts the changes to what can be suggested. */
    public long changes() {
        return changes;
    }

    public @Nullable Dialog current() {
        opened.removeIf(open -> open.dialog().isDone());
        Dialog dialog =
                opened.isEmpty() ? chat.questions().dialog() : opened.element().dialog();
        if (!Objects.equals(dialog, last)) {
            last = dialog;
            armed = false;
            armAfterPause();
        }
        return dialog;
    }

    /** Whether the current dialog takes keys yet. */
    public boolean isArmed() {
        return armed;
    }

    /** Something was typed into the draft, so a dialog that is not armed waits on. */
    public void typed() {
        long mine = ++draftKeys;
        midSentence = true;
        chat.loop().after(MID_SENTENCE, () -> midSentence &= draftKeys != mine);
        armAfterPause();
    }

    /** Whether text for a question goes on with a sentence in the draft instead. If so, the question waits again. */
    public boolean yieldsToDraft(Input input) {
        midSentence &=
                !input.text().isEmpty() && chat.draft().text().codePoints().anyMatch(Character::isLetter);
        armed &= !midSentence;
        return midSentence;
    }

    /** Gives the current dialog a key, and tells it if no other follows soon. */
    public void press(Dialog dialog, Input input) {
        long mine = ++typing;
        chat.loop().after(PAUSE, () -> {
            if (typing == mine && dialog.equals(current())) {
                dialog.typingPaused();
            }
        });
        dialog.press(input);
    }

    private void armAfterPause() {
        long mine = ++typing;
        if (!armed && last != null) {
            chat.loop().after(PAUSE, () -> armed |= typing == mine);
        }
    }
}
