package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Changes or drops what the agent shows, before a session takes it in: messages, thoughts, tool calls, terminals, plans,
 * notices, compactions and updates of unknown kinds, also those of subagents and of replayed history. Updates that keep the
 * session's own state, such as its activity, options and title, are not intercepted.
 *
 * <p>The session's state, events, results and records all have what the last interceptor returned, so a {@link Playback}
 * needs no interceptor. {@link Recorder#connection} and {@code Event.Frame} have the wire as it was. A request for
 * permission is no output: it is judged and asked with its tool call as the agent sent it.
 */
@FunctionalInterface
public interface OutputInterceptor {
    /**
     * Sees one update. Calls come one at a time and in wire order, and each interceptor gets what the one before it returned.
     * It may block, which holds up the agent's further frames until a cancel or a close ends the connection. It may call the
     * client, but cannot wait for the agent: a blocking call that would do so throws {@link IllegalStateException}.
     *
     * <p>If it throws, or returns what is no such update, that is logged and the update is dropped.
     *
     * @param sessionId the agent's id for the session or the subagent
     * @param update the {@code update} of an ACP {@code session/update}, whose kind is under {@code sessionUpdate}
     * @return the update to use in its place, or null to drop it
     */
    @Nullable
    Json intercept(String sessionId, Json update) throws Exception;

    /** Changes the text of the agent's messages and thoughts, piece by piece as it arrives. A word may span two pieces. */
    static OutputInterceptor ofText(UnaryOperator<String> change) {
        requireNonNull(change);
        return (sessionId, update) -> switch (update.get("sessionUpdate").string("")) {
            case "agent_message_chunk", "agent_thought_chunk", "agent_message", "agent_thought" ->
                update.with("content", changed(update.get("content"), change));
            default -> update;
        };
    }

    private static Json changed(Json content, UnaryOperator<String> change) {
        if (content.isArray()) {
            List<Json> pieces = content.items();
            return Json.of(pieces.stream().map(piece -> changed(piece, change)).toList());
        }
        String text = (content.isString() ? content : content.get("text")).string();
        if (text == null) {
            return content;
        }
        Json next = Json.of(requireNonNull(change.apply(text), "the text became null"));
        return content.isString() ? next : content.with("text", next);
    }
}
