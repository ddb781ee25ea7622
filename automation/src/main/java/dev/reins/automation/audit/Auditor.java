package dev.reins.automation.audit;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.ChangeWords;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.changes.Ledger;
import dev.reins.changes.Turn;
import dev.reins.client.Playback;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Traffic;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a session's trail from its records, and then its snapshots. One thread may use it at a time. */
public final class Auditor {
    private static final Set<String> DEEDS = Set.of(AcpMethods.WRITE_TEXT_FILE, AcpMethods.TERMINAL_CREATE);

    /** Where in the journal something first appeared. */
    private record Place(int order, Instant time, int turn) {}

    private record Placed(int order, Act act) {}

    private record Key(String sessionId, String entryId) {}

    private final List<Event.InSession> events = new ArrayList<>();
    private final Playback playback = new Playback(events::add);
    private final Map<Key, Place> entries = new HashMap<>();
    private final Map<Integer, Approvals> approvals = new HashMap<>();
    private final Map<Integer, Instant> starts = new HashMap<>();
    private final Map<Integer, Integer> ends = new HashMap<>();
    private final Map<Integer, String> answers = new HashMap<>();
    private final List<Placed> acts = new ArrayList<>();
    /** By their ids, the agent's open requests that Reins write or run something, unless a decision has refused them. */
    private final Map<Json, Json> deeds = new HashMap<>();

    private final Function<Entry.Message, String> typed;
    private int order;

    /** Takes the way to tell what the user gave from a prompt as it was sent. */
    public Auditor(Function<Entry.Message, String> typed) {
        this.typed = typed;
    }

    /** The acts in order, once all is read. A turn's changes follow its end. Call it once. */
    public List<Act> acts() {
        addEntries(playback.state(), "");
        return acts.stream()
                .sorted(Comparator.comparingInt((Placed each) -> each.act().turn())
                        .thenComparingInt(Placed::order))
                .map(Placed::act)
                .toList();
    }

    /** What the agent said in a turn that has ended; else empty. */
    public String answer(int turn) {
        return answers.getOrDefault(turn, "");
    }

    /** Takes the next record. */
    public void read(Traffic record) {
        int before = playback.turnNumber();
        playback.add(record);
        boolean skipsLostTurns = "last_turn".equals(record.json().get("type").string());
        if (playback.turnNumber() != before && !skipsLostTurns) {
            starts.put(playback.turnNumber(), record.time());
        }
        for (Event.InSession event : events) {
            Place place = new Place(order++, record.time(), skipsLostTurns ? before : playback.turnNumber());
            if (event instanceof Event.TurnEnded ended) {
                ends.put(place.turn(), place.order());
                answers.put(place.turn(), ended.result().text());
                add(place, Act.Type.END, ended.result().stopReason().value(), null);
            } else if (event instanceof Event.FromSubagent inner) {
                note(inner.event().sessionId(), inner.event(), place);
            } else {
                note("", event, place);
            }
        }
        events.clear();
        Json json = record.json();
        String method = json.get("method").string("");
        Place place = new Place(order++, record.time(), playback.turnNumber());
        if (record.source() == Traffic.Source.REINS
                && "decision".equals(json.get("type").string())) {
            addDecision(place, json);
        } else if (record.source() == Traffic.Source.AGENT && DEEDS.contains(method)) {
            deeds.put(json.get("id"), json.get("params"));
        } else if (record.source() == Traffic.Source.CLIENT && method.isEmpty()) {
            addFailure(place, deeds.remove(json.get("id")), json.get("error"));
        }
    }

    /** A write outside the workspace, for one, fails before there is anything to decide. */
    private void addFailure(Place place, @Nullable Json deed, Json error) {
        if (deed != null && error.hasValue()) {
            String path = deed.get("path").string();
            add(
                    place,
                    Act.Type.ERROR,
                    path != null ? "Write " + path : "Run " + commandOf(deed),
                    error.get("message").string());
        }
    }

    private void note(String subagent, Event.InSession event, Place place) {
        if (event instanceof Event.EntryChanged changed) {
            entries.putIfAbsent(new Key(subagent, changed.entry().id()), place);
        } else if (event instanceof Event.EntryChunk chunk) {
            entries.putIfAbsent(new Key(subagent, chunk.entryId()), place);
        }
    }

    private void addDecision(Place place, Json decision) {
        boolean permission = "permission".equals(decision.get("subject").string());
        String title = decision.get("title").string("");
        String command = decision.get("command").string("");
        if (!decision.get("granted").isTrue()) {
            deeds.remove(decision.get("request_id"));
        }
        if (permission) {
            approvals.computeIfAbsent(place.turn(), turn -> new Approvals()).add(decision);
        }
        String yes = !permission
                ? "answered"
                : "allow_always".equals(decision.get("option_kind").string()) ? "granted always" : "granted";
        acts.add(new Placed(
                place.order(),
                new Act(
                        place.time(),
                        place.turn(),
                        permission ? Act.Type.PERMISSION : Act.Type.QUESTION,
                        withCommand(title, command),
                        decision.get("granted").isTrue() ? yes : "refused",
                        decision.get("by").string(),
                        decision.get("reason").string(),
                        false)));
    }

    /** Agents give a command as a line or as words. */
    private static String commandOf(Json input) {
        Json command = input.get("command").hasValue() ? input.get("command") : input.get("cmd");
        return command.hasValue()
                ? Stream.of(List.of(command), command.items(), input.get("args").items())
                        .flatMap(List::stream)
                        .filter(Json::isString)
                        .map(Json::string)
                        .collect(Collectors.joining(" "))
                : "";
    }

    /** A title is the agent's own account of a command. */
    private static String withCommand(String title, String command) {
        return title.contains(command) ? title : title + " ($ " + command + ")";
    }

    /** {@code subagent} is empty for the session itself. */
    private void addEntries(SessionState state, String subagent) {
        String lead = subagent.isEmpty() ? "" : "Subagent: ";
        for (Entry entry : state.entries()) {
            Place place = entries.get(new Key(subagent, entry.id()));
            if (place == null) {
                continue;
            }
            if (entry instanceof Entry.Message message
                    && message.role() == Entry.Message.Role.USER
                    && subagent.isEmpty()) {
                add(place, Act.Type.PROMPT, typed.apply(message), null);
            } else if (entry instanceof Entry.ToolCall call) {
                String title = call.title().isBlank() ? requireNonNullElse(call.name(), "Tool") : call.title();
                add(
                        place,
                        Act.Type.TOOL,
                        lead + withCommand(title, commandOf(call.input())),
                        call.status().value());
            } else if (entry instanceof Entry.Notice notice
                    && (notice.severity().equals("error") || notice.severity().equals("warning"))) {
                add(
                        place,
                        notice.severity().equals("error") ? Act.Type.ERROR : Act.Type.WARNING,
                        lead + notice.title(),
                        notice.description());
            }
        }
        state.subagents().forEach((id, inner) -> addEntries(inner, id));
    }

    /** Takes what a turn did to the disk, after the turn's records. */
    public void read(Ledger ledger, Turn turn) {
        Changes changes = ledger.changes(turn.number());
        Path workspace = ledger.workspace(turn.number());
        Approvals given = approvals.getOrDefault(turn.number(), new Approvals());
        Place place = new Place(ends.getOrDefault(turn.number(), order), turn.ended(), turn.number());
        // An earlier Reins gave the number of a turn that the journal had lost to the next one too.
        if (starts.getOrDefault(turn.number(), Instant.MIN).isAfter(turn.began().plusSeconds(1))) {
            add(
                    place,
                    Act.Type.NOTE,
                    "The snapshots with this number are those of an earlier turn that was not saved.",
                    null);
            return;
        }
        for (FileChange file : changes.files()) {
            String objection = given.objection(workspace, file);
            acts.add(new Placed(
                    place.order(),
                    new Act(
                            place.time(),
                            place.turn(),
                            Act.Type.CHANGE,
                            file.path(),
                            ChangeWords.describe(file),
                            null,
                            objection,
                            objection != null)));
        }
        ChangeWords.caveats(changes).forEach(caveat -> add(place, Act.Type.NOTE, caveat, null));
    }

    private void add(Place place, Act.Type type, String text, @Nullable String outcome) {
        acts.add(new Placed(place.order(), Act.of(place.time(), place.turn(), type, text, outcome)));
    }
}
