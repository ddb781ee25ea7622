package dev.reins.server.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.Threads;
import dev.reins.server.transport.WriteQueue.PeerStalledException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** One stream of server-sent events. It keeps its messages while no request is reading it. */
final class SseResponse {
    private static final byte[] DATA = "data: ".getBytes(UTF_8);
    private static final byte[] END = "\n\n".getBytes(UTF_8);
    private static final byte[] COMMENT = ":\n\n".getBytes(UTF_8);

    final WriteQueue writeQueue;

    private boolean read;
    private long unreadSince = System.nanoTime();

    SseResponse(PeerTimeouts timeouts) {
        this.writeQueue = new WriteQueue(timeouts);
    }

    /** Whether no request has been reading it for that long. */
    synchronized boolean isUnreadFor(Duration time) {
        return !read && System.nanoTime() - unreadSince > time.toNanos();
    }

    /** Starts that time afresh. */
    synchronized void expectReader() {
        unreadSince = System.nanoTime();
    }

    /** Answers a request with the stream, on a thread of its own; false if another request has it. */
    synchronized boolean serve(Response response, Callback callback, Consumer<PeerStalledException> onStall) {
        if (read) {
            return false;
        }
        read = true;
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/event-stream").put("X-Accel-Buffering", "no");
        Threads.daemon("reins-peer", () -> {
            try {
                Events events = new Events(response);
                events.keepAlive().join();
                writeQueue.drainTo(events);
                callback.succeeded();
            } catch (IOException | CompletionException e) {
                callback.failed(e);
                if (e instanceof PeerStalledException stalled) {
                    onStall.accept(stalled);
                }
            } finally {
                release();
            }
        });
        return true;
    }

    private synchronized void release() {
        read = false;
        expectReader();
    }

    private record Events(Response response) implements WriteQueue.MessageSink {
        @Override
        public CompletableFuture<?> write(List<byte[]> messages) {
            int size = 0;
            for (byte[] message : messages) {
                size += DATA.length + message.length + END.length;
            }
            ByteBuffer events = ByteBuffer.allocate(size);
            messages.forEach(message -> events.put(DATA).put(message).put(END));
            return Callback.Completable.with(written -> response.write(false, events.flip(), written));
        }

        @Override
        public CompletableFuture<?> keepAlive() {
            return Callback.Completable.with(written -> response.write(false, ByteBuffer.wrap(COMMENT), written));
        }
    }
}
