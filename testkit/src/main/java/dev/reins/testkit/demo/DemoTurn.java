package dev.reins.testkit.demo;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/**
 * One running turn, with the calls by which it sends updates and requests. It belongs to the session's thread, except for
 * {@link #cancel} and {@link #steers}. Once it is cancelled, its waits throw {@link CancellationException}.
 */
final class DemoTurn {
    private static final int CHUNK_LENGTH = 32;
    private static final int CHUNK_MILLIS = 10;
    private static final int CHARACTERS_PER_TOKEN = 4;

    final DemoSession session;
    final DemoClient client;

    /** The {@code session/prompt} request; absent when a steer started the turn. */
    final Json request;

    /** Whether it had to wait for an earlier turn. */
    final boolean held;

    final Queue<DemoPrompt> steers = new ConcurrentLinkedQueue<>();

    /** Whether the user's message is in the conversation. */
    boolean accepted;

    private final CompletableFuture<Json> cancelled = new CompletableFuture<>();
    private final Set<String> unfinishedTools = new LinkedHashSet<>();
    private final StringBuilder message = new StringBuilder();
    private String messageKind = "";
    private String messageId = "";
    private long charactersIn;
    private long charactersOut;

    DemoTurn(DemoSession session, Json request, boolean held) {
        this.session = session;
        this.client = session.client;
        this.request = request;
        this.held = held;
    }

    static Json text(String text) {
        return Json.object("type", "text", "text", text);
    }

    void respond(DemoPrompt prompt) {
        charactersIn += prompt.text().length();
        checkCancelled();
        if (!prompt.attachments().isEmpty()) {
            say("Attached: " + String.join(", ", prompt.attachments()) + ".\n\n");
        }
        if (!DemoCommand.run(this, prompt.text())) {
            TurnKeyword.firstIn(prompt.text()).ifPresentOrElse(word -> word.play(this), () -> say(TurnKeyword.menu()));
        }
    }

    void respondToSteer(DemoPrompt steer) {
        say("Steered: " + steer.text() + "\n\n");
        if (TurnKeyword.firstIn(steer.text()).isPresent()) {
            respond(steer);
        }
    }

    void think(String text) {
        if (session.get(DemoOption.THINKING).isTrue()) {
            chunk("agent_thought", text);
            pause(4 * CHUNK_MILLIS);
        }
    }

    void say(String text) {
        chunk("agent_message", text);
    }

    /** Says it in pieces that ignore words and Markdown, as a model's do. */
    void stream(String text) {
        int[] points = text.codePoints().toArray();
        for (int start = 0; start < points.length; start += CHUNK_LENGTH) {
            say(new String(points, start, Math.min(CHUNK_LENGTH, points.length - start)));
            pause(CHUNK_MILLIS);
        }
    }

    private void chunk(String kind, String text) {
        if (!kind.equals(messageKind)) {
            endMessage();
            messageKind = kind;
            messageId = DemoSession.newId("message");
        }
        message.append(text);
        charactersOut += text.length();
        session.show(session.id, kind + "_chunk", Json.object("messageId", messageId, "content", text(text)));
    }

    /** History keeps whole messages, not chunks. */
    private void endMessage() {
        String kind = messageKind;
        Json whole = Json.object("messageId", messageId, "content", List.of(text(message.toString())));
        messageKind = "";
        message.setLength(0);
        if (!kind.isEmpty()) {
            session.save(session.id, kind, whole);
        }
    }

    /** Saves and sends an update for the session or a child of it. */
    void update(String sessionId, String kind, Json fields) {
        endMessage();
        session.save(sessionId, kind, fields);
        session.show(sessionId, kind, fields);
    }

    /** Announces a tool call and returns its id. */
    String startTool(Json fields) {
        String id = DemoSession.newId("tool");
        unfinishedTools.add(id);
        update(session.id, "tool_call", fields.with("toolCallId", id));
        return id;
    }

    void finishTool(String id, String status) {
        unfinishedTools.remove(id);
        update(session.id, "tool_call_update", Json.object("toolCallId", id, "status", status));
    }

    /** Ends the open message, and cancels the tool calls that did not finish. */
    void settle() {
        endMessage();
        List.copyOf(unfinishedTools).forEach(id -> finishTool(id, "cancelled"));
    }

    DemoClient.PendingRequest ask(String method, Json params) {
        return client.ask(session.id, method, params);
    }

    /** The whole reply, however long it takes. A cancel withdraws the request. */
    Json await(DemoClient.PendingRequest asked) {
        CompletableFuture.anyOf(asked.reply(), cancelled).join();
        if (!asked.reply().isDone()) {
            client.peer.notify(AcpMethods.CANCEL_REQUEST, Json.object("requestId", asked.id()));
        }
        checkCancelled();
        return asked.reply().join();
    }

    /** The whole reply to a request that waits for a person. */
    Json askUser(String method, Json params) {
        session.show(session.id, "state_update", Json.object("state", "requires_action"));
        Json reply = await(ask(method, params));
        session.show(session.id, "state_update", Json.object("state", "running"));
        return reply;
    }

    void pause(long millis) {
        long scaled = session.get(DemoOption.MODEL).string("").equals("leisurely") ? 4 * millis : millis;
        CompletableFuture<Json> over = cancelled.copy();
        over.completeOnTimeout(Json.ABSENT, scaled, TimeUnit.MILLISECONDS).join();
        checkCancelled();
    }

    void cancel() {
        cancelled.complete(Json.ABSENT);
    }

    boolean isCancelled() {
        return cancelled.isDone();
    }

    void checkCancelled() {
        if (isCancelled()) {
            throw new CancellationException();
        }
    }

    long tokens() {
        return tokens(charactersIn) + tokens(charactersOut);
    }

    private static long tokens(long characters) {
        return Math.ceilDiv(characters, CHARACTERS_PER_TOKEN);
    }

    Json usage() {
        return Json.object(
                "totalTokens", tokens(), "inputTokens", tokens(charactersIn), "outputTokens", tokens(charactersOut));
    }
}
