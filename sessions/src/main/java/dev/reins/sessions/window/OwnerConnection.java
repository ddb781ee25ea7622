package dev.reins.sessions.window;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.AcpException;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Threads;
import dev.reins.present.wording.FailureText;
import dev.reins.sessions.Blocking;
import dev.reins.sessions.host.SessionController.Listener;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.wire.RemoteFailure;
import dev.reins.sessions.wire.RemoteMethods;
import dev.reins.sessions.wire.SessionSnapshot;
import dev.reins.sessions.wire.ValueCodec;
import dev.reins.sessions.wire.WindowChannel;
import dev.reins.sessions.wire.WindowChannel.MessageKind;
import dev.reins.sessions.wire.WindowChannel.ReceivedCall;
import dev.reins.store.live.Owner;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A window's connection to the owner of its session. One thread connects and then writes the calls, one reads, and one tells the
 * listeners, so that no caller's interrupt can close the socket and no slow listener can hold up an answer. Any thread may use it.
 */
final class OwnerConnection {
    /** For a call that should return at once. */
    static final Duration TIME_LIMIT = Duration.ofSeconds(15);

    /** Makes the connection, and reads its first snapshot. */
    interface Connector {
        Attachment connect() throws IOException;
    }

    /** A connection that its owner has accepted. */
    record Attachment(Owner owner, WindowChannel channel, SessionSnapshot first) {
        /**
         * Waits for the owner's first message, and throws its refusal.
         *
         * @throws IOException if it hangs up, as it does when the session or the host is ending
         */
        static Attachment of(Owner owner, WindowChannel channel, Duration limit) throws IOException {
            CompletableFuture<Void> answered = new CompletableFuture<>();
            var _ = answered.orTimeout(limit.toSeconds(), TimeUnit.SECONDS).exceptionally(_ -> {
                channel.close();
                return null;
            });
            try {
                if (channel.nextKind() == MessageKind.FAILURE) {
                    channel.in.readInt();
                    throw ValueCodec.read(channel.in, RemoteFailure.class).toException();
                }
                return new Attachment(owner, channel, ValueCodec.read(channel.in, SessionSnapshot.class));
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            } finally {
                answered.complete(null);
            }
        }
    }

    private record PendingCall(Method method, CompletableFuture<@Nullable Object> answer) {}

    /** Completes with the connection, or with what kept it from being made. */
    final CompletableFuture<Attachment> attached = new CompletableFuture<>();
    /** Completes when the owner has hung up. */
    final CompletableFuture<Void> ended = new CompletableFuture<>();

    final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final Masker masker;
    private final Runnable onChange;
    private final Executor writer = queue("reins-owner-write");
    private final Executor teller = queue("reins-owner-events");
    private final Map<Integer, PendingCall> pending = new ConcurrentHashMap<>();
    private final ThreadLocal<Boolean> writesAtOnce = ThreadLocal.withInitial(() -> false);
    private final AtomicInteger numbers = new AtomicInteger();
    private final AtomicLong revision = new AtomicLong();
    private final AtomicBoolean toldClosed = new AtomicBoolean();
    private volatile SessionSnapshot snapshot;
    private volatile @Nullable RuntimeException loss;
    private volatile boolean closed;

    /** It connects in the background. Until then its snapshot is {@code initial}. */
    OwnerConnection(Connector connector, SessionSnapshot initial, Masker masker, Runnable onChange) {
        this.snapshot = initial;
        this.masker = masker;
        this.onChange = onChange;
        writer.execute(() -> {
            try {
                Attachment made = connector.connect();
                take(made.first());
                attached.complete(made);
                Threads.daemon("reins-owner-read", () -> read(made));
            } catch (IOException e) {
                lose(new AcpException("The session's host cannot be reached: " + PrivateFiles.cause(e) + ".", e));
            } catch (RuntimeException e) {
                lose(e);
            }
        });
    }

    /** Runs tasks in their order, on a thread that ends when there has been none for a while. */
    private static Executor queue(String name) {
        return new ThreadPoolExecutor(0, 1, 2, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Threads.factory(name));
    }

    SessionSnapshot snapshot() {
        return snapshot;
    }

    long revision() {
        return revision.get();
    }

    boolean isClosed() {
        return closed;
    }

    /** Makes a call as its method promises: it gives the future of one that has a future, and waits for any other. */
    @SuppressWarnings("FutureReturnValueIgnored") // A proxy gives it to the caller as a future.
    @Nullable
    Object call(Method method, List<@Nullable Object> arguments) {
        CompletableFuture<@Nullable Object> answer = send(method, arguments);
        if (method.getReturnType() == CompletableFuture.class) {
            return answer;
        } else if (!method.isAnnotationPresent(Blocking.class)) {
            Threads.awaitAll(List.of(answer), TIME_LIMIT);
            answer.completeExceptionally(
                    new AcpException(
                            "The process that holds the session does not answer, and may still do that later. `reins stop` ends it."));
        }
        SessionHost.await(answer);
        return answer.join();
    }

    CompletableFuture<@Nullable Object> send(Method method, List<@Nullable Object> arguments) {
        int number = numbers.incrementAndGet();
        PendingCall call = new PendingCall(method, new CompletableFuture<>());
        pending.put(number, call);
        write(channel -> channel.writeCall(number, method, arguments));
        failPending();
        return call.answer();
    }

    /**
     * Has the writing thread make a call, in its place among the others. The first call takes a while to set up, which a window that
     * is just starting should not wait for.
     */
    void whenAttached(Runnable call) {
        writer.execute(() -> {
            writesAtOnce.set(true);
            try {
                call.run();
            } finally {
                writesAtOnce.remove();
            }
        });
    }

    private interface Writing {
        void to(WindowChannel channel) throws IOException;
    }

    private void write(Writing message) {
        Executor when = writesAtOnce.get() ? Runnable::run : writer;
        when.execute(() -> {
            WindowChannel channel = loss == null ? attached.join().channel() : null;
            try {
                if (channel != null) {
                    message.to(channel);
                    channel.out.flush();
                }
            } catch (IOException gone) {
                // The reader has yet to take what the owner sent last, and then tells of the end.
            }
        });
    }

    private void read(Attachment attachment) {
        WindowChannel channel = attachment.channel();
        Map<Method, @Nullable Object> results = new HashMap<>();
        try (channel) {
            while (true) {
                switch (channel.nextKind()) {
                    case SNAPSHOT ->
                        take((SessionSnapshot)
                                requireNonNull(ValueCodec.read(channel.in, SessionSnapshot.class, snapshot)));
                    case CALL -> tell(channel.readCall());
                    case BATCH_END ->
                        teller.execute(() -> {
                            listeners.forEach(Listener::changed);
                            write(own -> own.begin(MessageKind.BATCH_END));
                        });
                    case RESULT -> {
                        int number = channel.in.readInt();
                        Method method = requireNonNull(pending.get(number)).method();
                        Object result =
                                ValueCodec.read(channel.in, RemoteMethods.resultType(method), results.get(method));
                        results.put(method, result);
                        requireNonNull(pending.remove(number)).answer().complete(result);
                    }
                    case FAILURE -> {
                        int number = channel.in.readInt();
                        RuntimeException failure =
                                ValueCodec.read(channel.in, RemoteFailure.class).toException();
                        requireNonNull(pending.remove(number)).answer().completeExceptionally(failure);
                    }
                }
            }
        } catch (IOException gone) {
            lose(new AcpException(
                    closed ? "The session has been closed." : "The process that held the session has ended."));
        } catch (RuntimeException fault) {
            lose(fault);
        }
    }

    private void take(SessionSnapshot next) {
        masker.learn(next.secrets());
        snapshot = next;
        revision.incrementAndGet();
        onChange.run();
    }

    private void tell(ReceivedCall call) {
        boolean last = call.method().getName().equals("closed");
        closed |= last;
        if (!last || !toldClosed.getAndSet(true)) {
            teller.execute(() -> listeners.forEach(call::invokeOn));
        }
    }

    private void lose(RuntimeException failure) {
        loss = failure;
        closed = true;
        attached.completeExceptionally(failure);
        failPending();
        if (!toldClosed.getAndSet(true)) {
            teller.execute(() -> listeners.forEach(listener -> listener.closed(FailureText.of(failure))));
        }
        ended.complete(null);
        onChange.run();
    }

    private void failPending() {
        RuntimeException failure = loss;
        if (failure != null) {
            pending.values().forEach(call -> call.answer().completeExceptionally(failure));
        }
    }

    /** Hangs up, which the listeners are not told of. */
    void close() {
        toldClosed.set(true);
        closed = true;
        var _ = attached.thenAccept(attachment -> attachment.channel().close());
    }
}
