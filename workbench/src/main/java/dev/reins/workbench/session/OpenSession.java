package dev.reins.workbench.session;

import dev.reins.client.Session;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.workbench.history.Journal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A live session, and its place in the history. */
public final class OpenSession {
    private final Session session;
    private final @Nullable Journal journal;
    private final int inherited;
    private @Nullable String briefing;

    OpenSession(Session session, @Nullable Journal journal, @Nullable String briefing, int inherited) {
        this.inherited = inherited;
        this.session = session;
        this.journal = journal;
        this.briefing = briefing;
    }

    public Session session() {
        return session;
    }

    /** How many of its entries are from before it was opened. */
    public int inherited() {
        return inherited;
    }

    /** Our id for it; null if nothing of it could be saved, or has been yet. */
    public @Nullable String savedId() {
        return journal != null && journal.isSaved() ? journal.id() : null;
    }

    /** The prompt to send, with the briefing if the agent still lacks that. A slash command has to stand alone. */
    public synchronized Prompt briefed(Prompt prompt) {
        if (briefing == null || prompt.text().matches("(?s)/[\\w:-]+(\\s.*)?")) {
            return prompt;
        }
        List<Content> content = new ArrayList<>(prompt.content());
        content.addFirst(new Content.Text(briefing));
        briefing = null;
        return new Prompt(content);
    }
}
