package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The mode edits grants changes to the workspace's ordinary files, and no more. */
class EditsModeTest extends PipedClient {
    @TempDir
    Path outside;

    private int calls;

    private void start(Policy policy) {
        builder.permissions(policy);
        start(1);
    }

    private void assertGranted(boolean granted, String... requests) {
        for (String fields : requests) {
            outcome(askPermission("{toolCallId:'c" + ++calls + "', " + fields + "}"));
            Decision decision = events(Event.QuestionResolved.class).getLast().decision();
            assertThat(decision.granted()).as(fields).isEqualTo(granted);
        }
    }

    private static String edit(Object path) {
        return "kind:'edit', rawInput:{file_path:'" + path + "'}";
    }

    private static String[] edits(String paths) {
        return Stream.of(paths.split(" ")).map(EditsModeTest::edit).toArray(String[]::new);
    }

    private static String patch(String headers) {
        return "kind:'other', title:'apply_patch', rawInput:{input:'*** Begin Patch\\n" + headers
                + "\\n*** End Patch'}";
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(workspace.resolve(name).getParent());
        return Files.writeString(workspace.resolve(name), text);
    }

    @Test
    void readsEditsAndPatchesInsideAreGranted() {
        start(Policy.edits());
        assertGranted(true, edits("a new/b src/../c .gitignore .github/README.md " + workspace.resolve("d")));
        assertGranted(true, "kind:'read', rawInput:{path:'a'}", patch("*** Add File: a\\n+x\\n*** Delete File: b"));
    }

    @Test
    void whatMayReachOutsideIsNotGranted() throws IOException {
        Files.createSymbolicLink(workspace.resolve("out"), outside);
        Files.createSymbolicLink(workspace.resolve("dangling"), outside.resolve("new"));
        Files.createLink(workspace.resolve("hard"), Files.createFile(outside.resolve("shared")));
        start(Policy.edits());
        assertGranted(false, edits("../a out/a out/../a dangling hard ~/a . " + outside.resolve("a")));
        assertGranted(
                false,
                "kind:'edit', title:'Edit a'",
                "kind:'edit', rawInput:{path:'a', command:'rm b'}",
                "kind:'edit', locations:[{path:'a'}], rawInput:{path:'../a'}",
                "kind:'delete', rawInput:{path:'a'}",
                "kind:'other', rawInput:{path:'a'}",
                "kind:'execute', rawInput:{command:'touch a'}",
                patch("*** Update File: a\\n*** Move to: ../b"));
    }

    @Test
    void filesThatOtherProgramsRunAreNotGranted() throws IOException {
        write(".git/HEAD", "ref: refs/heads/main");
        write(".git/config", "[core]\n\thooksPath = \"tools/my hooks\"\n[include]\n\tpath = ../shared.cfg # ours\n");
        write("bare/HEAD", "ref: refs/heads/main");
        Files.createDirectory(workspace.resolve(".git/hooks"));
        Files.createSymbolicLink(workspace.resolve(".git/hooks/pre-push"), write("check.sh", ""));
        Files.createSymbolicLink(workspace.resolve(".envrc"), write("env.sh", ""));
        Files.createSymbolicLink(workspace.resolve("plain"), workspace.resolve(".git"));
        start(Policy.edits(workspace.resolve("own.json")));
        assertGranted(
                false,
                edits(".git/config .git/hooks/pre-commit .GIT/config lib/.git plain/config bare/config new/HEAD"));
        assertGranted(
                false,
                edits("shared.cfg check.sh env.sh own.json .claude/settings.json lib/.vscode/tasks.json .mcp.json"));
        assertGranted(
                false, edit("tools/my hooks/pre-commit"), patch("*** Add File: a\\n+x\\n*** Add File: .git/config"));
        assertGranted(true, edits("tools/build.sh src/config"));
    }

    @Test
    void servedWritesAreJudgedAlike() {
        start(Policy.edits());
        agent.result("fs/write_text_file", json("{path:'a', content:'new'}"));
        agent.call("fs/write_text_file", json("{path:'.git/config', content:'new'}"));
        assertThat(workspace.resolve("a")).hasContent("new");
        assertThat(workspace.resolve(".git")).doesNotExist();
    }

    @Test
    void rulesComeFirst() {
        start(Policy.edits(workspace.resolve("own.json"))
                .withRules(List.of(
                        Rule.path(Rule.Effect.DENY, "a"),
                        Rule.path(Rule.Effect.ASK, "b"),
                        Rule.path(Rule.Effect.ALLOW, ".envrc"))));
        assertGranted(false, edits("a b own.json"));
        assertGranted(true, edits("c .envrc"));
    }
}
