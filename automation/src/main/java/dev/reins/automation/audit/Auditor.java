package dev.reins.automation.audit;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.audit.AuditEntry.AuditEntryType;
import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.changes.RecordedTurn;
import dev.reins.client.Playback;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.Marks;
import dev.reins.client.conventions.ToolPaths;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Entry.Message.Role;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.ToolKind;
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

/** Makes a session's audit trail from its journal's records, and then its snapshots. One thread may use it at a time. */
public final class Auditor {
    private static final Set<String> SIDE_EFFECT_METHODS =
            Set.of(AcpMethods.WRITE_TEXT_FILE, AcpMethods.TERMINAL_CREATE);

    /** Where in the journal something first appeared. */
    private record JournalPosition(int order, Instant time, int turn) {}

    private record OrderedEntry(int order, AuditEntry act) {}

    private record SessionEntryKey(String sessionId, String entryId) {}

    private final List<Event.InSession> events = new ArrayList<>();
    private final Playback playback = new Playback(events::add);
    private final Map<SessionEntryKey, JournalPosition> entries = new HashMap<>();
    private final Map<Integer, TurnApprovals> approvals = new HashMap<>();
    private final Map<Integer, Instant> starts = new HashMap<>();
    private final Map<Integer, Integer> ends = new HashMap<>();
    private final Map<Integer, String> answers = new HashMap<>();
    private final List<OrderedEntry> trail = new ArrayList<>();
    /** By their ids, the agent's open requests that Reins write or run something, unless a decision has refused them. */
    private final Map<Json, Json> openRequests = new HashMap<>();

    private final Function<Entry.Message, String> typed;
    private int order;

    /** Takes the way to tell what the user gave from a prompt as it was sent. */
    public Auditor(Function<Entry.Message, String> typed) {
        this.typed = typed;
    }

    /** The acts in order, once all is read. A turn's changes follow its end. Call it once. */
    public List<AuditEntry> trail() {
        addEntries(playback.state(), "");
        Comparator<OrderedEntry> byTurn =
                Comparator.comparingInt(each -> each.act().turn());
        return trail.stream()
                .sorted(byTurn.thenComparingInt(OrderedEntry::order))
                .map(OrderedEntry::act)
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
        String type = record.json().get("type").string("");
        boolean skipsLostTurns = type.equals("last_turn");
        if (playback.turnNumber() != before && !skipsLostTurns) {
            starts.put(playback.turnNumber(), record.time());
        }
        for (Event.InSession event : events) {
            JournalPosition position =
                    new JournalPosition(order++, record.time(), skipsLostTurns ? before : playback.turnNumber());
            if (event instanceof Event.TurnEnded ended) {
                ends.put(position.turn(), position.order());
                answers.put(position.turn(), ended.result().text());
                add(position, AuditEntryType.END, ended.result().stopReason().value(), null);
            } else if (event instanceof Event.FromSubagent inner) {
                note(inner.event().sessionId(), inner.event(), position);
            } else {
                note("", event, position);
            }
        }
        events.clear();
        Json json = record.json();
        String method = json.get("method").string("");
        JournalPosition position = new JournalPosition(order++, record.time(), playback.turnNumber());
        if (record.source() == Traffic.Source.REINS && type.equals("decision")) {
            addDecision(position, json);
        } else if (record.source() == Traffic.Source.AGENT && SIDE_EFFECT_METHODS.contains(method)) {
            openRequests.put(json.get("id"), json.get("params"));
        } else if (record.source() == Traffic.Source.CLIENT && method.isEmpty()) {
            addFailure(position, openRequests.remove(json.get("id")), json.get("error"));
        }
    }

    /** A write outside the workspace, for one, fails before there is anything to decide. */
    private void addFailure(JournalPosition position, @Nullable Json params, Json error) {
        if (params != null && error.hasValue()) {
            String path = params.get("path").string();
            String action = path != null ? "Write " + path : "Run " + commandOf(params);
            add(position, AuditEntryType.ERROR, action, error.get("message").string());
        }
    }

    private void note(String subagent, Event.InSession event, JournalPosition position) {
        if (event instanceof Event.EntryChanged changed) {
            entries.putIfAbsent(new SessionEntryKey(subagent, changed.entry().id()), position);
        } else if (event instanceof Event.EntryChunk chunk) {
            entries.putIfAbsent(new SessionEntryKey(subagent, chunk.entryId()), position);
        }
    }

    private void addDecision(JournalPosition position, Json decision) {
        boolean permission = "permission".equals(decision.get("subject").string());
        boolean host = "host".equals(decision.get("subject").string());
        String command = decision.get("command").string("");
        String title = decision.get("title").string("");
        boolean edit = ToolKind.EDIT.value().equals(decision.get("kind").string());
        List<String> paths = decision.get("paths").items().stream()
                .map(path -> path.string(""))
                .toList();
        String text = withCommand(edit ? ToolPaths.titleWithoutExcerpt(title, paths) : title, command);
        if (!decision.get("granted").isTrue()) {
            openRequests.remove(decision.get("request_id"));
        }
        if (permission) {
            TurnApprovals given = approvals.computeIfAbsent(position.turn(), turn -> new TurnApprovals());
            given.add(decision);
        }
        String granted = decision.get("option_kind").string("").equals("allow_always") ? "granted always" : "granted";
        String yes = permission ? granted : host ? "allowed" : "answered";
        AuditEntryType type =
                permission ? AuditEntryType.PERMISSION : host ? AuditEntryType.HOST : AuditEntryType.QUESTION;
        String outcome = decision.get("granted").isTrue() ? yes : "refused";
        String by = decision.get("by").string();
        AuditEntry act =
                new AuditEntry(position.time(), position.turn(), type, text, outcome, by, reasonOf(decision), false);
        trail.add(new OrderedEntry(position.order(), act));
    }

    private static @Nullable String reasonOf(Json decision) {
        String window = decision.get("window").string();
        String reason = decision.get("reason").string();
        return window == null ? reason : Marks.where(window).strip() + (reason == null ? "" : ". " + reason);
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
            JournalPosition position = entries.get(new SessionEntryKey(subagent, entry.id()));
            if (position == null) {
                continue;
            }
            if (subagent.isEmpty() && entry instanceof Entry.Message message && message.role() == Role.USER) {
                add(position, AuditEntryType.PROMPT, typed.apply(message), null);
            } else if (entry instanceof Entry.ToolCall call) {
                String title = call.title().isBlank() ? requireNonNullElse(call.name(), "Tool") : call.title();
                String text = lead + withCommand(title, commandOf(call.input()));
                add(position, AuditEntryType.TOOL, text, call.status().value());
            } else if (entry instanceof Entry.Notice notice
                    && (notice.severity().equals("error") || notice.severity().equals("warning"))) {
                AuditEntryType type = notice.severity().equals("error") ? AuditEntryType.ERROR : AuditEntryType.WARNING;
                add(position, type, lead + notice.title(), notice.description());
            }
        }
        state.subagents().forEach((id, inner) -> addEntries(inner, id));
    }

    /** Takes what one turn did to the disk, after the turn's records. {@code workspace} is where it really was. */
    public void read(Changes changes, Path workspace) {
        RecordedTurn turn = changes.turns().getFirst();
        TurnApprovals given = approvals.getOrDefault(turn.number(), new TurnApprovals());
        JournalPosition position =
                new JournalPosition(ends.getOrDefault(turn.number(), order), turn.ended(), turn.number());
        // An earlier Reins gave the number of a turn that the journal had lost to the next one too.
        if (starts.getOrDefault(turn.number(), Instant.MIN).isAfter(turn.ended())) {
            String note = "The snapshots with this number are those of an earlier turn that was not saved.";
            add(position, AuditEntryType.NOTE, note, null);
            return;
        }
        for (FileChange file : Stream.concat(changes.files().stream(), changes.others().stream())
                .toList()) {
            String objection = given.flagReason(workspace, file);
            String outcome = ChangeText.describe(file);
            boolean flagged = objection != null;
            AuditEntry act = new AuditEntry(
                    turn.ended(), turn.number(), AuditEntryType.CHANGE, file.path(), outcome, null, objection, flagged);
            trail.add(new OrderedEntry(position.order(), act));
        }
        ChangeText.caveats(changes).forEach(caveat -> add(position, AuditEntryType.NOTE, caveat, null));
    }

    private void add(JournalPosition position, AuditEntryType type, String text, @Nullable String outcome) {
        trail.add(new OrderedEntry(
                position.order(), AuditEntry.of(position.time(), position.turn(), type, text, outcome)));
    }
}
