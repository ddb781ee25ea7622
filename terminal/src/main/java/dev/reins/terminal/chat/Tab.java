package dev.reins.terminal.chat;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.Room;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.SlashCommand;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Submission;
import dev.reins.client.model.UsageTotal;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.host.SessionStatus.Phase;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.share.Invitation;
import dev.reins.sessions.window.ChatSessions;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.ChangeCounts;
import dev.reins.terminal.transcript.Transcript;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the chat shows of one session. It mirrors the controller's events and status, so that drawing never waits for the
 * client. The chat's loop owns it.
 */
public final class Tab {
    final Transcript transcript;
    final SessionRequest request;

    /** Null until there is an agent. */
    @Nullable
    PlanOutline plan;

    /** What the next prompt opens, if there is no controller. */
    @Nullable
    SessionRequest next;

    /** Null until there is an agent, and after a close until the next prompt. */
    @Nullable
    SessionController controller;

    String agentName = "";
    String draft = "";
    /** How a turn has ended in it since it was last shown. */
    @Nullable
    StopReason unseen;

    boolean used;
    boolean stopping;
    boolean prompted;
    /** Its draft was submitted before there was an agent. */
    boolean awaitsAgent;

    @Nullable
    String title;

    Runnable onChange = () -> {};

    /** The stderr as it was when its end was last shown. */
    String reportedStderr = "";

    private final Path workspace;
    private Activity activity = Activity.IDLE;
    private long since = System.nanoTime();
    private List<ConfigOption> options = List.of();
    private List<SlashCommand> commands = List.of();
    private @Nullable ContextUsage usage;
    private UsageTotal spent = UsageTotal.NONE;
    private @Nullable SessionStatus status;
    private @Nullable Invitation invitation;
    private boolean synced;

    Tab(SessionRequest request, Path workspace) {
        this.request = request;
        this.workspace = workspace;
        this.transcript = new Transcript(workspace);
    }

    /** Takes over the controller's status as it is now. */
    void refresh() {
        if (controller != null) {
            SessionStatus now = controller.status();
            since = now.phase() == phase() || isBusy() ? since : System.nanoTime();
            status = now;
            spent = now.usage();
            used |= (prompted && now.wasOpened()) || now.room() != null || now.isInTurn() || now.turnsEnded() > 0;
            agentName = AgentIdentity.withoutScope(
                    now.agent() == null && !agentName.isEmpty() ? agentName : now.agentName());
        }
    }

    /** Gives the controller a command that returns at once, and shows its effect with the next frame. */
    public void command(Consumer<SessionController> command) {
        command.accept(controller());
        refresh();
    }

    void sync(SessionState state) {
        synced = true;
        transcript.sync(state);
        title = title != null ? title : state.title();
        if (!isBusy() && status != null && status.isInTurn()) {
            since = System.nanoTime()
                    - Duration.between(status.since(), Instant.now()).toNanos();
        }
        activity = state.activity();
        options = state.options();
        commands = state.commands();
        usage = state.usage();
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

            default -> {}
        }
    }

    /** Its session has ended outside this chat. The next prompt resumes it, or tries the same request again. */
    void lostSession() {
        String id = savedId();
        if (status != null && id != null) {
            next = another().forSaved(id, another().agent()).withApprove(status.approval());
        } else {
            next = isOpen() ? another() : request;
        }
        controller = null;
        synced = false;
        status = null;
        invitation = null;
        activity = Activity.IDLE;
        stopping = false;
        transcript.finishAll();
    }

    /** The saved session that it goes on with, whether or not that is open yet. */
    public @Nullable String resumedId() {
        SessionRequest asked = next != null ? next : request;
        if (plan != null && plan.resumes() && next == null) {
            return requireNonNull(plan.saved()).id();
        }
        return asked.copy() == CopyMode.NO && asked.session() instanceof SessionRef.ById(String id) ? id : null;
    }

    /** The controller, for which the session need not be open. */
    public SessionController controller() {
        if (controller == null) {
            throw new UsageException("No agent is running. Choose one with /agents.");
        }
        return controller;
    }

    /** The controller of a session that has been opened. Otherwise it throws a {@link UsageException}. */
    public SessionController session() {
        if (!isOpen()) {
            throw notReady("No session is open. Send a prompt, or choose an agent with /agents.");
        }
        return controller();
    }

    /** Whether the session has been opened, though its agent may have gone since. */
    public boolean isOpen() {
        return status != null && status.wasOpened();
    }

    /** Whether its session is open, and the first event, which brings the transcript and the options, has yet to arrive. */
    public boolean awaitsState() {
        return isOpen() && !synced;
    }

    /** Null while it has no controller. */
    public @Nullable SessionStatus status() {
        return status;
    }

    /** Null until the agent has answered. */
    public @Nullable AgentInfo agent() {
        return status == null ? null : status.agent();
    }

    boolean isInRoomOf(SessionPlan other) {
        AgentIdentity agent = other.spec().agent();
        return room() != null && plan != null && plan.agent().equals(agent);
    }

    /** Whether its workspace is a folder of this machine. */
    public boolean hasLocalWorkspace() {
        return plan == null || plan.localWorkspace();
    }

    boolean isRemote() {
        return plan != null && plan.server() != null;
    }

    List<Question> questions() {
        return status == null ? List.of() : status.questions();
    }

    public boolean hasQuestion() {
        return !questions().isEmpty();
    }

    /** Refuses a command for the reason given, unless the agent is only still starting. */
    public UsageException notReady(String reason) {
        return new UsageException(phase() == Phase.STARTING ? "The agent is still starting." : reason);
    }

    public SessionStatus.@Nullable SignInState signIn() {
        return status == null ? null : status.signIn();
    }

    public @Nullable PlanOutline plan() {
        return plan;
    }

    /** The name of its approval mode. */
    public String approval() {
        String planned = plan == null ? "ask" : plan.approve();
        return status != null ? status.approval() : planned;
    }

    public SandboxMode sandbox() {
        return status != null ? status.sandbox() : plan == null ? SandboxMode.OFF : plan.sandbox();
    }

    /** A request for another session like this one. */
    public SessionRequest another() {
        return plan != null
                ? plan.another()
                : request.withSession(new SessionRef.Fresh()).withCopy(CopyMode.NO);
    }

    public SessionStatus.WorkProgress progress() {
        return controller == null ? new SessionStatus.WorkProgress(null, null, null) : controller.progress();
    }

    /** Whether the latest turn changed files, and none of that was undone. */
    public boolean hasChanges() {
        ChangeCounts changes = progress().changes();
        return changes != null && changes.files() > 0;
    }

    /** Null unless it is being shared. */
    public @Nullable Invitation invitation() {
        return invitation;
    }

    /** From its first share on it counts as used, since a guest may prompt it. */
    public void invite(@Nullable Invitation now) {
        invitation = now;
        used = true;
    }

    public @Nullable String savedId() {
        return status == null ? null : status.savedId();
    }

    public Path workspace() {
        return workspace;
    }

    public Transcript transcript() {
        return transcript;
    }

    public Phase phase() {
        return status == null ? Phase.FAILED : status.phase();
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

    public @Nullable StopReason unseenEnding() {
        return unseen;
    }

    public boolean isBusy() {
        return activity == Activity.RUNNING || activity == Activity.NEEDS_USER;
    }

    /** Whether it is in a turn that is not another peer's. */
    public boolean isInOwnTurn() {
        Room room = room();
        return isBusy() && (room == null || room.driver() == null);
    }

    /** Whether ending its session now would cut off a prompt. */
    public boolean hasOwnWork() {
        return controller != null && controller.status().hasOwnWork();
    }

    /** A window can only leave a session that a command or a room has opened. */
    public boolean isClosable() {
        return status == null || status.face().hasPerson();
    }

    public boolean outlivesChat() {
        return controller != null && ChatSessions.outlivesChat(controller);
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
        return status == null ? null : status.room();
    }

    public boolean canSteer() {
        // A room steers by cancelling the turn, which no habit of pressing Enter should do.
        return status != null && status.room() == null && status.supports(Capability.STEERING);
    }

    /** The end of the agent's stderr. */
    public String stderr() {
        return controller == null ? "" : controller.stderr();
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

    /** What the session has cost in all. */
    public UsageTotal spent() {
        return spent;
    }

    public List<Submission> waiting() {
        return status == null ? List.of() : status.waiting();
    }

    /** Those of the waiting prompts that go out by themselves. */
    public List<Submission> queued() {
        return waiting().stream()
                .filter(each -> each.state() == Submission.State.QUEUED)
                .toList();
    }
}
