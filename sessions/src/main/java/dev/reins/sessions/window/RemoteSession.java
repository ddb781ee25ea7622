package dev.reins.sessions.window;

import dev.reins.changes.Ledger;
import dev.reins.changes.LineRequest;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.SessionSummary;
import dev.reins.sessions.ReadOnly;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.inventory.Inventory;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.sessions.share.Share;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.window.OwnerConnection.Attachment;
import dev.reins.sessions.wire.RemoteMethods;
import dev.reins.sessions.wire.WindowChannel;
import dev.reins.sessions.wire.WindowCommands;
import dev.reins.sessions.wire.WindowCommands.Departure;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.Owner;
import dev.reins.store.live.OwnerRequest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The controller of a session whose agent runs in another process. */
public final class RemoteSession implements SessionController {
    /** A host that ends has its agents to stop, and their hooks to wait for. */
    private static final Duration HOST_EXIT = Duration.ofSeconds(15);

    private final Workbench workbench;
    private final OwnerConnection connection;
    /** Whether it was live before this window came, and so may be an agent's way to grant itself something. */
    private final boolean joined;

    RemoteSession(Workbench workbench, OwnerConnection connection, boolean joined) {
        this.workbench = workbench;
        this.connection = connection;
        this.joined = joined;
    }

    /**
     * Attaches to a live session. {@code onChange} runs after each change, and must not block.
     *
     * @throws OtherVersionException if its owner speaks another protocol
     * @throws AcpException if it has just ended
     */
    public static RemoteSession attach(Workbench workbench, LiveEntry live, Runnable onChange) {
        if (live.owner().protocol() != WindowChannel.PROTOCOL) {
            throw new OtherVersionException(live);
        }
        try {
            Attachment attachment = Attachment.of(
                    live.owner(),
                    new WindowChannel(OwnerRequest.ATTACH.connect(live.owner(), live.key())),
                    OwnerConnection.TIME_LIMIT);
            var connection = new OwnerConnection(() -> attachment, attachment.first(), workbench.masker(), onChange);
            connection.attached.join();
            return new RemoteSession(workbench, connection, true);
        } catch (IOException e) {
            throw new AcpException(
                    "The session " + live.label() + " has just ended, or its process does not answer. Try again.", e);
        }
    }

    /** Waits until the owner has taken the session, and throws what kept it from that. */
    public Owner owner() {
        SessionHost.await(connection.attached);
        return connection.attached.join().owner();
    }

    /** The owner, if that is a host and has taken the session. */
    @Nullable
    Owner host() {
        boolean known = connection.attached.state() == Future.State.SUCCESS && !isClosed();
        return known && owner().detached() ? owner() : null;
    }

    /** Whether the session has been closed, or this window has lost it or left it. */
    public boolean isClosed() {
        return connection.isClosed();
    }

    /** Leaves the session. The future completes when that has been dealt with, and a host that ends by it has ended. */
    public CompletableFuture<Void> leave(Departure how) {
        connection.listeners.clear();
        unanswered(WindowCommands.class).leave(how);
        return connection
                .ended
                .copy()
                .completeOnTimeout(null, HOST_EXIT.toSeconds(), TimeUnit.SECONDS)
                .thenRun(connection::close);
    }

    /** Hangs up at once, and leaves the session as it is. */
    public void detach() {
        connection.close();
    }

    private <T> T remote(Class<T> commands) {
        return RemoteMethods.proxy(commands, connection::call);
    }

    private SessionController remote() {
        return remote(SessionController.class);
    }

    /** For commands with no result, whose caller does not wait. */
    private <T> T unanswered(Class<T> commands) {
        return RemoteMethods.proxy(commands, (method, arguments) -> {
            var _ = connection.send(method, arguments);
            return null;
        });
    }

    @Override
    public PromptCommands prompts() {
        return remote(PromptCommands.class);
    }

    @Override
    public ApprovalCommands approvals() {
        return RemoteMethods.proxy(ApprovalCommands.class, (method, arguments) -> {
            if (!method.isAnnotationPresent(ReadOnly.class)) {
                requirePerson();
            }
            return connection.call(method, arguments);
        });
    }

    private void requirePerson() {
        if (joined) {
            AgentProcessGuard.requireOutside(workbench.environment());
        }
    }

    @Override
    public SignInCommands signIn() {
        return remote(SignInCommands.class);
    }

    @Override
    public Share share() {
        return remote(Share.class);
    }

    @Override
    public PlanOutline outline() {
        return connection.snapshot().outline();
    }

    @Override
    public String id() {
        return status().id();
    }

    @Override
    public SessionStatus status() {
        return connection.snapshot().status();
    }

    @Override
    public long revision() {
        return connection.revision();
    }

    @Override
    public SessionStatus.WorkProgress progress() {
        return connection.snapshot().progress();
    }

    @Override
    public Duration silence() {
        return Duration.between(connection.snapshot().lastHeard(), Instant.now());
    }

    @Override
    public String stderr() {
        return isClosed() ? "" : remote().stderr();
    }

    @Override
    public SessionState state() {
        return remote().state();
    }

    /** It takes one listener. */
    @Override
    public void follow(Listener listener) {
        connection.listeners.add(listener);
        connection.whenAttached(() -> unanswered(WindowCommands.class).follow());
    }

    @Override
    public void start() {
        if (connection.attached.isDone()) {
            remote().start();
        } else {
            connection.whenAttached(() -> unanswered(SessionController.class).start());
        }
    }

    @Override
    public void restart() {
        remote().restart();
    }

    @Override
    public void stop() {
        remote().stop();
    }

    @Override
    public void stop(Entry entry) {
        remote().stop(entry);
    }

    @Override
    public CompletableFuture<Void> setOption(String option, String value, Sender sender) {
        requirePerson();
        return remote().setOption(option, value, sender);
    }

    @Override
    public SavedSession saved() {
        return remote().saved();
    }

    /** They are read from the disk here. */
    @Override
    public Ledger snapshots() {
        String why = status().whyNoSnapshots();
        if (why != null) {
            throw new UsageException(why);
        }
        return new Ledgers(workbench).read(saved());
    }

    @Override
    public RestoreResult restore(RestoreRequest request) {
        return remote().restore(request);
    }

    @Override
    public RestoreResult restoreLines(LineRequest request) {
        return remote().restoreLines(request);
    }

    @Override
    public void addNotice(String text) {
        remote().addNotice(text);
    }

    @Override
    public Inventory inventory() {
        return remote().inventory();
    }

    @Override
    public List<SessionSummary> unsavedSessions() {
        return remote().unsavedSessions();
    }

    @Override
    public void deleteOnAgent(String agentSessionId, @Nullable String savedId) {
        remote().deleteOnAgent(agentSessionId, savedId);
    }

    @Override
    public CompletableFuture<Void> close() {
        status().requireClosable();
        return isClosed() ? CompletableFuture.allOf() : remote().close();
    }
}
