package dev.reins.cli;

import static dev.reins.cli.FormatOne.SHELL;
import static dev.reins.cli.FormatOne.V1;
import static dev.reins.cli.FormatOne.raiseVersion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.History;
import dev.reins.store.history.Journal;
import dev.reins.store.history.LastChoices;
import dev.reins.store.history.PromptHistory;
import dev.reins.store.history.SavedSession;
import dev.reins.store.settings.StorageLimits;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that a later Reins wrote gives a message that says so, and stays as it is. */
class LaterFormatTest {
    private static final String ADVICE = "Update Reins";

    private FormatOne old;

    @BeforeEach
    void copy(@TempDir Path folder) throws Exception {
        old = new FormatOne(folder);
    }

    @Test
    void settingsAreRefused() throws Exception {
        raiseVersion(old.home.resolve("config.json"));

        assertThatThrownBy(() -> old.workbench().settings()).hasMessageContaining(ADVICE);
    }

    @Test
    void aJournalIsNotResumed() throws Exception {
        Path journal = old.file(V1, "journal.jsonl");
        String text = raiseVersion(journal);

        Reins.Result run = old.reins.run("run", "--offline", "--session", V1, "--cwd", old.project, "hello");
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).contains(ADVICE);
        assertThat(journal).hasContent(text);
    }

    @Test
    void aSessionIsNeitherListedNorPruned() throws Exception {
        Path meta = old.file(SHELL, "meta.json");
        String text = raiseVersion(meta);
        History history = old.workbench().history();

        assertThat(history.prune(new StorageLimits(1L, null), false).deleted()).hasSize(4);
        assertThat(history.list()).map(SavedSession::id).containsExactly(V1);
        assertThat(old.warnings).isNotEmpty().allMatch(warning -> warning.contains(ADVICE));
        assertThat(meta).hasContent(text);
    }

    @Test
    void snapshotsAreNotAddedTo() throws Exception {
        Path steps = old.file(SHELL, "snapshots/steps.jsonl");
        String text = raiseVersion(steps);

        Reins.Result run =
                old.reins.run("run", "--offline", "--session", SHELL, "--cwd", old.project, "echo on | tee on");
        assertThat(run.out()).isEqualTo("on\n");
        assertThat(run.err()).contains(ADVICE);
        assertThat(steps).hasContent(text);
    }

    @Test
    void aQueueAndWhatTheChatRemembersAreNotWrittenOver() throws Exception {
        Path queue = old.file(V1, "queue.json");
        Path prompts = old.home.resolve("data/prompts.jsonl");
        Path choices = old.home.resolve("data/choices.json");
        Workbench workbench = old.workbench();
        List<ConfigOption> options = List.of(model("brisk"));
        LastChoices last = new LastChoices(workbench.environment());
        assertThat(last.load("demo", options)).isEqualTo(Map.of("model", "leisurely"));
        Map<Path, String> texts =
                Map.of(queue, raiseVersion(queue), prompts, raiseVersion(prompts), choices, raiseVersion(choices));

        SavedSession session = workbench.history().find(V1);
        try (Journal journal = workbench.history().reopen(session, session.header())) {
            assertThat(journal.queue().load()).isEmpty();
            journal.queue().save(List.of());
        }
        new PromptHistory(workbench.environment()).add("more");
        last.save("demo", options);

        assertThat(old.warnings).hasSize(4).allMatch(warning -> warning.contains(ADVICE));
        texts.forEach((file, text) -> assertThat(file).hasContent(text));
    }

    private static ConfigOption model(String value) {
        List<Choice> choices =
                List.of(new Choice("brisk", "Brisk", null, null), new Choice("leisurely", "Leisurely", null, null));
        return new ConfigOption.Select("model", "Model", null, ConfigOption.MODEL, value, choices);
    }
}
