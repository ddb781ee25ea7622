package dev.reins.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.OpCode;
import org.jspecify.annotations.Nullable;

/** Carries one {@link Viewer} on a WebSocket. Jetty's threads read it, one at a time. */
final class ViewSocket implements FrameHandler {
    private static final int MAX_MESSAGE_BYTES = 1 << 20;

    /** The page then shows the reason, and does not connect again. */
    private static final int GONE_FOR_GOOD = 4410;

    private final Viewer viewer;
    private final Map<Viewer, ViewSocket> viewers;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final ByteArrayOutputStream parts = new ByteArrayOutputStream();
    private volatile @Nullable CoreSession socket;

    /** The viewer is among the {@code viewers} for as long as the socket is open. */
    ViewSocket(Viewer viewer, Map<Viewer, ViewSocket> viewers) {
        this.viewer = viewer;
        this.viewers = viewers;
    }

    @Override
    public void onOpen(CoreSession opened, Callback callback) {
        socket = opened;
        opened.setIdleTimeout(Duration.ofMinutes(2));
        viewers.put(viewer, this);
        callback.succeeded();
        opened.demand();
        Threads.daemon("reins-window", () -> {
            try {
                viewer.run(patch -> opened.sendFrame(new Frame(OpCode.TEXT, patch.toString()), Callback.NOOP, false));
            } catch (InterruptedException ignored) {
                // The window connects again.
            } finally {
                viewers.remove(viewer);
                opened.close(Callback.NOOP);
            }
        });
    }

    /** Tells the window why it is not to come back. The result is complete once the socket has closed. */
    CompletableFuture<Boolean> dismiss(String reason) {
        requireNonNull(socket).close(GONE_FOR_GOOD, reason, Callback.NOOP);
        return closed;
    }

    @Override
    public void onFrame(Frame frame, Callback callback) {
        CoreSession open = requireNonNull(socket);
        if (frame.isDataFrame() && frame.hasPayload()) {
            parts.writeBytes(BufferUtil.toArray(frame.getPayload()));
        }
        try {
            if (parts.size() > MAX_MESSAGE_BYTES) {
                throw new IllegalArgumentException("The message is too large");
            } else if (frame.isDataFrame() && frame.isFin()) {
                viewer.receive(Json.parse(parts.toString(UTF_8)));
                parts.reset();
            } else if (frame.getOpCode() == OpCode.PING) {
                open.sendFrame(new Frame(OpCode.PONG, BufferUtil.copy(frame.getPayload())), Callback.NOOP, false);
            }
        } catch (IllegalArgumentException e) {
            callback.failed(e);
            return;
        }
        callback.succeeded();
        if (frame.getOpCode() != OpCode.CLOSE) {
            open.demand();
        }
    }

    @Override
    public void onError(Throwable cause, Callback callback) {
        callback.succeeded();
    }

    @Override
    public void onClosed(CloseStatus status, Callback callback) {
        viewer.leave();
        closed.complete(true);
        callback.succeeded();
    }
}
