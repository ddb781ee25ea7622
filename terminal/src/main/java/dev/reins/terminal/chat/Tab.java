package dev.reins.terminal.chat;

import static java.util.Objects.requireNonNullElse;

import dev.reins.changes.Changes;
import dev.reins.client.Session;
import dev.reins.client.Subscription;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Room;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.SlashCommand;
import dev.reins.client.model.Submission;
import dev.reins.sessions.plan.AgentLink;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.plan.Plan;
import dev.reins.sessions.plan.Wish;
import dev.reins.sessions.share.Invitation;
import dev.reins.sessions.share.Share;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.transcript.Transcript;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One session in the chat, from before it is open. It mirrors what is drawn, so that drawing never waits for the client. */
public final class Tab {
    public enum Phase {
        /** It opens with the next prompt. */
        CLOSED,
        STARTING,
        OPEN,
        /** Its agent has gone. */
        LOST
    }

    /** Prompts that were given before the session could take them. */
    final List<Prompt> early = new ArrayList<>();

    final Transcript transcript;
    Wish wish;

    @Nullable
    Plan plan;

    @Nullable
    AgentLink link;

    @Nullable
    OpenSession open;

    @Nullable
    Subscription subscription;

    Phase phase = Phase.CLOSED;
    String agentName = "";
    String draft = "";
    boolean unseen;
    boolean used;
    boolean stopping;
    boolean reconnecting;

    /** A sign-in has been tried for the prompt that is held. */
    boolean retried;

    @Nullable
    String title;

    Runnable onChange = () -> {};

    /** The stderr as it was when its end was last shown. */
    String toldStderr = "";

    private final Path workspace;
    private Activity activity = Activity.IDLE;
    private long since = System.nanoTime();
    private List<ConfigOption> options = List.of();
    private List<SlashCommand> commands = List.of();
    private @Nullable ContextUsage usage;
    private List<Submission> waiting = List.of();
    private @Nullable String approval;
    private boolean paused;
    private boolean steerable;
    private @Nullable Share share;
    private @Nullable Invitation invitation;
    private @Nullable Room room;

    Tab(Wish wish, Path workspace) {
        this.wish = wish;
        this.workspace = workspace;
        this.transcript = new Transcript(workspace);
    }

    void enter(Phase next) {
        phase = next;
        since = System.nanoTime();
    }

    void sync(SessionState state) {
        transcript.sync(state);
        title = title != null ? title : state.title();
        activity = state.activity();
        room = session().room().orElse(null);
        used |= room != null;
        // A room steers by cancelling the turn, which no habit of pressing Enter should do.
        steerable = room == null && link().client().agent().supports(Capability.STEERING);
        options = state.options();
        commands = state.commands();
        usage = state.usage();
        waiting = session().queue().waiting();
        paused = session().queue().isPaused();
    }

    void apply(Event.InSession event) {
        transcript.apply(event);
        if (event instanceof Event.Chunk) {
            return;
        }
        switch (event) {
            case Event.ActivityChanged changed -> {
                since = activity == Activity.IDLE ? System.nanoTime() : since;
                activity = changed.activity();
                stopping &= activity != Activity.IDLE;
            }
            case Event.OptionsChanged changed -> options = changed.options();
            case Event.CommandsChanged changed -> commands = changed.commands();
            case Event.UsageChanged changed -> usage = changed.usage();
            case Event.RoomChanged changed -> room = changed.room();
            case Event.QueueChanged changed -> {
                waiting = changed.waiting();
                paused = changed.paused();
            }
            default -> {}
        }
    }

    /**
     * The open session.
     *
     * @throws UsageException if there is none
     */
    public OpenSession open() {
        if (open == null) {
            throw new UsageException(
                    phase == Phase.STARTING
                            ? "The agent is still starting."
                            : "No session is open. Send a prompt, or choose an agent with /agents.");
        }
        return open;
    }

    public Session session() {
        return open().session();
    }

    public boolean isOpen() {
        return open != null;
    }

    /** The agent's link, for which the session need not be open. */
    public AgentLink link() {
        if (link == null) {
            throw new UsageException("No agent is running. Choose one with /agents.");
        }
        return link;
    }

    /** Null until the agent has answered. */
    public @Nullable AgentInfo agent() {
        return link == null ? null : link.agent();
    }

    public @Nullable Plan plan() {
        return plan;
    }

    /** The name of its approval mode. */
    public String approval() {
        return approval != null
                ? approval
                : plan == null ? "ask" : plan.recipe().approve();
    }

    /** Its session has been put under this mode. */
    public void approve(String mode) {
        approval = mode;
    }

    /** A wish for another session like this one. */
    public Wish another() {
        return plan != null
                ? plan.another()
                : wish.withSession(new Wish.Which.Fresh()).withCopy(Wish.Copy.NO);
    }

    /** The snapshot that a prompt or the end of a turn is waiting for, if any. */
    public Checkpoints.@Nullable Underway snapshot() {
        Checkpoints checkpoints = open == null ? null : open.checkpoints();
        return checkpoints == null ? null : checkpoints.underway();
    }

    /** Whether the latest turn changed files, and none of that was undone. */
    public boolean hasChanges() {
        Checkpoints checkpoints = open == null ? null : open.checkpoints();
        Changes changes = checkpoints == null ? null : checkpoints.latest();
        return changes != null && !changes.files().isEmpty();
    }

    /** Null if it has never been shared. */
    public @Nullable Share share() {
        return share;
    }

    /** Its one share. From then on it counts as used, since a guest may prompt it. */
    public Share share(Supplier<Share> first) {
        share = share != null ? share : first.get();
        used = true;
        return share;
    }

    /** Null unless it is being shared. */
    public @Nullable Invitation invitation() {
        return invitation;
    }

    public void invite(@Nullable Invitation now) {
        invitation = now;
    }

    public @Nullable String savedId() {
        return open == null ? null : open.savedId();
    }

    public Path workspace() {
        return workspace;
    }

    public Transcript transcript() {
        return transcript;
    }

    public Phase phase() {
        return phase;
    }

    public String agentName() {
        return agentName;
    }

    public String title() {
        return requireNonNullElse(title, "New session");
    }

    /** Sets what runs after each event of the session. */
    public void onChange(Runnable action) {
        onChange = action;
    }

    public void rename(String text) {
        title = text;
    }

    /** Whether a turn has ended in it since it was last shown. */
    public boolean isUnseen() {
        return unseen;
    }

    public Activity activity() {
        return activity;
    }

    public boolean isBusy() {
        return activity == Activity.RUNNING || activity == Activity.NEEDS_USER;
    }

    /** Whether it is in a turn that is not another peer's. */
    public boolean isInOwnTurn() {
        return isBusy() && (room == null || room.driver() == null);
    }

    /** Whether its turn has been told to stop. */
    public boolean isStopping() {
        return stopping;
    }

    /** Whether it holds a conversation. */
    public boolean isUsed() {
        return used;
    }

    /** Null on a private connection. */
    public @Nullable Room room() {
        return room;
    }

    /** Whether its connection is lost, and is being sought again. */
    public boolean isReconnecting() {
        return reconnecting;
    }

    public boolean canSteer() {
        return steerable;
    }

    /** The end of the agent's stderr. */
    public String stderr() {
        return link == null ? "" : link.client().stderrTail();
    }

    /** How long it has been starting, or in its turn. */
    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - since);
    }

    public List<ConfigOption> options() {
        return options;
    }

    public List<SlashCommand> commands() {
        return commands;
    }

    public @Nullable ContextUsage usage() {
        return usage;
    }

    /** The session's queue, and then the early prompts, which have negative ids. */
    public List<Submission> waiting() {
        List<Submission> all = new ArrayList<>(waiting);
        for (int i = 0; i < early.size(); i++) {
            all.add(new Submission(
                    -1L - i, early.get(i), phase == Phase.STARTING ? Submission.State.QUEUED : Submission.State.HELD));
        }
        return all;
    }

    public boolean isPaused() {
        return paused || (!early.isEmpty() && phase != Phase.STARTING);
    }
}
