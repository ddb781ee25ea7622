package dev.reins.sessions.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Room.Peer;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.StreamChannel;
import dev.reins.client.transport.Transport;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stands in on a pair of streams for an agent at a URL. On a private connection every frame passes as it is. */
public final class StdioBridge {
    private static final int LAST_REPLIES_SECONDS = 5;

    private final RemoteAgent agent;
    private final OutputStream toEditor;
    private final Consumer<String> log;

    /** The editor's calls that await a reply, so that none of them is left hanging. */
    private final Set<Json> pending = ConcurrentHashMap.newKeySet();

    /** Completes with the reason if the agent's side ended first, and otherwise with null. */
    private final CompletableFuture<@Nullable String> end = new CompletableFuture<>();

    private final CompletableFuture<Transport.Channel> channel = new CompletableFuture<>();
    private final Executor sender = Executors.newSingleThreadExecutor(Threads.factory("reins-bridge"));
    private final @Nullable RoomAdapter adapter;
    private volatile boolean editorDone;

    public StdioBridge(RemoteAgent agent, OutputStream toEditor, Consumer<String> log) {
        this.agent = agent;
        this.toEditor = toEditor;
        this.log = log;
        Peer self = agent.peer();
        Consumer<Json> toRoom = frame -> sender.execute(() -> send(frame));
        String selfId = self == null ? "" : self.id();
        this.adapter = agent.room() == null ? null : new RoomAdapter(selfId, this::write, toRoom, log);
    }

    /**
     * Moves frames until either side ends.
     *
     * @throws AcpException if the agent cannot be reached, or its side ends first
     */
    public void run(InputStream fromEditor) {
        Transport.Channel remote = agent.open(new BridgeEnd(false));
        channel.complete(remote);
        StreamChannel.open(fromEditor, OutputStream.nullOutputStream(), new BridgeEnd(true));
        String failure = end.join();
        if (failure != null) {
            pending.forEach(id -> write(JsonRpc.error(id, JsonRpc.INTERNAL_ERROR, failure)));
            throw new AcpException(failure);
        }
        Threads.awaitAll(List.of(CompletableFuture.runAsync(() -> {}, sender)), Duration.ofSeconds(1));
        remote.close();
    }

    /** Has {@link #run} close the connection and return. */
    public void stop() {
        end.complete(null);
    }

    private void send(Object frame) {
        try {
            channel.join().send(frame.toString());
        } catch (IOException ignored) {
            // The transport reports why the connection has ended.
        }
    }

    private void write(Json message) {
        write(message, message.toString());
    }

    private synchronized void write(Json message, String text) {
        try {
            toEditor.write((text + "\n").getBytes(UTF_8));
            toEditor.flush();
        } catch (IOException editorGone) {
            stop();
        }
        if (message.get("method").isAbsent() && pending.remove(message.get("id")) && editorDone && pending.isEmpty()) {
            stop();
        }
    }

    private final class BridgeEnd implements Transport.Receiver {
        private final boolean editor;

        BridgeEnd(boolean editor) {
            this.editor = editor;
        }

        @Override
        public void frame(String text) {
            Json json = Json.parseOrAbsent(text);
            if (adapter != null && json.isArray()) {
                json.items().forEach(message -> pass(message, message.toString()));
            } else {
                pass(json, text);
            }
        }

        private void pass(Json message, String text) {
            if (editor && message.get("method").isString() && message.get("id").hasValue()) {
                pending.add(message.get("id"));
            }
            if (!editor && !message.isObject() && !message.isArray()) {
                log.accept(text);
            } else if (adapter == null && editor) {
                send(text);
            } else if (adapter == null) {
                write(message, text);
            } else if (editor) {
                adapter.fromEditor(message);
            } else {
                adapter.fromRoom(message);
            }
        }

        /** Whoever waits on a frame that is too large gets an error in its place. */
        @Override
        public void oversized(String outline, long bytes) {
            Json message = Json.parseOrAbsent(outline);
            String problem = "A frame of " + bytes + " bytes was skipped: it is larger than the limit of "
                    + (Transport.MAX_FRAME_BYTES >> 20) + " MiB.";
            log.accept(problem);
            if (message.get("id").hasValue()) {
                Json failure = JsonRpc.error(message.get("id"), JsonRpc.INTERNAL_ERROR, problem);
                if (editor == message.get("method").isString()) {
                    write(failure);
                } else if (adapter == null) {
                    sender.execute(() -> send(failure));
                }
            }
        }

        @Override
        public void stderr(String line) {
            log.accept(line);
        }

        /** A script may close its end right after its last call, and still wants the replies. */
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // It is the same future.
        public void closed(String reason, @Nullable Integer exitStatus) {
            if (!editor) {
                end.complete(reason);
                return;
            }
            editorDone = true;
            end.completeOnTimeout(null, pending.isEmpty() ? 0 : LAST_REPLIES_SECONDS, TimeUnit.SECONDS);
        }
    }
}
