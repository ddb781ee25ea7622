package dev.reins.client.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.reins.client.failure.AcpException;
import dev.reins.client.framing.FrameAssembler;
import dev.reins.client.process.Waits;
import dev.reins.client.system.Threads;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A connection over WebSocket.
 *
 * <p>The JDK may call the listener on the thread that also writes, so the listener only queues what comes. One thread of our
 * own delivers it, pings when it has waited too long, and reports the end. While too much is queued nothing more is asked
 * for, so a slow receiver holds the server back.
 */
final class SocketChannel implements Transport.Channel {
    private static final long MAX_QUEUED_BYTES = 4 << 20;
    private static final int PIECE_OVERHEAD_BYTES = 64;
    private static final int SENT_PIECE_CHARS = 256 << 10;
    private static final Duration CLOSE_GRACE = Duration.ofSeconds(1);
    private static final int NO_CLOSE_FRAME = 1006;

    /**
     * The JDK misses the end of the stream if that comes while no message is asked for: at the start, or when too much is
     * queued. Pings soon after those moments find it out, since the second write to a closed socket fails.
     */
    private static final int QUICK_PINGS = 2;

    private static final long QUICK_PING_MILLIS = 500;

    /** Going away, restarting, and "try again later". */
    private static final Set<Integer> TRANSIENT_CLOSE_CODES = Set.of(1001, 1012, 1013);

    private sealed interface Arrival {}

    @SuppressWarnings("ArrayRecordComponent") // Pieces are not compared.
    private record FramePiece(byte[] bytes, boolean last) implements Arrival {
        long weight() {
            return (long) bytes.length + PIECE_OVERHEAD_BYTES;
        }
    }

    private record SignOfLife() implements Arrival {}

    private record SocketEnd(String reason, boolean lost) implements Arrival {}

    private final ServerEndpoint server;
    private final Transport.Receiver receiver;
    private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
    private final AtomicLong queuedBytes = new AtomicLong();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final WebSocket socket;
    private volatile CompletableFuture<?> sending = CompletableFuture.completedFuture(null);
    private volatile boolean closing;
    private volatile boolean broken;

    private SocketChannel(ServerEndpoint server, Transport.Receiver receiver) {
        this.server = server;
        this.receiver = receiver;
        this.socket = connect();
    }

    static SocketChannel open(ServerEndpoint server, Transport.Receiver receiver) {
        SocketChannel channel = new SocketChannel(server, receiver);
        Threads.daemon("reins-websocket", channel::run);
        return channel;
    }

    private WebSocket connect() {
        WebSocket.Builder builder = server.http.newWebSocketBuilder().connectTimeout(ServerEndpoint.CONNECT_TIMEOUT);
        server.headers.forEach(builder::header);
        try {
            return builder.buildAsync(server.address.uri(), new SocketListener())
                    .get();
        } catch (InterruptedException e) {
            server.http.shutdownNow();
            Thread.currentThread().interrupt();
            throw new AcpException("Connecting to " + server.address + " was interrupted.");
        } catch (ExecutionException e) {
            server.http.shutdownNow();
            // The cause is left out, since it holds the request with its secrets.
            if (e.getCause() instanceof WebSocketHandshakeException refused) {
                HttpResponse<?> response = refused.getResponse();
                throw new AcpException(server.refusal(response.statusCode(), Objects.toString(response.body(), "")));
            }
            throw new AcpException(server.unreachable(e));
        }
    }

    /** A large frame goes in pieces, so that a slow link shows progress and is not taken for a dead one. */
    @Override
    public void send(String frame) throws IOException {
        // The JDK refuses half a surrogate pair, which stdio sends as a question mark.
        String text = new String(frame.getBytes(UTF_8), UTF_8);
        try {
            for (int from = 0, to; from < text.length(); from = to) {
                to = Math.min(text.length(), from + SENT_PIECE_CHARS);
                to += Character.isHighSurrogate(text.charAt(to - 1)) ? 1 : 0;
                CompletableFuture<?> piece = socket.sendText(text.substring(from, to), to == text.length());
                sending = piece;
                if (ended.getCount() == 0) {
                    piece.completeExceptionally(new IOException());
                }
                piece.join();
                if (to < text.length()) {
                    arrivals.add(new SignOfLife());
                }
            }
        } catch (CompletionException e) {
            // A close frame that says why may be on its way, and counts for more.
            if (!closing && !Waits.upTo(CLOSE_GRACE, ended::await)) {
                broken = true;
                arrivals.add(new SocketEnd(server.lost(server.cause(e)), true));
            }
            throw new IOException(server.closedHere());
        }
    }

    @Override
    public void close() {
        if (!broken && !socket.isInputClosed()) {
            closing = true;
            socket.sendClose(WebSocket.NORMAL_CLOSURE, "").exceptionally(alreadyGone -> socket);
        }
        if (!Waits.upTo(CLOSE_GRACE, ended::await)) {
            abort();
        }
    }

    @Override
    public void abort() {
        arrivals.add(new SocketEnd(server.closedHere(), false));
        socket.abort();
        Waits.upTo(Threads.FOREVER, ended::await);
    }

    private void run() {
        SocketEnd end = new SocketEnd(server.lost("what it sent could not be taken in"), false);
        try {
            end = deliver();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            socket.abort();
            server.http.shutdownNow();
            if (end.lost() && !closing) {
                receiver.lost(end.reason());
            } else {
                receiver.closed(closing ? server.closedHere() : end.reason(), null);
            }
            ended.countDown();
            sending.completeExceptionally(new IOException());
        }
    }

    private SocketEnd deliver() throws InterruptedException {
        FrameAssembler frames = new FrameAssembler(Transport.MAX_FRAME_BYTES, receiver::frame, receiver::oversized);
        long keepAlive = server.keepAlive.toMillis();
        int quickPings = QUICK_PINGS;
        for (int silences = 0; silences < ServerEndpoint.SILENCES_BEFORE_LOST; ) {
            Arrival next =
                    arrivals.poll(quickPings > 0 ? Math.min(QUICK_PING_MILLIS, keepAlive) : keepAlive, MILLISECONDS);
            silences = next == null && quickPings == 0 ? silences + 1 : 0;
            if (next == null) {
                quickPings = Math.max(0, quickPings - 1);
                ping();
            } else if (next instanceof SocketEnd end) {
                return end;
            } else if (next instanceof FramePiece piece) {
                frames.add(piece.bytes, piece.bytes.length);
                if (piece.last) {
                    frames.end();
                }
                long before = queuedBytes.getAndAdd(-piece.weight());
                if (before > MAX_QUEUED_BYTES && before - piece.weight() <= MAX_QUEUED_BYTES) {
                    socket.request(1);
                    quickPings = QUICK_PINGS;
                }
            }
        }
        return new SocketEnd(server.silent(), true);
    }

    private void ping() {
        socket.sendPing(ByteBuffer.allocate(0)).exceptionally(failure -> {
            if (failure.getCause() instanceof IOException || failure instanceof IOException) {
                arrivals.add(brokeOff());
            }
            return socket;
        });
    }

    private SocketEnd brokeOff() {
        return new SocketEnd(server.lost(ServerEndpoint.BROKE_OFF), true);
    }

    private final class SocketListener implements WebSocket.Listener {
        @Override
        public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
            return queue(from, new FramePiece(text.toString().getBytes(UTF_8), last));
        }

        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
            byte[] bytes = new byte[data.remaining()];
            data.get(bytes);
            return queue(from, new FramePiece(bytes, last));
        }

        private @Nullable CompletionStage<?> queue(WebSocket from, FramePiece piece) {
            boolean roomy = queuedBytes.addAndGet(piece.weight()) <= MAX_QUEUED_BYTES;
            arrivals.add(piece);
            if (roomy) {
                from.request(1);
            }
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onPing(WebSocket from, ByteBuffer message) {
            return onPong(from, message);
        }

        @Override
        public @Nullable CompletionStage<?> onPong(WebSocket from, ByteBuffer message) {
            return queue(from, new FramePiece(new byte[0], false));
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket from, int code, String reason) {
            boolean lost = TRANSIENT_CLOSE_CODES.contains(code);
            arrivals.add(code == NO_CLOSE_FRAME ? brokeOff() : new SocketEnd(server.closeMessage(code, reason), lost));
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            arrivals.add(new SocketEnd(server.lost(server.cause(error)), true));
        }
    }
}
