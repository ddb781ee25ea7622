package dev.reins.sessions.host;

import dev.reins.client.Session;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Prompt;
import dev.reins.store.history.DroppedWorktreeNote;
import dev.reins.store.history.UserContent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Says that a session's worktree is gone: to the user in a notice, and to the agent with the next prompt. */
public final class DroppedWorktreeNotice {
    private static final String NOTICE = "The worktree was dropped, so the session goes on in ";

    /** The notice is only given as a session opens. So once none is due, the entries need not be copied and read again. */
    private boolean mayBeDue = true;

    DroppedWorktreeNotice() {}

    public static String notice(Path workspace) {
        return NOTICE + workspace + ".";
    }

    /** The prompt with the note, if no prompt has gone out since the notice. */
    Prompt addIfDue(Prompt prompt, Session session) {
        mayBeDue = mayBeDue && isDue(session.state().entries());
        if (!mayBeDue || UserContent.isCommand(prompt)) {
            return prompt;
        }
        List<Content> content = new ArrayList<>(prompt.content());
        content.add(new Content.Text(DroppedWorktreeNote.of(session.setup().cwd())));
        return new Prompt(content);
    }

    private static boolean isDue(List<Entry> entries) {
        for (Entry entry : entries.reversed()) {
            if (entry instanceof Entry.Notice notice && notice.title().startsWith(NOTICE)) {
                return true;
            } else if (entry instanceof Entry.Message message
                    && message.role() == Entry.Message.Role.USER
                    && !UserContent.text(message).startsWith("/")) {
                return false;
            }
        }
        return false;
    }
}
