package dev.reins.testkit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.transport.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;

/** A client that sends raw JSON and keeps every frame. */
public final class RawClient implements Transport.Receiver, AutoCloseable {
    public final List<Json> frames = new CopyOnWriteArrayList<>();
    public final List<String> stderr = new CopyOnWriteArrayList<>();
    public final int version;

    private final CompletableFuture<String> closed = new CompletableFuture<>();
    private final Transport.Channel channel;
    private int ids;

    public RawClient(Transport transport, int version) {
        this.version = version;
        channel = transport.open(this);
    }

    /** Parses JSON that is written with single quotes. */
    public static Json json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    public static Json promptParams(String session, String text) {
        return Json.object("sessionId", session, "prompt", Json.array(Json.object("type", "text", "text", text)));
    }

    public void write(String line) {
        try {
            channel.send(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void send(Json fields) {
        write(fields.with("jsonrpc", "2.0").toString());
    }

    public int ask(String method, Json params) {
        send(Json.object("id", ++ids, "method", method, "params", params));
        return ids;
    }

    public Json replyTo(int id) {
        return await(frame -> frame.get("method").isAbsent() && frame.get("id").equals(Json.of(id)));
    }

    public Json call(String method, Json params) {
        return replyTo(ask(method, params));
    }

    public Json result(String method, Json params) {
        Json reply = call(method, params);
        assertThat(reply.get("error")).isEqualTo(Json.ABSENT);
        return reply.get("result");
    }

    public void answer(Json request, Json result) {
        send(Json.object("id", request.get("id"), "result", result));
    }

    public Json initialize(Json capabilities) {
        String key = version == 1 ? "clientCapabilities" : "capabilities";
        return result("initialize", Json.object("protocolVersion", version, key, capabilities));
    }

    public String newSession(Object cwd) {
        return result("session/new", Json.object("cwd", cwd.toString(), "mcpServers", Json.array()))
                .get("sessionId")
                .string();
    }

    /** Forgets the frames so far, and sends a prompt. */
    public int prompt(String session, String text) {
        frames.clear();
        return ask("session/prompt", promptParams(session, text));
    }

    /** What ended the turn: the v1 result or the v2 idle update; a v1 error as it would be on v2. */
    public Json ending(String session, int prompt) {
        Json reply = replyTo(prompt);
        if (reply.get("error").hasValue()) {
            return reply.with("stopReason", "error");
        }
        return version == 1 ? reply.get("result") : awaitUpdate(session, "state", "idle");
    }

    public Json turn(String session, String text) {
        return ending(session, prompt(session, text));
    }

    /** The first frame that fits, whether it came before this call or comes after. */
    public Json await(Predicate<Json> wanted) {
        return Awaitility.await()
                .dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(20, SECONDS)
                .until(() -> frames.stream().filter(wanted).findFirst().orElse(Json.ABSENT), Json::hasValue);
    }

    public Json awaitMethod(String method) {
        return await(frame -> method.equals(frame.get("method").string()));
    }

    public Json awaitUpdate(String session, String key, String value) {
        return await(frame -> session.equals(frame.at("params", "sessionId").string())
                        && value.equals(frame.at("params", "update", key).string()))
                .at("params", "update");
    }

    public List<Json> updates(String session, String kind) {
        return frames.stream()
                .filter(frame -> session.equals(frame.at("params", "sessionId").string()))
                .map(frame -> frame.at("params", "update"))
                .filter(update -> kind.equals(update.get("sessionUpdate").string()))
                .toList();
    }

    /** The text of the chunks of a kind of message, then of the whole messages. */
    public String text(String session, String kind) {
        String chunks = updates(session, kind + "_chunk").stream()
                .map(chunk -> chunk.at("content", "text").string(""))
                .collect(Collectors.joining());
        return updates(session, kind).stream()
                .flatMap(message -> message.get("content").items().stream())
                .map(block -> block.get("text").string(""))
                .collect(Collectors.joining("", chunks, ""));
    }

    public String said(String session) {
        return text(session, "agent_message");
    }

    public void awaitClosed() {
        closed.orTimeout(20, SECONDS).join();
    }

    @Override
    public void frame(String text) {
        frames.add(text.startsWith("{") ? Json.parse(text) : Json.of(text));
    }

    @Override
    public void oversized(String outline, long bytes) {
        frames.add(Json.of(outline));
    }

    @Override
    public void stderr(String line) {
        stderr.add(line);
    }

    @Override
    public void closed(String reason, Integer exitStatus) {
        closed.complete(reason);
    }

    @Override
    public void close() {
        channel.close();
    }
}
