package dev.reins.sessions.owner;

import static java.util.Objects.requireNonNull;

import dev.reins.client.system.Threads;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.host.SessionController.Listener;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.sessions.wire.RemoteMethods;
import dev.reins.sessions.wire.SessionSnapshot;
import dev.reins.sessions.wire.ValueCodec;
import dev.reins.sessions.wire.WindowChannel;
import dev.reins.sessions.wire.WindowChannel.MessageKind;
import dev.reins.sessions.wire.WindowChannel.ReceivedCall;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends one window all that it gets: answers, snapshots, and its listener's calls. One thread writes, and any other only queues, so
 * a window that stops reading holds up nothing but that thread. Past a limit its events are dropped, and it gets the whole state
 * instead. Its monitor guards it.
 */
final class WindowFeed {
    private static final int MAX_QUEUED = 20_000;
    /** A window draws every 25 ms, so smaller batches would gain nothing. */
    private static final Duration GATHERING = Duration.ofMillis(8);
    /** How often a session at work is looked at for what changes with no event. */
    private static final Duration TICK = Duration.ofMillis(250);

    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** A message that is yet to be written. */
    private interface Outgoing {
        void write() throws IOException;
    }

    private record ListenerCall(Method method, List<@Nullable Object> arguments) {
        boolean isEvent() {
            return method.getName().equals("event");
        }
    }

    private final WindowChannel channel;
    private final LocalSession session;
    private final Masker masker;
    private final Runnable onStall;
    private final List<Outgoing> answers = new ArrayList<>();
    private final List<ListenerCall> calls = new ArrayList<>();
    /** Each result is written against the last of its method. The writer's thread owns this and the next two. */
    private final Map<Method, @Nullable Object> results = new HashMap<>();

    private @Nullable SessionSnapshot sent;
    private long lastWrite;
    private @Nullable Listener listener;
    /** Rises when a listener is given up, whose late calls are then ignored. */
    private int generation;

    private boolean following;
    private boolean toldOpened;
    private boolean changed = true;
    private boolean overflowed;
    private boolean awaitsWindow;
    private boolean finishing;
    private volatile boolean stalled;

    /** {@code onStall} runs when {@link #isStalled} has changed, and must not block. */
    WindowFeed(WindowChannel channel, LocalSession session, Masker masker, Runnable onStall) {
        this.onStall = onStall;
        this.channel = channel;
        this.session = session;
        this.masker = masker;
    }

    /** Listens to the session anew, which begins with its whole state. With {@code forward} the window hears of all. */
    void listen(boolean forward) {
        Listener old;
        Listener fresh;
        synchronized (this) {
            following |= forward;
            overflowed = false;
            int own = ++generation;
            old = listener;
            fresh = RemoteMethods.proxy(
                    Listener.class, (method, arguments) -> heard(own, new ListenerCall(method, arguments)));
            listener = fresh;
        }
        session.follow(fresh);
        if (old != null) {
            session.unfollow(old);
        }
    }

    private synchronized @Nullable Object heard(int from, ListenerCall call) {
        String name = call.method().getName();
        boolean repeated = name.equals("opened") && toldOpened;
        boolean wanted = name.equals("closed") || (following && !repeated && !name.equals("changed"));
        if (from == generation && wanted && !(overflowed && call.isEvent())) {
            toldOpened |= name.equals("opened");
            calls.add(call);
            if (calls.size() > MAX_QUEUED) {
                overflowed = true;
                calls.removeIf(ListenerCall::isEvent);
                calls.subList(0, Math.max(0, calls.size() - MAX_QUEUED / 2)).clear();
            }
        }
        changed = true;
        notifyAll();
        return null;
    }

    /** Tells whether the window listens. */
    synchronized boolean warn(String text) {
        if (following) {
            requireNonNull(listener).warning(text);
        }
        return following;
    }

    synchronized void batchDone() {
        awaitsWindow = false;
        if (stalled) {
            stalled = false;
            onStall.run();
        }
        notifyAll();
    }

    void answer(ReceivedCall call, @Nullable Object result) {
        queue(() -> {
            channel.begin(MessageKind.RESULT);
            channel.out.writeInt(call.number());
            Method method = call.method();
            ValueCodec.write(channel.out, RemoteMethods.resultType(method), result, results.put(method, result));
        });
    }

    void fail(ReceivedCall call, RuntimeException failure) {
        queue(() -> channel.writeFailure(call.number(), failure));
    }

    private synchronized void queue(Outgoing answer) {
        answers.add(answer);
        notifyAll();
    }

    /** Has {@link #run} return once what is queued has been written. */
    synchronized void finish() {
        finishing = true;
        notifyAll();
    }

    /** Writes until {@link #finish}, or until the window has gone. */
    void run() throws IOException {
        try {
            while (writeNext()) {
                channel.out.flush();
                lastWrite = System.nanoTime();
            }
            channel.out.flush();
        } finally {
            Listener last;
            synchronized (this) {
                last = listener;
                generation++;
            }
            session.unfollow(requireNonNull(last));
        }
    }

    /** The snapshot goes first, so that the window never hears of something that its status lacks. */
    private boolean writeNext() throws IOException {
        List<Outgoing> due;
        List<ListenerCall> batch;
        boolean resync;
        boolean last;
        boolean free;
        awaitWindow();
        synchronized (this) {
            boolean working = sent != null && sent.status().working();
            Threads.await(
                    this,
                    () -> isUrgent() || (!awaitsWindow && (changed || !calls.isEmpty())),
                    working && !awaitsWindow ? TICK : Threads.FOREVER);
            Threads.await(this, this::isUrgent, GATHERING.minusNanos(System.nanoTime() - lastWrite));
            last = finishing;
            due = List.copyOf(answers);
            answers.clear();
            free = last || !awaitsWindow;
            batch = free ? List.copyOf(calls) : List.of();
            calls.subList(0, batch.size()).clear();
            resync = free && overflowed;
            changed &= !free;
            awaitsWindow = true;
        }
        SessionSnapshot snapshot = snapshot();
        channel.begin(MessageKind.SNAPSHOT);
        ValueCodec.write(channel.out, SessionSnapshot.class, snapshot, sent);
        sent = snapshot;
        OpenSession open = session.opened();
        if (open != null && !batch.isEmpty()) {
            // What a window has shown is on the disk, whatever becomes of this process.
            open.savedNow();
        }
        for (ListenerCall call : batch) {
            channel.writeCall(0, call.method(), call.arguments());
        }
        if (free) {
            channel.begin(MessageKind.BATCH_END);
        }
        for (Outgoing answer : due) {
            answer.write();
        }
        if (resync && !last) {
            listen(true);
        }
        return !last;
    }

    /** Notices a window that has stopped reading, as a suspended chat has. */
    private void awaitWindow() {
        boolean answers;
        synchronized (this) {
            answers = Threads.await(this, () -> isUrgent() || !awaitsWindow, PATIENCE);
        }
        if (!answers) {
            stalled = true;
            onStall.run();
        }
    }

    boolean isStalled() {
        return stalled;
    }

    private boolean isUrgent() {
        return finishing || !answers.isEmpty();
    }

    private SessionSnapshot snapshot() {
        PlanOutline outline = session.outline();
        if (outline.another().agent() instanceof AgentRef.Resolved) {
            outline = outline.withAnother(outline.another().withAgent(null));
        }
        return new SessionSnapshot(
                session.status(), session.progress(), outline, Instant.now().minus(session.silence()), masker.share());
    }
}
