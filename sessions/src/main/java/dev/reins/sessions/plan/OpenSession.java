package dev.reins.sessions.plan;

import dev.reins.client.Session;
import dev.reins.client.Subscription;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Content;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Submission;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.store.history.Journal;
import dev.reins.store.history.Ruling;
import dev.reins.store.history.SavedQueue;
import dev.reins.store.history.Typed;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.LiveMasker;
import dev.reins.store.recent.LastChoices;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A live session, and its place in the history. */
public final class OpenSession {
    private final Session session;
    private final @Nullable Journal journal;
    private final int inherited;
    private @Nullable String briefing;
    private volatile List<Ruling> rulings = List.of();
    private volatile Runnable remember = () -> {};
    private volatile @Nullable Subscription keepingQueue;
    private volatile @Nullable Checkpoints checkpoints;
    private volatile String whyNoCheckpoints = "";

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

    /** What people answered in it before it was opened. */
    public List<Ruling> rulings() {
        return rulings;
    }

    void inherit(List<Ruling> earlier) {
        rulings = earlier;
    }

    /** Our id for it; null if nothing of it could be saved, or has been yet. */
    public @Nullable String savedId() {
        return journal != null && journal.isSaved() ? journal.id() : null;
    }

    /** Null if no snapshots are taken of it. */
    public @Nullable Checkpoints checkpoints() {
        return checkpoints;
    }

    /** As {@link #checkpoints}, where none is a {@link UsageException} that says why. */
    public Checkpoints requireCheckpoints() {
        Checkpoints taken = checkpoints;
        if (taken == null) {
            throw new UsageException("This session has no snapshots. " + whyNoCheckpoints);
        }
        return taken;
    }

    /** The workspace is null if it is on another machine. */
    void takeSnapshots(@Nullable Path workspace, boolean tellsAgent, Workbench workbench) {
        if (workspace == null) {
            whyNoCheckpoints = "Its workspace is remote. If that is on this machine too, use --local-workspace.";
            return;
        }
        String why = journal == null ? "It is not saved." : new Ledgers(workbench).whyOff(workspace);
        if (journal != null && why == null) {
            checkpoints = Checkpoints.of(session, journal, workspace, tellsAgent, workbench);
        } else {
            whyNoCheckpoints = String.valueOf(why);
        }
    }

    /** Call it once no turn can be running. */
    void endSnapshots() {
        Checkpoints taken = checkpoints;
        if (taken != null) {
            taken.close();
        }
    }

    /** The prompt to send, with the briefing if the agent still lacks that. A slash command has to stand alone. */
    public synchronized Prompt briefed(Prompt prompt) {
        if (briefing == null || Typed.isCommand(prompt)) {
            return prompt;
        }
        List<Content> content = new ArrayList<>(prompt.content());
        content.addFirst(new Content.Text(briefing));
        briefing = null;
        return new Prompt(content);
    }

    /** As {@link #savedId}, once a reader would see the session as it is now. */
    public @Nullable String savedNow() {
        if (journal != null) {
            journal.flush();
        }
        return savedId();
    }

    /** Has a masker go on from where the journal ends. It is for a {@code Tap}, during which no record is added. */
    public void handOverMasking(LiveMasker masker) {
        if (journal != null) {
            journal.handOver(masker);
        }
    }

    /** Sets an option at a person's wish, and remembers the model, mode and effort for the agent's next session. */
    public void choose(String option, String value) {
        session.setOption(option, value);
        remember.run();
    }

    /** What the plan sets is left to the plan, and a room's options are not changed by joining it. */
    void attend(Plan plan, String agent, LastChoices choices) {
        remember = () -> choices.remember(agent, session.state().options());
        for (String category : plan.kinship() == Plan.Kinship.OTHER
                        && plan.wish().session() instanceof Wish.Which.Fresh
                        && session.room().isEmpty()
                ? List.of(ConfigOption.MODEL, ConfigOption.MODE, ConfigOption.EFFORT)
                : List.<String>of()) {
            SessionState state = session.state();
            String value = plan.options().containsKey(category)
                    ? null
                    : choices.recall(agent, state.options()).get(category);
            if (value != null
                    && state.option(category).orElse(null) instanceof ConfigOption.Select now
                    && !now.value().equals(value)) {
                try {
                    session.setOption(category, value);
                } catch (AcpException | IllegalArgumentException refused) {
                    session.addNotice("The agent did not take your last " + now.name() + ", " + value + ".");
                }
            }
        }
        Checkpoints taken = checkpoints;
        if (taken != null) {
            taken.prepare();
        }
        if (journal != null) {
            SavedQueue saved = journal.queue();
            for (Prompt prompt : saved.load()) {
                if (SavedQueue.mayLackSecret(prompt)) {
                    session.queue().holdUntilEdited(prompt);
                } else {
                    session.queue().hold(prompt);
                }
            }
            keepingQueue = session.on(
                    Event.QueueChanged.class,
                    queue -> saved.keep(
                            queue.waiting().stream().map(Submission::prompt).toList()));
        }
    }

    /** Closing a session empties its queue, which the saved one must not follow. */
    void leaveQueue() {
        Subscription keeping = keepingQueue;
        if (keeping != null) {
            keeping.flush();
            keeping.close();
        }
    }

    void close() {
        leaveQueue();
        try {
            session.close();
        } finally {
            endSnapshots();
            if (journal != null) {
                journal.close();
            }
        }
    }
}
