package dev.reins.store.history;

import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Prompt;
import java.util.ArrayList;
import java.util.List;

/** Extracts the user's own words from a message, without what Reins added to the prompt for the agent. */
public final class UserContent {
    private UserContent() {}

    /** A message without a {@link Briefing} in front or a {@link DroppedWorktreeNote} or {@link RevertNote} behind. */
    public static List<Content> content(Entry.Message message) {
        List<Content> content = new ArrayList<>(message.content());
        if (message.role() == Entry.Message.Role.USER && !content.isEmpty()) {
            if (content.getFirst() instanceof Content.Text(String text)) {
                content.set(0, new Content.Text(Briefing.removeFrom(text)));
            }
            if (content.getLast() instanceof Content.Text(String text)) {
                content.set(content.size() - 1, new Content.Text(RevertNote.removeFrom(text)));
            }
            content.replaceAll(block -> block instanceof Content.Text(String text)
                    ? new Content.Text(DroppedWorktreeNote.removeFrom(text))
                    : block);
        }
        return content;
    }

    /** Whether a prompt is a slash command, which has to stand alone. */
    public static boolean isCommand(Prompt prompt) {
        return prompt.text().matches("(?s)/[\\w:-]+(\\s.*)?");
    }

    public static String text(Entry.Message message) {
        return Content.textOf(content(message));
    }
}
