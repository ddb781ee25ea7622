package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.server.peer.EncodedMessage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** A client of the hub that keeps every message, and awaits each at most once. */
abstract class TestPeer implements AutoCloseable {
    private static final long PATIENCE_NANOS = Duration.ofSeconds(30).toNanos();

    private final List<Json> all = new ArrayList<>();
    private final List<Json> untaken = new ArrayList<>();
    private int nextId = 1;

    abstract void write(Json message);

    @Override
    public abstract void close();

    synchronized void arrived(String text) {
        all.add(Json.parse(text));
        untaken.add(all.getLast());
        notifyAll();
    }

    synchronized List<Json> all() {
        return List.copyOf(all);
    }

    synchronized Json take(Predicate<Json> wanted) {
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        try {
            for (int i = 0; ; i++) {
                while (i == untaken.size()) {
                    assertThat(deadline - System.nanoTime())
                            .as(() -> "the time to wait, after " + all.size() + " messages: "
                                    + all.reversed().stream()
                                            .limit(20)
                                            .map(message -> "\n%.300s".formatted(message))
                                            .toList()
                                            .reversed())
                            .isPositive();
                    TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
                }
                if (wanted.test(untaken.get(i))) {
                    return untaken.remove(i);
                }
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    Json expect(String method) {
        return take(message -> method.equals(message.get("method").string()));
    }

    /** The parameters of the next notification of that name in the room's dialect. */
    Json amux(String name) {
        return expect("amux/" + name).get("params");
    }

    int ask(String method, Json params) {
        write(Json.object("jsonrpc", "2.0", "id", nextId, "method", method, "params", params));
        return nextId++;
    }

    Json replyTo(int id) {
        return take(message ->
                EncodedMessage.isResponse(message) && message.get("id").equals(Json.of(id)));
    }

    Json call(String method, Json params) {
        return replyTo(ask(method, params));
    }

    Json result(String method, Json params) {
        Json reply = call(method, params);
        assertThat(reply.get("error")).isEqualTo(Json.ABSENT);
        return reply.get("result");
    }

    long errorCode(String method, Json params) {
        return call(method, params).at("error", "code").integer();
    }

    void tell(String method, Json params) {
        write(Json.object("jsonrpc", "2.0", "method", method, "params", params));
    }

    void answer(Json request, Json result) {
        write(Json.object("jsonrpc", "2.0", "id", request.get("id"), "result", result));
    }

    /** Answers a request for permission with its first option of that kind. */
    void choose(Json request, String kind) {
        Json option = request.at("params", "options").items().stream()
                .filter(each -> kind.equals(each.get("kind").string()))
                .findFirst()
                .orElseThrow();
        answer(request, Json.object("outcome", Json.object("outcome", "selected", "optionId", option.get("optionId"))));
    }

    Json initialize() {
        return result("initialize", Json.object("protocolVersion", 1, "clientCapabilities", Json.object()));
    }

    Json open(Path cwd) {
        initialize();
        return result("session/new", in(cwd));
    }

    int prompt(String text) {
        return ask("session/prompt", promptOf(text));
    }

    static Json promptOf(String text) {
        return Json.object("sessionId", "s1", "prompt", Json.array(Json.object("type", "text", "text", text)));
    }

    static Json in(Object cwd) {
        return Json.object("cwd", cwd.toString(), "mcpServers", List.of());
    }

    /** The text of each chunk so far. */
    List<String> chunks() {
        return all().stream()
                .filter(message -> message.at("params", "update", "sessionUpdate")
                        .string("")
                        .equals("agent_message_chunk"))
                .map(message ->
                        message.at("params", "update", "content", "text").string())
                .toList();
    }

    /** Each method so far, and "reply" for a response. */
    List<String> methods() {
        return all().stream()
                .map(message -> message.get("method").string("reply"))
                .toList();
    }
}
