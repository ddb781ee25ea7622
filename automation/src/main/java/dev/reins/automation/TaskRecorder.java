package dev.reins.automation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.automation.audit.AuditEntry;
import dev.reins.automation.audit.Auditor;
import dev.reins.automation.report.ChangeJson;
import dev.reins.automation.report.ChangeText;
import dev.reins.automation.report.ModelJson;
import dev.reins.automation.report.SharedSnapshots;
import dev.reins.changes.Changes;
import dev.reins.changes.ChangesException;
import dev.reins.changes.FileTasks;
import dev.reins.changes.Ledger;
import dev.reins.changes.LedgerOptions;
import dev.reins.client.Recorder;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What one run did, from its records and its snapshots. The run's thread owns it; records come from the client's. */
final class TaskRecorder implements Recorder {
    private final Auditor auditor = new Auditor(Entry.Message::text);
    private final List<String> warnings = new ArrayList<>();
    private UnaryOperator<String> mask = text -> text;
    private @Nullable ArtifactFolder artifacts;
    private @Nullable Ledger ledger;
    private @Nullable SharedSnapshots shared;
    private @Nullable Changes changes;
    private @Nullable String patchFailure;

    @Override
    public Sink session(String sessionId, SessionSetup setup) {
        return this::read;
    }

    private synchronized void read(Traffic traffic) {
        auditor.read(traffic);
    }

    void createFolder(Path parent, String id) {
        try {
            artifacts = ArtifactFolder.in(parent, id);
        } catch (IOException e) {
            throw FileTasks.failure("make a folder for the task in " + parent, e);
        }
    }

    /** Takes the first snapshot. */
    void begin(Driver.Link link) {
        mask = link::mask;
        Path workspace = link.workspace();
        if (!Files.isDirectory(workspace)) {
            throw new IllegalArgumentException("The workspace " + workspace + " is not a folder.");
        }
        if (artifacts != null) {
            List<Path> ours = List.of(artifacts.excludedFrom(workspace));
            shared = link instanceof SharedSnapshots saved ? saved : null;
            LedgerOptions options = shared != null
                    ? shared.snapshotOptions()
                    : LedgerOptions.forPatch(ours, null, System.getenv(), Clock.systemUTC());
            Ledger opened = Ledger.open(artifacts.snapshots(), workspace, options);
            opened.beginTurn(1, (done, total) -> {});
            ledger = opened;
        }
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    /** After {@link #collect}; null if there is a patch. */
    @Nullable
    String patchFailure() {
        return patchFailure;
    }

    /** After {@link #collect}; null if the last snapshot failed. */
    @Nullable
    Changes changes() {
        return changes;
    }

    /** Takes the last snapshot, writes the artifacts, and gives the fields of the result that tell of them. */
    Map<String, Json> collect(@Nullable SessionState state) {
        Map<String, Json> fields = new LinkedHashMap<>();
        List.of("changes", "patch", "transcript").forEach(key -> fields.put(key, Json.NULL));
        if (artifacts != null) {
            addPatch(artifacts, fields);
            try {
                fields.put("transcript", artifacts.write("transcript.jsonl", out -> transcribe(state, null, out)));
                if (shared != null && changes != null) {
                    shared.keepSnapshots(artifacts.snapshots());
                }
                PrivateFiles.deleteTree(artifacts.snapshots());
            } catch (IOException e) {
                warn(TaskOutcome.message(FileTasks.failure("finish the files in " + artifacts.folder(), e)));
            }
        }
        fields.put("tool_events", masked(Json.of(state == null ? List.of() : toolEvents(state))));
        synchronized (this) {
            List<Json> audit = auditor.trail().stream().map(AuditEntry::toJson).toList();
            fields.put("audit", masked(Json.of(audit)));
        }
        fields.put("warnings", masked(Json.of(warnings)));
        return fields;
    }

    private void addPatch(ArtifactFolder files, Map<String, Json> fields) {
        try (Ledger taken = ledger) {
            ArtifactFolder.ArtifactContent patch = out -> {};
            if (taken != null) {
                changes = taken.endTurn();
                synchronized (this) {
                    auditor.read(changes, taken.workspace(1));
                }
                ChangeText.notCovered(changes.uncovered()).forEach(this::warn);
                fields.put("changes", ChangeJson.of(changes));
                patch = changes::writePatch;
            }
            fields.put("patch", files.write("changes.patch", patch));
        } catch (IOException e) {
            patchFailure = TaskOutcome.message(FileTasks.failure("write the patch", e));
        } catch (ChangesException e) {
            patchFailure = TaskOutcome.message(e);
        }
    }

    private void transcribe(@Nullable SessionState state, @Nullable String subagent, OutputStream out)
            throws IOException {
        if (state != null) {
            for (Entry entry : state.entries()) {
                out.write((masked(ModelJson.of(entry)).with("subagent", subagent) + "\n").getBytes(UTF_8));
            }
            for (Map.Entry<String, SessionState> inner : state.subagents().entrySet()) {
                transcribe(inner.getValue(), inner.getKey(), out);
            }
        }
    }

    private static List<Json> toolEvents(SessionState state) {
        List<Json> events = new ArrayList<>();
        for (Entry entry : state.entries()) {
            if (entry instanceof Entry.ToolCall call) {
                events.add(Json.object(
                        "id", call.id(),
                        "title", call.title(),
                        "kind", ModelJson.of(call.kind()),
                        "status", ModelJson.of(call.status()),
                        "locations", ModelJson.of(call.locations())));
            }
        }
        state.subagents().values().forEach(inner -> events.addAll(toolEvents(inner)));
        return events;
    }

    /** The value with each of its strings masked. */
    Json masked(Json value) {
        if (value.isObject()) {
            Map<String, Json> fields = new LinkedHashMap<>();
            value.fields().forEach((key, field) -> fields.put(key, masked(field)));
            return Json.of(fields);
        } else if (value.isArray()) {
            return Json.of(value.items().stream().map(this::masked).toList());
        }
        return value.isString() ? Json.of(mask.apply(value.string(""))) : value;
    }
}
