package dev.reins.testkit.demo;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One open session. Its turns run in order on a thread of its own, while the router's thread calls in. The monitor
 * makes a turn's end and the answer to a steer exclude each other, so a steer that was called injected is never dropped.
 */
final class DemoSession {
    private static final int CONTEXT_SIZE = 200_000;

    final String id;
    final DemoClient client;
    volatile String cwd;

    private final DemoStore store;
    private final ExecutorService worker = Executors.newSingleThreadExecutor(Threads.factory("demo-session"));
    private final Map<DemoOption, Json> options = new EnumMap<>(DemoOption.class);
    private final Map<Json, Json> messageIdsByKey = new HashMap<>();

    /** The running turn, then those that wait. */
    private final Deque<DemoTurn> turns = new ArrayDeque<>();

    private boolean titled;
    private long usedTokens;

    DemoSession(DemoClient client, DemoStore store, DemoStore.StoredSession saved) {
        this.id = saved.id();
        this.client = client;
        this.store = store;
        cwd = saved.latest("cwd").string("");
        titled = saved.latest("title").hasValue();
        usedTokens = saved.latest("usedTokens").integer(0);
        for (DemoOption option : DemoOption.values()) {
            Json value = saved.latest(option.id());
            options.put(option, value.hasValue() ? value : option.initial());
        }
        saved.records().stream()
                .filter(record -> record.get("key").hasValue())
                .forEach(record -> messageIdsByKey.put(record.get("key"), record.at("update", "messageId")));
    }

    static String newId(String kind) {
        return kind + "-" + UUID.randomUUID();
    }

    synchronized Json get(DemoOption option) {
        return options.getOrDefault(option, Json.ABSENT);
    }

    synchronized void set(DemoOption option, Json value) {
        option.check(value);
        store.append(id, Json.object(option.id(), value));
        options.put(option, value);
        if (option == DemoOption.MODE && !client.isV2()) {
            client.update(id, "current_mode_update", Json.object("currentModeId", value));
        }
    }

    /** An object whose one field is {@code configOptions}. */
    Json configOptions() {
        List<Json> described = Arrays.stream(DemoOption.values())
                .filter(client::takes)
                .map(option -> option.describe(get(option), client.peer.version()))
                .toList();
        return Json.object("configOptions", described);
    }

    /** Sends an update for this session or a child, and does not save it. */
    synchronized void show(String sessionId, String kind, Json fields) {
        client.update(sessionId, kind, fields);
    }

    /** Saves an update for replay. The session's own id is left out, so that a fork can copy the record. */
    void save(String sessionId, String kind, Json fields) {
        store.append(id, Json.object("child", sessionId.equals(id) ? null : sessionId, "kind", kind, "update", fields));
    }

    synchronized void replay() {
        DemoStore.StoredSession saved = store.read(id);
        for (Json record : saved.records()) {
            String kind = record.get("kind").string();
            if (kind != null && (record.get("child").isAbsent() || client.takesSubagents())) {
                client.update(record.get("child").string(id), kind, record.get("update"));
            }
        }
        if (saved.latest("title").hasValue()) {
            client.update(id, "session_info_update", Json.object("title", saved.latest("title")));
        }
        if (client.isV2()) {
            client.update(id, "replay_complete", Json.object());
        }
    }

    synchronized void prompt(Json request, DemoPrompt prompt) {
        if (!answeredAsRetry(request)) {
            enqueue(new DemoTurn(this, request, !turns.isEmpty()), prompt);
        }
    }

    synchronized void steer(Json request, DemoPrompt prompt) {
        DemoTurn running = turns.peek();
        Json idleBehavior = request.at("params", "_meta", "steering", "idleBehavior");
        Json result;
        if (running != null && running.isCancelled()) {
            result = Json.object("outcome", "failed");
        } else if (running != null) {
            running.steers.add(prompt);
            result = Json.object("outcome", "injected");
        } else if (idleBehavior.string("").equals("promptRequired")) {
            result = Json.object("outcome", "promptRequired", "reason", "noRunningTurn");
        } else {
            enqueue(new DemoTurn(this, Json.ABSENT, false), prompt);
            result = Json.object("outcome", "startedNewTurn");
        }
        client.peer.answer(request, result);
    }

    synchronized void cancel() {
        turns.forEach(DemoTurn::cancel);
    }

    synchronized void cancelRequest(Json requestId) {
        Predicate<Json> cancelled =
                request -> request.hasValue() && request.get("id").equals(requestId);
        turns.stream().filter(turn -> cancelled.test(turn.request)).forEach(DemoTurn::cancel);
    }

    /** Cancels the turns, and runs the action once they have ended. */
    void close(Runnable then) {
        cancel();
        later(then);
        worker.shutdown();
    }

    boolean isClosed() {
        return worker.isTerminated();
    }

    /** The limit is for a turn that is stuck writing to a client that no longer reads. */
    void awaitClosed() throws InterruptedException {
        worker.awaitTermination(2, TimeUnit.SECONDS);
    }

    private void enqueue(DemoTurn turn, DemoPrompt prompt) {
        turns.add(turn);
        later(() -> play(turn, prompt));
    }

    private void later(Runnable work) {
        worker.execute(() -> {
            try {
                work.run();
            } catch (UncheckedIOException clientLeft) {
                // The dispatcher closes the session when the input ends.
            }
        });
    }

    private void play(DemoTurn turn, DemoPrompt prompt) {
        try {
            try {
                if (begin(turn, prompt)) {
                    turn.respond(prompt);
                    for (DemoPrompt steer = steerOrEnd(turn); steer != null; steer = steerOrEnd(turn)) {
                        turn.respondToSteer(steer);
                    }
                }
            } finally {
                turn.settle();
            }
        } catch (CancellationException cancelled) {
            end(turn, Json.object("stopReason", "cancelled"));
        } catch (RpcException refusal) {
            fail(turn, refusal);
        }
    }

    /** Accepts the prompt, unless it was cancelled while it waited or is a retry. */
    private synchronized boolean begin(DemoTurn turn, DemoPrompt prompt) {
        if (answeredAsRetry(turn.request)) {
            turns.remove(turn);
            return false;
        }
        if (client.isV2() && turn.held && turn.isCancelled()) {
            throw new RpcException(JsonRpc.CANCELLED, "The prompt was cancelled while it waited");
        }
        Json messageId = insert(prompt, turn.request.at("params", "idempotencyKey"));
        if (client.isV2() && turn.request.hasValue()) {
            client.peer.answer(turn.request, Json.object("messageId", messageId));
        }
        turn.accepted = true;
        client.update(id, "state_update", Json.object("state", "running"));
        if (!titled) {
            titled = true;
            store.append(id, Json.object("title", prompt.title()));
            client.update(id, "session_info_update", Json.object("title", prompt.title()));
        }
        return true;
    }

    /** Adds the user's message to the conversation and returns its id. Only v2 echoes it. */
    private Json insert(DemoPrompt prompt, Json key) {
        Json message = Json.object("messageId", newId("user"), "content", prompt.blocks());
        store.append(id, Json.object("kind", "user_message", "update", message, "key", key));
        if (key.hasValue()) {
            messageIdsByKey.put(key, message.get("messageId"));
        }
        if (client.isV2()) {
            client.update(id, "user_message", message);
        }
        return message.get("messageId");
    }

    private boolean answeredAsRetry(Json request) {
        Json messageId = client.isV2() ? messageIdsByKey.get(request.at("params", "idempotencyKey")) : null;
        if (messageId != null) {
            client.peer.answer(request, Json.object("messageId", messageId));
        }
        return messageId != null;
    }

    private synchronized @Nullable DemoPrompt steerOrEnd(DemoTurn turn) {
        turn.settle();
        turn.checkCancelled();
        DemoPrompt steer = turn.steers.poll();
        if (steer == null) {
            end(turn, Json.object("stopReason", "end_turn"));
        } else {
            insert(steer, Json.ABSENT);
        }
        return steer;
    }

    private synchronized void end(DemoTurn turn, Json ending) {
        turns.remove(turn);
        usedTokens = Math.min(CONTEXT_SIZE, usedTokens + turn.tokens());
        try {
            turn.steers.forEach(unheeded -> insert(unheeded, Json.ABSENT));
            store.append(id, Json.object("usedTokens", usedTokens));
        } catch (RpcException unsaved) {
            client.peer.stderr(unsaved.getMessage());
        }
        client.update(id, "usage_update", Json.object("used", usedTokens, "size", CONTEXT_SIZE));
        Json result = ending.with("usage", turn.usage());
        if (client.isV2()) {
            client.update(id, "state_update", result.with("state", "idle"));
        } else if (turn.request.hasValue()) {
            client.peer.answer(turn.request, result);
        }
    }

    private synchronized void fail(DemoTurn turn, RpcException refusal) {
        if (turn.request.hasValue() && !(client.isV2() && turn.accepted)) {
            turns.remove(turn);
            client.peer.fail(
                    turn.request,
                    refusal.code(),
                    refusal.getMessage(),
                    refusal.json().get("data"));
            return;
        }
        if (!client.isV2()) {
            // On v1, a turn that a steer started has no request to fail.
            client.peer.session(id).say(refusal.getMessage());
        }
        Json error = refusal.json();
        end(turn, Json.object("stopReason", "error", "error", error));
    }
}
