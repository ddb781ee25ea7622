package dev.reins.sessions.host;

import dev.reins.client.Hook;
import dev.reins.client.Session;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.store.history.Briefing;
import dev.reins.store.history.UserContent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first hook that a prompt passes as it goes out. It puts the chosen options in force, reads the files that the prompt
 * mentions, and adds the briefing until the agent has taken that. The client calls it from one thread at a time.
 */
final class OutgoingPrompts implements Hook {
    private final PromptController prompts;
    private final ChosenOptions options;
    private final int inherited;
    private final boolean takesNotes;
    private final DroppedWorktreeNotice droppedWorktree = new DroppedWorktreeNotice();
    /** The saved session of which the agent still lacks a briefing. */
    private @Nullable String briefingOf;

    private boolean briefed;

    OutgoingPrompts(PromptController prompts, ChosenOptions options, OpenSession open) {
        this.prompts = prompts;
        this.options = options;
        this.inherited = open.inherited();
        this.takesNotes = prompts.takesNotes();
        this.briefingOf = open.briefingOf == null ? null : open.briefingOf.session();
    }

    @Override
    public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
        Prompt prepared = prompts.prepare(prompt, true);
        Prompt whole = takesNotes ? droppedWorktree.addIfDue(prepared, session) : prepared;
        // A slash command has to stand alone.
        String origin = briefingOf == null || UserContent.isCommand(prompt) ? null : briefingOf;
        briefed = origin != null;
        if (origin == null) {
            return whole;
        }
        List<Content> content = new ArrayList<>(whole.content());
        content.addFirst(new Content.Text(Briefing.of(
                origin, session.state().entries().stream().limit(inherited).toList())));
        return new Prompt(content);
    }

    @Override
    public Prompt beforeSteer(Session session, int turn, Prompt prompt) {
        return prompts.prepare(prompt, false);
    }

    @Override
    public void turnBegan(Session session, int turn) {
        options.settled();
    }

    @Override
    public void afterPrompt(Session session, int turn, TurnResult result) {
        if (briefed
                && briefingOf != null
                && (result.stopReason().equals(StopReason.END_TURN)
                        || Briefing.wasGiven(briefingOf, session.state().entries()))) {
            briefingOf = null;
        }
        briefed = false;
    }
}
