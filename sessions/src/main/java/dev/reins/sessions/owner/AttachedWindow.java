package dev.reins.sessions.owner;

import dev.reins.client.system.Threads;
import dev.reins.sessions.Blocking;
import dev.reins.sessions.ReadOnly;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.share.Share;
import dev.reins.sessions.wire.WindowChannel;
import dev.reins.sessions.wire.WindowChannel.MessageKind;
import dev.reins.sessions.wire.WindowChannel.ReceivedCall;
import dev.reins.sessions.wire.WindowCommands;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Carries out one window's calls on its session. Those that return at once run in their order on the thread that reads, and each
 * of the others on a thread of its own. When the window goes, whatever only it could have finished is undone.
 */
final class AttachedWindow implements WindowCommands {
    final LocalSession session;
    final WindowFeed feed;
    /** Completes when nothing more will be sent. */
    final CompletableFuture<Void> fed = new CompletableFuture<>();

    private final SessionServer server;
    private final WindowChannel channel;
    /** The calls that have yet to be answered, and one more until the window has left or the session has ended. */
    private final AtomicInteger unfinished = new AtomicInteger(1);

    private final AtomicBoolean ending = new AtomicBoolean();
    private int pauses;
    private volatile boolean gone;
    private volatile boolean shares;

    AttachedWindow(SessionServer server, WindowChannel channel, LocalSession session, Masker masker) {
        this.server = server;
        this.channel = channel;
        this.session = session;
        this.feed = new WindowFeed(channel, session, masker, server::windowsChanged);
        feed.listen(false);
    }

    /** Returns when the window has gone. */
    void serve() {
        Threads.daemon("reins-window-feed", () -> {
            try {
                feed.run();
                server.hangUp(channel);
            } catch (IOException gone) {
                channel.close();
            } catch (RuntimeException fault) {
                channel.close();
                throw fault;
            } finally {
                fed.complete(null);
            }
        });
        try {
            while (true) {
                if (channel.nextKind() == MessageKind.CALL) {
                    take(channel.readCall());
                } else {
                    feed.batchDone();
                }
            }
        } catch (IOException gone) {
            // A window may go at any moment.
        } finally {
            feed.finish();
            undoUnfinished();
        }
    }

    /** Ends the reading thread, which would hold up the JVM's exit, and leaves the socket open. */
    void stopReading() {
        channel.endInput();
    }

    /** Hangs up once every call has its answer. */
    void end() {
        if (!ending.getAndSet(true)) {
            answered();
        }
    }

    private void answered() {
        if (unfinished.decrementAndGet() == 0) {
            feed.finish();
        }
    }

    private void take(ReceivedCall call) {
        unfinished.incrementAndGet();
        if (call.method().isAnnotationPresent(Blocking.class)) {
            Threads.daemon("reins-window-call", () -> perform(call));
        } else {
            perform(call);
        }
    }

    private void perform(ReceivedCall call) {
        try {
            Object result = call.invokeOn(targetOf(call.method()));
            note(call);
            if (result instanceof CompletableFuture<?> later) {
                Threads.daemon("reins-window-call", () -> answerWhenDone(call, later));
                return;
            } else if (!call.method().isAnnotationPresent(ReadOnly.class)) {
                // The next command that the user types may be `reins wait`.
                server.publish();
            }
            feed.answer(call, result);
        } catch (RuntimeException e) {
            feed.fail(call, e);
        }
        answered();
    }

    private void answerWhenDone(ReceivedCall call, CompletableFuture<?> later) {
        try {
            SessionHost.await(later);
            server.publish();
            feed.answer(call, null);
        } catch (RuntimeException e) {
            feed.fail(call, e);
        }
        answered();
    }

    private Object targetOf(Method method) {
        Class<?> type = method.getDeclaringClass();
        if (type == Share.class) {
            return session.share();
        }
        return Stream.of(this, session, session.prompts(), session.approvals(), session.signIn())
                .filter(type::isInstance)
                .findFirst()
                .orElseThrow();
    }

    private void note(ReceivedCall call) {
        Class<?> type = call.method().getDeclaringClass();
        String name = call.method().getName();
        if (type == Share.class) {
            shares = name.equals("start");
            if (gone) {
                endShare();
            }
        } else if (type == SessionController.SignInCommands.class && name.equals("begin")) {
            server.signIns.put(session, this);
        } else if (type == SessionController.PromptCommands.class && name.equals("pause")) {
            pauses += Boolean.TRUE.equals(call.arguments().getFirst()) ? 1 : -1;
        }
    }

    private void undoUnfinished() {
        gone = true;
        for (; pauses > 0 && !session.isClosed(); pauses--) {
            session.prompts().pause(false);
        }
        if (server.signIns.remove(session, this)) {
            session.signIn().cancel();
        }
        endShare();
    }

    /** A link lasts no longer than the window that shows that it is open. */
    private void endShare() {
        if (shares) {
            shares = false;
            session.share().stop();
        }
    }

    @Override
    public void follow() {
        feed.listen(true);
    }

    @Override
    public void leave(Departure how) {
        try {
            if (how == Departure.STOP && session.status().hasOwnWork()) {
                session.work().interrupt();
            }
            server.detach(
                    this,
                    how == Departure.STOP
                            || (how == Departure.CLOSE_IF_IDLE
                                    && !session.status().hasOwnWork()));
            endShare();
        } finally {
            end();
        }
    }
}
