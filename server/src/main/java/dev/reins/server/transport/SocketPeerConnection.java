package dev.reins.server.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.system.Threads;
import dev.reins.server.peer.CloseReason;
import dev.reins.server.peer.ConnectionRefusedException;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.server.peer.HubLog;
import dev.reins.server.peer.PeerConnection;
import dev.reins.server.peer.PeerConnection.MessageSource;
import dev.reins.server.peer.PeerHandler;
import dev.reins.server.peer.PeerHandler.PeerHandlerFactory;
import dev.reins.server.transport.WriteQueue.PeerStalledException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.OpCode;
import org.jspecify.annotations.Nullable;

/** A peer's connection over a WebSocket. Jetty's threads read it, one at a time, and a thread of its own writes it. */
final class SocketPeerConnection implements PeerConnection, FrameHandler, WriteQueue.MessageSink {
    private static final int MAX_UNANSWERED_PINGS = 9;
    private static final Duration CLOSE_HANDSHAKE = Duration.ofSeconds(5);

    private final Map<String, List<String>> query;
    private final PeerHandlerFactory handlers;
    private final HubLog log;
    private final WriteQueue writeQueue;
    private final AtomicBoolean ended = new AtomicBoolean();
    private final AtomicInteger unansweredPings = new AtomicInteger();
    private ByteArrayOutputStream parts = new ByteArrayOutputStream();
    private volatile @Nullable CoreSession socket;
    private volatile @Nullable PeerHandler handler;
    private volatile @Nullable CloseStatus closeStatus;

    SocketPeerConnection(
            Map<String, List<String>> query, PeerHandlerFactory handlers, PeerTimeouts timeouts, HubLog log) {
        this.query = query;
        this.handlers = handlers;
        this.log = log;
        this.writeQueue = new WriteQueue(timeouts);
    }

    @Override
    public void onOpen(CoreSession opened, Callback callback) {
        socket = opened;
        opened.setIdleTimeout(Duration.ZERO);
        opened.setMaxFrameSize(MAX_MESSAGE_BYTES);
        opened.setInputBufferSize(16 << 10);
        opened.setOutputBufferSize(64 << 10);
        try {
            handler = handlers.connect(query, this);
        } catch (ConnectionRefusedException refusal) {
            close(refusal.why(), refusal.getMessage());
        }
        callback.succeeded();
        Threads.daemon("reins-peer", this::drain);
        opened.demand();
    }

    private void drain() {
        boolean drained = false;
        try {
            writeQueue.drainTo(this);
            drained = true;
        } catch (PeerStalledException e) {
            log.warning("A peer was dropped, because " + e.getMessage() + ".");
        } catch (IOException e) {
            // Peers may leave at any time.
        } finally {
            if (drained) {
                socket().setIdleTimeout(CLOSE_HANDSHAKE);
                socket().close(requireNonNull(closeStatus), Callback.from(this::end));
            } else if (end()) {
                socket().abort();
            }
        }
    }

    /** Whether it had not ended before. */
    private boolean end() {
        writeQueue.abandon();
        boolean first = !ended.getAndSet(true);
        PeerHandler told = handler;
        if (first && told != null) {
            told.onEnd().run();
        }
        return first;
    }

    @Override
    public void onFrame(Frame frame, Callback callback) {
        unansweredPings.set(0);
        Runnable next = () -> {
            callback.succeeded();
            socket().demand();
        };
        switch (frame.getOpCode()) {
            case OpCode.CLOSE -> {
                // Before the answer, so that the peer can come back under its id at once.
                socket().setIdleTimeout(CLOSE_HANDSHAKE);
                end();
                callback.succeeded();
            }
            case OpCode.PING -> {
                Frame pong = new Frame(OpCode.PONG, frame.getPayload());
                socket().sendFrame(pong, Callback.from(next, callback::failed), false);
            }
            case OpCode.PONG -> next.run();
            default -> {
                take(frame);
                next.run();
            }
        }
    }

    private void take(Frame frame) {
        PeerHandler to = handler;
        if (to == null || closeStatus != null) {
            return;
        } else if (parts.size() + (long) frame.getPayloadLength() > MAX_MESSAGE_BYTES) {
            parts = new ByteArrayOutputStream();
            close(CloseReason.TOO_LARGE, "A message may have " + (MAX_MESSAGE_BYTES >> 20) + " MiB at most.");
            return;
        } else if (frame.hasPayload()) {
            parts.writeBytes(BufferUtil.toArray(frame.getPayload()));
        }
        if (frame.isFin()) {
            String text = parts.toString(UTF_8);
            parts = new ByteArrayOutputStream();
            EncodedMessage.within(JsonRpc.parse(text)).forEach(to.onMessage());
        }
    }

    @Override
    public void onError(Throwable cause, Callback callback) {
        callback.succeeded();
    }

    @Override
    public void onClosed(CloseStatus status, Callback callback) {
        end();
        callback.succeeded();
    }

    @Override
    public CompletableFuture<?> write(List<byte[]> messages) {
        Callback.Completable written = new Callback.Completable();
        int left = messages.size();
        for (byte[] message : messages) {
            boolean more = --left > 0;
            socket().sendFrame(new Frame(OpCode.TEXT, ByteBuffer.wrap(message)), more ? Callback.NOOP : written, more);
        }
        return written;
    }

    @Override
    public CompletableFuture<?> keepAlive() {
        if (unansweredPings.incrementAndGet() > MAX_UNANSWERED_PINGS) {
            return CompletableFuture.failedFuture(new PeerStalledException("it answered no ping"));
        }
        return Callback.Completable.with(written -> socket().sendFrame(new Frame(OpCode.PING), written, false));
    }

    @Override
    public void send(EncodedMessage message) {
        writeQueue.add(message);
    }

    @Override
    public void send(MessageSource source) {
        writeQueue.add(source);
    }

    @Override
    public long backlog() {
        return writeQueue.backlog();
    }

    @Override
    public synchronized void close(CloseReason why, String reason) {
        if (closeStatus == null) {
            closeStatus = new CloseStatus(why.code(), reason);
            writeQueue.finish();
        }
    }

    private CoreSession socket() {
        return requireNonNull(socket);
    }
}
