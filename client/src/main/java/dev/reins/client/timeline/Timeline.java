package dev.reins.client.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.dialect.AcpHandshake;
import dev.reins.client.dialect.Contents;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.dialect.Quirks;
import dev.reins.client.dialect.RpcRequest;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.LostOption;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Traffic;
import dev.reins.client.model.TurnResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One session and its subagents, as they follow from the session's records in wire order. */
public final class Timeline {
    /**
     * The end of a turn, in the session or in a subagent.
     *
     * @param error the agent's error object, or absent
     */
    public record TurnEnding(String sessionId, TurnResult result, Json error, boolean cancelRequested) {}

    private final SharedState shared = new SharedState();
    private final Conversation root = new Conversation(shared, null);
    private final Map<String, RpcRequest> calls = new HashMap<>();

    private final RoomTurns room = new RoomTurns(root, calls::containsKey);
    private final Elicitations elicitations = new Elicitations(root);
    private String agentName = "";
    /** Whether the latest handshake gave another name than the one before, as after a hand-over. */
    private boolean isOtherAgent;

    /** Tells of what happens from now on. Neither consumer may call back in. */
    public void reportTo(Consumer<Event.InSession> events, Consumer<TurnEnding> endings) {
        shared.events = events;
        shared.endings = endings;
    }

    public void accept(Traffic traffic) {
        Json json = traffic.json();
        String method = json.get("method").string();
        if (traffic.source() == Traffic.Source.REINS) {
            local(json);
        } else if (traffic.source() == Traffic.Source.CLIENT && method != null) {
            sent(json.get("id"), method, json.get("params"));
        } else if (traffic.source() == Traffic.Source.AGENT && method != null) {
            received(json.get("id"), method, json.get("params"));
        } else if (traffic.source() == Traffic.Source.AGENT) {
            answered(json.get("id"), json.get("result"), json.get("error"));
        } else if (traffic.source() == Traffic.Source.CLIENT) {
            elicitations.replied(json.get("id"), json.get("result"));
        }
    }

    private void sent(Json id, String method, Json params) {
        switch (method) {
            case AcpMethods.INITIALIZE -> reconnected();
            case AcpMethods.SESSION_NEW -> {
                if (isOtherAgent) {
                    root.options.earlier.forget();
                } else {
                    root.options.earlier.opening(options());
                }
                root.startOver();
            }
            case AcpMethods.SESSION_LOAD, AcpMethods.SESSION_RESUME -> {
                root.options.earlier.opening(options());
                root.name(params.get("sessionId").string(""));
                shared.replaying = true;
            }
            case AcpMethods.SESSION_FORK -> {
                root.options.earlier.opening(options());
                root.startOver();
                shared.replaying = true;
            }
            case AcpMethods.SESSION_PROMPT -> {
                root.options.earlier.prompted();
                if (!room.takes(key(id))) {
                    root.turns.begin(key(id));
                    root.messages.prompted(root.reader.list(params, "prompt", Contents::read), null);
                }
            }
            case AcpMethods.SESSION_STEERING -> {
                root.turns.steering();
                root.messages.steering();
            }
            case AcpMethods.SESSION_CANCEL -> conversation(params).turns.cancelling();
            default -> {}
        }
        if (id.hasValue()) {
            calls.put(key(id), new RpcRequest(method, params));
        }
    }

    private void reconnected() {
        calls.clear();
        room.disconnected();
        if (hasHistory()) {
            shared.reconnections++;
            root.messages.reconnected();
            root.tools.reconnected();
        }
    }

    private void received(Json id, String method, Json params) {
        Conversation conversation = conversation(params);
        if (method.equals(AcpMethods.SESSION_UPDATE)) {
            if (root.id().isEmpty()) {
                root.name(requireNonNullElse(FieldReader.SILENT.id(params, "sessionId"), ""));
            }
            room.count(1);
            conversation.apply(params.get("update"));
        } else if (method.equals(AcpMethods.REQUEST_PERMISSION)) {
            conversation.turns.showedActivity();
            conversation.tools.askedAbout(QuestionCodec.toolCallOf(params));
        } else if (method.equals(AcpMethods.ELICITATION_CREATE)) {
            elicitations.requested(id, params);
        }
    }

    private void answered(Json id, Json result, Json error) {
        RpcRequest call = calls.remove(key(id));
        if (call == null) {
            return;
        }
        Json params = call.params();
        switch (call.method()) {
            case AcpMethods.SESSION_PROMPT -> {
                room.settled(key(id));
                root.promptAnswered(key(id), result, error);
            }
            case AcpMethods.SESSION_NEW,
                    AcpMethods.SESSION_LOAD,
                    AcpMethods.SESSION_RESUME,
                    AcpMethods.SESSION_FORK -> {
                shared.replaying = false;
                if (!error.hasValue()) {
                    root.opened(result);
                }
            }
            default -> {
                if (!error.hasValue()) {
                    succeeded(call.method(), params, result);
                }
            }
        }
    }

    private void succeeded(String method, Json params, Json result) {
        switch (method) {
            case AcpMethods.INITIALIZE -> {
                AgentInfo agent = AcpHandshake.read(result);
                shared.v2 = agent.protocol() == 2;
                shared.quirks = Quirks.of(agent.name());
                isOtherAgent = !agent.name().equals(agentName);
                agentName = agent.name();
            }
            case AcpMethods.SESSION_STEERING -> {
                String outcome = result.get("outcome").string("");
                if (outcome.equals("startedNewTurn")) {
                    root.turns.steerBeganTurn();
                }
                if (outcome.equals("injected") || outcome.equals("startedNewTurn")) {
                    root.messages.steered(root.reader.list(params, "prompt", Contents::read));
                }
            }
            case AcpMethods.SET_CONFIG_OPTION -> root.options.wasSet(params, result);
            case AcpMethods.SET_MODE -> root.options.legacyWasSet(ConfigOption.MODE, params.get("modeId"));
            case AcpMethods.SET_MODEL -> root.options.legacyWasSet(ConfigOption.MODEL, params.get("modelId"));
            default -> {}
        }
    }

    private void local(Json event) {
        Conversation conversation = conversation(event);
        switch (event.get("type").string("")) {
            case LocalEvents.UPDATE -> conversation.apply(event.get("update"));
            case LocalEvents.ASKED -> root.turns.asked(event.get("question_id").string(""));
            case LocalEvents.DECISION -> {
                elicitations.decided(event);
                root.turns.decided(LocalEvents.readDecision(event));
            }
            case LocalEvents.FAILED -> answered(event.get("id"), Json.ABSENT, event.get("error"));
            case LocalEvents.REPLAYED -> room.count(event.get("updates").integer(0));
            case RoomEvents.TYPE -> {
                if (event.get("event").string("").equals(RoomEvents.REJOINED)) {
                    calls.clear();
                }
                room.apply(event);
            }
            case LocalEvents.DETACHED -> detached(event.get("failure").string());
            case LocalEvents.LAST_TURN -> {
                int last = (int) event.get("turn").integer(0);
                if (last > turnNumber()) {
                    detached("The end of this turn was not saved.");
                    root.turns.skipTo(last);
                }
            }
            default -> {}
        }
    }

    private void detached(@Nullable String failure) {
        shared.catchingUp = false;
        shared.replaying = false;
        elicitations.abandon();
        shared.subagents.values().forEach(subagent -> subagent.turns.cutOff(failure));
        root.turns.cutOff(failure);
    }

    /** Ids are whole numbers, however an agent spells them in its reply. */
    private static String key(Json id) {
        Long number = id.integer();
        return number != null ? number.toString() : id.string("");
    }

    private Conversation conversation(Json params) {
        return shared.subagents.isEmpty() ? root : conversation(FieldReader.SILENT.id(params, "sessionId"));
    }

    private Conversation conversation(@Nullable String sessionId) {
        return shared.subagents.getOrDefault(sessionId, root);
    }

    public SessionState state() {
        return root.state();
    }

    public Bookmark bookmark() {
        return room.bookmark();
    }

    public Activity activity() {
        return root.turns.activity();
    }

    /** The agent's id for the session; empty until it is known. */
    public String sessionId() {
        return root.id();
    }

    /** Whether the session or a subagent is in a turn. */
    public boolean isAtWork() {
        return inTurn() || shared.subagents.values().stream().anyMatch(subagent -> subagent.turns.isOpen());
    }

    public boolean hasHistory() {
        return root.entries.hasHistory();
    }

    public boolean hasSubagent(String sessionId) {
        return shared.subagents.containsKey(sessionId);
    }

    public List<String> subagentIds() {
        return shared.subagents.values().stream().map(Conversation::id).toList();
    }

    /** Counts the session's turns, to tell one from the next. */
    public int turnNumber() {
        return root.turns.number();
    }

    public boolean inTurn() {
        return root.turns.isOpen();
    }

    /** Whether this is the id of a subagent that is in a turn. */
    public boolean subagentAtWork(@Nullable String sessionId) {
        Conversation subagent = shared.subagents.get(sessionId);
        return subagent != null && subagent.turns.isOpen();
    }

    /** Whether the agent has shown that it took up the current turn. */
    public boolean turnUnderWay() {
        return root.turns.isUnderWay();
    }

    /** Whether the current turn has been asked to stop. */
    public boolean cancelling() {
        return root.turns.isCancelling();
    }

    /** Whether a turn that a steer began is still to come after the current one. */
    public boolean steeredTurnFollows() {
        return root.turns.anotherFollows();
    }

    public List<ConfigOption> options() {
        return root.options.list();
    }

    public List<LostOption> lostOptions() {
        return root.options.earlier.lost(options());
    }

    /** Whether an option stands for v1's modes or models, which have methods of their own. */
    public boolean isLegacy(ConfigOption option) {
        return root.options.isLegacy(option.id());
    }

    /** The tool call that a request for permission is about, as it is known now. */
    public Entry.@Nullable ToolCall toolCallOf(Json params) {
        Json call = QuestionCodec.toolCallOf(params);
        return conversation(params).tools.find(call.isObject() ? call : params.get("subject"));
    }

    /** The working directory that the agent reported for a subagent, if any. */
    public @Nullable String cwdOf(@Nullable String sessionId) {
        return conversation(sessionId).cwd();
    }

    /**
     * The id of the session or subagent in which an entry offers to be cancelled now, or null if it does not. A subagent
     * may use the same ids as its parent. Then the entry's content decides, and if that cannot, nothing is cancelled.
     */
    public @Nullable String whereCancellable(Entry entry) {
        List<Conversation> holders = new ArrayList<>(shared.subagents.values());
        holders.add(root);
        holders.removeIf(each -> each.entries.find(entry.id()) == null);
        if (holders.size() > 1) {
            holders.removeIf(each -> !entry.equals(each.entries.find(entry.id())));
        }
        Conversation holder = holders.size() == 1 ? holders.getFirst() : null;
        return holder != null && holder.entries.isCancellable(entry.id()) ? holder.id() : null;
    }

    /** The agent's own id for a tool call or a terminal. */
    public static String wireId(Entry entry) {
        return entry.id().substring(entry.id().indexOf(':') + 1);
    }
}
