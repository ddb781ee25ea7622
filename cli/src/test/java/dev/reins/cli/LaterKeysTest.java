package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Rule;
import dev.reins.client.model.Content;
import dev.reins.client.model.McpServer;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.worktrees.SetupFile;
import dev.reins.sessions.worktrees.WorktreePlaces;
import dev.reins.store.history.History;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.PromptParts;
import dev.reins.store.history.ReviewComment;
import dev.reins.store.history.SavedDrafts;
import dev.reins.store.history.SavedSession;
import dev.reins.store.home.Folders;
import dev.reins.store.outcome.WorkFailure;
import dev.reins.store.settings.SandboxSettings;
import dev.reins.store.settings.SavedRule;
import dev.reins.store.settings.WorktreeSettings;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The keys that format 1 gained later keep their meaning. When this fails, change the code and never the stored files. */
class LaterKeysTest {
    private FormatOne old;

    @BeforeEach
    void copy(@TempDir Path folder) throws Exception {
        old = new FormatOne(folder);
    }

    private static void replace(Path file) throws Exception {
        Path stored = Path.of(LaterKeysTest.class
                .getResource("format-1-later-keys/" + file.getFileName())
                .toURI());
        Files.copy(stored, file, StandardCopyOption.REPLACE_EXISTING);
    }

    @Test
    void theRulesAndServersOfTheSettingsHold() throws Exception {
        replace(old.home.resolve("config.json"));
        Workbench workbench = old.workbench("");

        assertThat(workbench.settings().permissions().rules())
                .containsExactlyInAnyOrder(
                        new SavedRule(Rule.command(Rule.Effect.ALLOW, "npm test *"), "~/code/shop"),
                        SavedRule.everywhere(Rule.command(Rule.Effect.DENY, "git push:*")));
        assertThat(workbench.settings().mcpServers())
                .map(server -> server.resolve(workbench.secrets(), old.project))
                .containsExactlyInAnyOrder(
                        new McpServer.Stdio("notes", "/opt/notes", List.of(old.project.toString()), Map.of()),
                        new McpServer.Stdio("clock", "/opt/clock", List.of(), Map.of("TEAM", "green")),
                        new McpServer.Http("wiki", URI.create("https://wiki.test/mcp"), Map.of()));
        assertThat(old.warnings).isEmpty();
    }

    @Test
    void theSetUpOfTheSettingsHolds() throws Exception {
        replace(old.home.resolve("worktree-config.json"));
        Files.move(
                old.home.resolve("worktree-config.json"),
                old.home.resolve("config.json"),
                StandardCopyOption.REPLACE_EXISTING);

        assertThat(old.workbench("").settings().worktrees())
                .isEqualTo(new WorktreeSettings(
                        "make deps",
                        Duration.ofMinutes(1),
                        List.of(new WorktreeSettings.ProjectSetup(
                                Path.of("/code/shop"), "npm ci", Duration.ofMinutes(2)))));
        assertThat(old.warnings).isEmpty();
    }

    @Test
    void aWorktreeKeepsItsPortsItsMergesAndItsAcceptedSetUp(@TempDir Path scratch) throws Exception {
        Path root = scratch.toRealPath();
        Path work = ShellAgent.repository(root);
        String start = ShellAgent.shell(work, """
                git worktree add -q -b fix ../home/data/worktrees/0a1b2c3d
                echo first >kept.txt; echo second >../home/data/worktrees/0a1b2c3d/kept.txt; git rev-parse HEAD
                """).strip();
        Path stored = Path.of(
                LaterKeysTest.class.getResource("format-1-later-keys/worktrees").toURI());
        try (Stream<Path> files = Files.walk(stored)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = root.resolve("home/data")
                        .resolve(stored.relativize(file).toString());
                Files.createDirectories(copy.getParent());
                Files.writeString(
                        copy,
                        Files.readString(file)
                                .replace("@ROOT@", root.toString())
                                .replace("@START@", start)
                                // It was ready before this test's edits, whatever the clock says.
                                .replaceFirst("(?<=ready_at_ns\":\")\\d+", "1"));
            }
        }
        Reins reins = new Reins(root);
        Folders folders = Folders.of(Map.of("REINS_HOME", root.resolve("home").toString()), root);

        ShellAgent.shell(root, """
                echo node_modules >>work/.git/info/exclude; cd home/data/worktrees/0a1b2c3d
                mkdir node_modules; echo fixed >node_modules/patched.js
                """);

        assertThat(reins.run("worktree", "merge", "fix", "--ignored").exit()).isZero();
        assertThat(work.resolve("node_modules/patched.js")).hasContent("fixed");
        assertThat(work.resolve("kept.txt")).hasContent("second");
        assertThat(reins.run("worktree").out()).contains("0a1b2c3d", "24680");
        assertThat(new WorktreePlaces(folders).projectFolder(folders.worktrees() + "/4e5f6a7b/sub"))
                .isEqualTo(work + "/sub");
        assertThat(new SetupFile(work, "npm ci\n").isAccepted(folders)).isTrue();
    }

    @Test
    void aSessionKeepsItsNameItsModeItsFailureAndItsDraft() throws Exception {
        for (String file : List.of("meta.json", "drafts/4242-1798884000.json")) {
            Files.createDirectories(old.file(FormatOne.V1, file).getParent());
            Path stored = Path.of(LaterKeysTest.class
                    .getResource("format-1-later-keys/background/" + file)
                    .toURI());
            Files.copy(stored, old.file(FormatOne.V1, file), StandardCopyOption.REPLACE_EXISTING);
        }
        Workbench workbench = old.workbench();

        assertThat(workbench.history().find("login").id()).isEqualTo(FormatOne.V1);
        assertThat(workbench.history().workNotes(FormatOne.V1).approval()).isEqualTo("reads");
        assertThat(workbench.history().workNotes(FormatOne.V1).failure(2))
                .isEqualTo(new WorkFailure(4, "Timed out after 5 s."));
        var draft = new SavedDrafts(workbench.environment()).adopt(FormatOne.V1, old.project);
        assertThat(draft.text()).isEqualTo("half a thought");
        assertThat(draft.attachments()).map(PromptParts::addressOf).containsExactly("https://example.test/spec");
    }

    @Test
    void theSandboxOfTheSettingsAndOfAJournalHolds() throws Exception {
        Path stored = Path.of(
                LaterKeysTest.class.getResource("format-1-later-keys/sandbox").toURI());
        Files.copy(stored.resolve("config.json"), old.home.resolve("config.json"), StandardCopyOption.REPLACE_EXISTING);
        Path journal = old.file("70ba3758100351bf", "journal.jsonl");
        Files.createDirectories(journal.getParent());
        Files.copy(stored.resolve("journal.jsonl"), journal);
        Workbench workbench = old.workbench("");
        assertThat(workbench.settings().sandbox())
                .isEqualTo(new SandboxSettings(
                        true,
                        List.of(Path.of("/opt/tools")),
                        List.of(Path.of(".vscode")),
                        List.of("*.example.test", "localhost:5432"),
                        List.of("NPM_TOKEN"),
                        List.of(5173)));
        assertThat(workbench.settings().approve()).isEqualTo("auto");
        assertThat(workbench.history().find("70ba3758100351bf").header().sandboxed())
                .isTrue();
        assertThat(old.reins.run("activity", "--session", "70ba3758100351bf").out())
                .contains("blocked.test", "refused");
        assertThat(old.warnings).isEmpty();
    }

    @Test
    void aSummaryFromBeforeUsageWasCountedGainsIt() {
        assertThat(old.workbench().history().find(FormatOne.V1).usage().tokens().total())
                .isPositive();
    }

    @Test
    void aSessionKeepsTheNewNamesOfItsAgentAndTemplate() throws Exception {
        replace(old.file(FormatOne.V1, "meta.json"));
        JournalHeader header = old.workbench().history().find(FormatOne.V1).header();

        assertThat(header.agent().id()).isEqualTo("daily");
        assertThat(header.template()).isEqualTo(new JournalHeader.TemplateUsed("review", 3, "5a3c9e11"));
    }

    @Test
    void aRewoundSessionKeepsItsOriginItsCommentsAndAQueuedOutput() throws Exception {
        String id = "2d7965bfb4fd5321";
        for (String file : List.of("journal.jsonl", "review.json", "queue.json")) {
            Files.createDirectories(old.file(id, file).getParent());
            Files.copy(
                    Path.of(LaterKeysTest.class
                            .getResource("format-1-later-keys/review/" + file)
                            .toURI()),
                    old.file(id, file));
        }
        History history = old.workbench().history();
        SavedSession session = history.find(id);

        assertThat(session.copyLabel()).isEqualTo("655a121c rewound to turn 2");
        assertThat(history.reviewNotes(session).comments())
                .containsExactly(new ReviewComment(
                        "e137b83b48dda361", "app.txt", 2, List.of(" two"), "Spell it in French", null, true));
        history.queue(session).save(history.queue(session).load());
        assertThat(history.queue(session).load().getFirst().prompt().content().getLast())
                .isEqualTo(new Content.TextResource("command-output:make", "$ make\nNo rule", "text/plain"));
    }
}
