package dev.reins.store.masking;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.SecretNames;
import dev.reins.client.json.Json;
import dev.reins.client.model.Status;
import dev.reins.client.model.Traffic;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells which records may overtake the end of a streamed text and still give the same session. It has to see every record, in
 * order. One thread owns it.
 */
final class RecordOrder {
    private static final int MAX_REMEMBERED = 10_000;

    /** These add no entry to the conversation. */
    private static final Set<String> STATUS_UPDATES = SecretNames.setOf("""
            usage_update session_info_update available_commands_update config_option_update current_mode_update""");

    /** What a record does to the texts that are being streamed. */
    enum OrderingEffect {
        /** It leaves the messages alone. It may still end the output of its own tool or terminal. */
        NONE,
        /** It goes on with a message that has an id, and so ends one that has none. */
        CONTINUES_MESSAGE,
        /** It may add an entry, after which a message would go on in a new one. */
        ADDS_ENTRY,
        /** A v2 session or a subagent has done its work, which says nothing of any other. */
        GOES_IDLE,
        /** It starts or ends a turn, or loses the agent. */
        ENDS_TURN
    }

    /**
     * A record and its effect.
     *
     * @param session empty if it concerns all
     * @param spared the other sessions that are in a turn of their own, and so are not its subagents
     */
    record OrderedRecord(Traffic traffic, OrderingEffect effect, String session, Set<String> spared) {
        /** Whether the rest of the chunk's text has to come before this record. With {@code first}, none of it has yet. */
        boolean ends(ChunkRecord waiting, boolean first) {
            Json update = ChunkRecord.paramsOf(traffic).get("update");
            String of = waiting.session();
            if (effect == OrderingEffect.ENDS_TURN) {
                return !spared.contains(of);
            } else if (!session.isEmpty() && !session.equals(of)) {
                return of.equals(ChunkRecord.idOf(update.get("sessionId")))
                        || of.equals(ChunkRecord.idOf(update.get("subagentSessionId")));
            } else if (effect == OrderingEffect.GOES_IDLE) {
                return true;
            } else if (waiting.isOutput()) {
                return endsOutput(update, waiting);
            }
            boolean interruptible = first || waiting.id().isEmpty();
            return effect == OrderingEffect.ADDS_ENTRY || (effect == OrderingEffect.CONTINUES_MESSAGE && interruptible);
        }

        private static boolean endsOutput(Json update, ChunkRecord waiting) {
            Json call = waiting.update().get("toolCallId");
            if (call.hasValue() && call.equals(update.get("toolCallId"))) {
                boolean finished = new Status(update.get("status").string("")).isFinal();
                boolean replaced =
                        waiting.kind().equals("tool") && !update.get("content").isAbsent();
                return finished || update.at("_meta", "terminal_exit").isObject() || (replaced && !isChunk(update));
            }
            boolean exited = update.get("exitStatus").isObject();
            boolean replaced = !update.get("output").isAbsent();
            return waiting.id().equals(ChunkRecord.idOf(update.get("terminalId"))) && (exited || replaced);
        }

        private static boolean isChunk(Json update) {
            return update.get("sessionUpdate").string("").endsWith("_chunk");
        }
    }

    /** The messages, tool calls and terminals that have an entry. */
    private final Set<String> entries = new HashSet<>();

    /** The client's open requests, by their ids. As text, since linking a record's hashCode costs 10 ms of start-up. */
    private final Map<String, Json> requests = new HashMap<>();

    private @Nullable ChunkRecord latest;

    void goOnFrom(RecordOrder other) {
        entries.addAll(other.entries);
        requests.putAll(other.requests);
    }

    /** Takes a chunk that goes out at once. It costs next to nothing while one message goes on. */
    void skip(ChunkRecord chunk) {
        ChunkRecord before = latest;
        String id = chunk.id();
        boolean goesOn =
                before != null && id.equals(before.id()) && chunk.kind().equals(before.kind());
        if (!id.isEmpty() && !goesOn) {
            var _ = next(chunk.traffic(), chunk);
        }
    }

    OrderedRecord next(Traffic traffic, @Nullable ChunkRecord chunk) {
        latest = chunk == null || chunk.isOutput() ? null : chunk;
        Json frame = traffic.json();
        String method = frame.get("method").string("");
        boolean reply = method.isEmpty() && traffic.source() == Traffic.Source.AGENT;
        Json request = reply ? requests.remove(ChunkRecord.idOf(frame.get("id"))) : null;
        String session = ChunkRecord.idOf((request != null ? request : ChunkRecord.paramsOf(traffic)).get("sessionId"));
        OrderingEffect effect = switch (traffic.source()) {
            case NOISE, STDERR -> OrderingEffect.NONE;
            case REINS -> ofEvent(frame, session, chunk);
            case CLIENT -> ofClient(frame, method, session);
            case AGENT -> reply ? ofReply(frame, request, session) : ofAgent(frame, method, session, chunk);
        };
        return new OrderedRecord(
                traffic, effect, session, effect == OrderingEffect.ENDS_TURN ? promptedBesides(session) : Set.of());
    }

    private OrderingEffect ofEvent(Json event, String session, @Nullable ChunkRecord chunk) {
        return switch (event.get("type").string("")) {
            case "update" -> ofUpdate(event.get("update"), session, chunk);
            case "application", "asked", "decision" -> OrderingEffect.NONE;
            case "detached", "failed", "exited", "room" -> OrderingEffect.ENDS_TURN;
            default -> OrderingEffect.ADDS_ENTRY;
        };
    }

    private OrderingEffect ofClient(Json frame, String method, String session) {
        boolean prompt = method.equals(AcpMethods.SESSION_PROMPT);
        if (!method.isEmpty() && frame.get("id").hasValue() && requests.size() < MAX_REMEMBERED) {
            requests.put(ChunkRecord.idOf(frame.get("id")), Json.object("sessionId", session, "prompt", prompt));
        }
        if (prompt) {
            entries.removeIf(entry -> entry.startsWith(session + "\n"));
        }
        return prompt ? OrderingEffect.ENDS_TURN : OrderingEffect.NONE;
    }

    /** The reply to a steer, for one, puts the user's words into the conversation. */
    private static OrderingEffect ofReply(Json frame, @Nullable Json request, String session) {
        boolean mayBePrompt = request == null || request.get("prompt").isTrue();
        if (frame.at("result", "stopReason").hasValue()
                || (mayBePrompt && frame.get("error").hasValue())) {
            return OrderingEffect.ENDS_TURN;
        }
        return request != null && session.isEmpty() ? OrderingEffect.NONE : OrderingEffect.ADDS_ENTRY;
    }

    private OrderingEffect ofAgent(Json frame, String method, String session, @Nullable ChunkRecord chunk) {
        if (method.equals(AcpMethods.SESSION_UPDATE)) {
            return ofUpdate(frame.get("params").get("update"), session, chunk);
        }
        boolean shown = method.startsWith("session/") || method.startsWith("elicitation/");
        return shown ? OrderingEffect.ADDS_ENTRY : OrderingEffect.NONE;
    }

    private OrderingEffect ofUpdate(Json update, String session, @Nullable ChunkRecord chunk) {
        String kind = update.get("sessionUpdate").string("");
        if (chunk != null && !chunk.isOutput()) {
            boolean begins = chunk.id().isEmpty() || isNew(chunk.stream());
            return begins ? OrderingEffect.ADDS_ENTRY : OrderingEffect.CONTINUES_MESSAGE;
        } else if (kind.startsWith("tool_call") || kind.startsWith("terminal_")) {
            boolean tool = kind.startsWith("tool_call");
            String id = ChunkRecord.idOf(update.get(tool ? "toolCallId" : "terminalId"));
            String subject = (tool ? "\ntool\n" : "\nterminal\n") + id;
            boolean newTerminal = chunk != null && isNew(chunk.stream());
            return isNew(session + subject) || newTerminal ? OrderingEffect.ADDS_ENTRY : OrderingEffect.NONE;
        } else if (kind.equals("state_update") && update.get("state").string("").equals("idle")) {
            return OrderingEffect.GOES_IDLE;
        }
        // Codex ends a turn that it began by itself in the _meta of one.
        boolean mayEndTurn =
                kind.equals("session_info_update") && update.get("_meta").hasValue();
        return STATUS_UPDATES.contains(kind) && !mayEndTurn ? OrderingEffect.NONE : OrderingEffect.ADDS_ENTRY;
    }

    /** Forgetting an entry only makes a later record count as adding one, which keeps the order. */
    private boolean isNew(String entry) {
        if (entries.size() >= MAX_REMEMBERED) {
            entries.clear();
        }
        return entries.add(entry);
    }

    private Set<String> promptedBesides(String session) {
        Set<String> others = new HashSet<>();
        for (Json request : requests.values()) {
            if (request.get("prompt").isTrue() && !session.isEmpty()) {
                others.add(request.get("sessionId").string(""));
            }
        }
        others.remove(session);
        return others;
    }
}
