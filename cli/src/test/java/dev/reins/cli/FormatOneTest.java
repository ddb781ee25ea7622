package dev.reins.cli;

import static dev.reins.cli.FormatOne.FORK;
import static dev.reins.cli.FormatOne.ROOM_GUEST;
import static dev.reins.cli.FormatOne.ROOM_HOST;
import static dev.reins.cli.FormatOne.SHELL;
import static dev.reins.cli.FormatOne.V1;
import static dev.reins.cli.FormatOne.V2_TORN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.automation.audit.AuditEntry;
import dev.reins.client.json.Json;
import dev.reins.present.export.Export;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.undo.Audit;
import dev.reins.store.history.History;
import dev.reins.store.history.Journal;
import dev.reins.store.history.PromptHistory;
import dev.reins.store.history.SavedSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What was stored in format 1 opens in every later Reins. When this fails, change the code and never the stored files. */
class FormatOneTest {
    private FormatOne old;

    @BeforeEach
    void copy(@TempDir Path folder) throws Exception {
        old = new FormatOne(folder);
    }

    /** The value without the keys that the model lacks, since a later Reins may add any. */
    private static Json cutTo(Json model, Json value) {
        if (model.isArray() && model.items().size() == value.items().size()) {
            List<Json> items = new ArrayList<>();
            value.items().forEach(item -> items.add(cutTo(model.items().get(items.size()), item)));
            return value.isArray() ? Json.of(items) : value;
        }
        Json cut = model.isObject() && value.isObject() ? Json.object() : value;
        for (Map.Entry<String, Json> field : model.fields().entrySet()) {
            cut = cut.with(field.getKey(), cutTo(field.getValue(), value.get(field.getKey())));
        }
        return cut;
    }

    private static void assertHolds(List<Json> actual, List<Json> expected) {
        assertThat(cutTo(Json.of(expected), Json.of(actual)).items()).containsExactlyElementsOf(expected);
    }

    private List<Json> export(String id) {
        History history = old.workbench().history();
        SavedSession session = history.find(id);
        return FormatOne.lines(
                Export.JSONL.of(session, history.read(session).playback().state()));
    }

    @Test
    void theStoredFilesAreNeverEdited() throws Exception {
        assertThat(FormatOne.checksum())
                .as("Users have files like these, so they stay as they are. A new format gets a folder of its own")
                .isEqualTo("e0abceaff689696acf8cfd08175fe991c591492c099395323b7788ced4355f0a");
    }

    @Test
    void everySessionIsListed() throws Exception {
        Reins.Result listing = old.reins.run("sessions", "--offline", "--all", "--json");

        assertHolds(listing.json().items(), FormatOne.expected("sessions"));
        assertThat(listing.err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {V1, V2_TORN, FORK, SHELL, ROOM_HOST, ROOM_GUEST})
    void aSessionIsExportedAndAuditedWhole(String id) throws Exception {
        assertHolds(export(id), FormatOne.expected(id + ".export"));
        assertThat(old.warnings)
                .hasSize(id.equals(V2_TORN) ? 1 : 0)
                .allMatch(text -> text.contains("One damaged line"));

        Workbench workbench = old.workbench();
        List<AuditEntry> acts = Audit.of(workbench, workbench.history().find(id), null);
        assertHolds(acts.stream().map(AuditEntry::toJson).toList(), FormatOne.expected(id + ".activity"));
    }

    @ParameterizedTest
    @ValueSource(strings = {V1, V2_TORN, FORK, ROOM_HOST})
    void aSessionGoesOnBehindAllThatItHeld(String id) throws Exception {
        Reins.Result run =
                old.reins.run("run", "--offline", "--session", id, "--cwd", old.project, "/echo years later");

        assertThat(run.out().strip()).as(run.err()).isEqualTo("years later");
        assertThat(run.err()).doesNotContain("template");
        List<Json> before = FormatOne.expected(id + ".export");
        List<Json> after = export(id);
        assertHolds(after.subList(1, before.size()), before.subList(1, before.size()));
        assertThat(after.subList(before.size(), after.size()))
                .filteredOn(entry -> entry.get("role").hasValue())
                .map(entry ->
                        entry.get("content").items().getFirst().get("text").string())
                .containsExactly("/echo years later", "years later");
    }

    @Test
    void theQueueAndThePromptsAreRecalled() {
        Workbench workbench = old.workbench();
        SavedSession session = workbench.history().find(V1);

        try (Journal journal = workbench.history().reopen(session, session.header())) {
            assertThat(journal.queue().load())
                    .map(saved -> saved.prompt().text())
                    .containsExactly("/echo first in line", "hello later");
        }
        assertThat(new PromptHistory(workbench.environment()).load())
                .containsExactly("/model leisurely", "slow", "/echo first in line", "hello later", "/quit");
    }

    @Test
    void aTurnIsRedoneAndUndoneInAWorkspaceThatHasMoved() throws Exception {
        Reins.Result redo = old.reins.run("redo", "--offline", "--session", SHELL, "--cwd", old.project);
        Reins.Result undo = old.reins.run("undo", "--offline", "--session", SHELL, "--cwd", old.project, "--turn", 1);

        assertThat(List.of(redo.exit(), undo.exit()))
                .as(redo.err() + undo.err())
                .containsOnly(0);
        assertThat(old.project.resolve("data.bin")).hasBinaryContent(new byte[] {0, 1});
        assertThat(old.project.resolve("notes.txt")).content().isEqualTo("one\ntwo\n");
        assertThat(old.project.resolve("gone.txt")).content().isEqualTo("gone\n");
        assertThat(old.project.resolve("src/old.txt")).content().isEqualTo("old\n");
        assertThat(old.project.resolve("src/new.txt")).doesNotExist();
    }
}
