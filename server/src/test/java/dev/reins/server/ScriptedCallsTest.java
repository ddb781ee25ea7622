package dev.reins.server;

import static dev.reins.server.PageWindow.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The page's calls that need an agent which changes files, has work to stop, or wants a sign-in. */
class ScriptedCallsTest {
    private static final String KEY = "sk-madeup-9f8e7d6c5b4a";

    /** A sign-in with a key starts a process anew, so this agent is one. It notes each request, and its key. */
    private static final String KEYED_AGENT = """
            hello='{"protocolVersion":1,"agentCapabilities":{"auth":{"logout":{}},"sessionCapabilities":{"resume":{}}},'
            hello=$hello'"authMethods":[{"type":"env_var","id":"key","name":"Key","vars":[{"name":"SHOP_KEY"}]}]}'
            while read -r line; do
              printf '%s %s\\n' "$line" "$SHOP_KEY" >> "$0"
              case $line in
                *'"initialize"'*) result=$hello ;;
                *) result='{"sessionId":"s"}' ;;
              esac
              id=${line#*'"id":'}
              printf '{"jsonrpc":"2.0","id":%s,"result":%s}\\n' "${id%%,*}" "$result"
            done""";

    private HubFixture fixture;
    private PageWindow owner;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);

        fixture.env.put("PATH", System.getenv("PATH"));
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    private String start(boolean worktree, Script... scripts) {
        fixture.serve(scripts);
        owner = fixture.window();
        return owner.start("agent", "--", "cwd", fixture.workspace.toString(), "worktree", worktree);
    }

    private void git(String... args) throws Exception {
        ProcessBuilder git = new ProcessBuilder(
                "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false");
        git.command().addAll(List.of(args));
        assertThat(git.directory(fixture.workspace.toFile()).start().waitFor()).isZero();
    }

    private String afterWritingANote(boolean worktree) throws Exception {
        git("init", "-q");
        git("commit", "-q", "--allow-empty", "-m", "Start");
        String session = start(worktree, agent -> {
            agent.open();
            agent.update("tool_call", Json.object("toolCallId", "t1", "title", "Shell", "kind", "execute"));
            Files.writeString(Path.of(agent.cwd(), "note.txt"), "Noted\n");
            agent.end();
            agent.linger();
        });
        owner.turn(session, "Write");
        owner.session(shown -> shown.at("progress", "changed").isObject());
        return session;
    }

    @Test
    void aGuestSeesTheNameOfAnIgnoredFileAndNotItsContent() throws Exception {
        git("init", "-q");
        Path secret = Files.writeString(fixture.workspace.resolve(".env"), "KEY=madeup1\n");
        Files.writeString(fixture.workspace.resolve(".gitignore"), ".env\n");
        Json diff = Json.object(
                "type", "diff", "path", secret.toString(), "oldText", "KEY=madeup1\n", "newText", "KEY=madeup2\n");
        Json call = Json.object(
                        "toolCallId",
                        "t1",
                        "title",
                        ".env: madeup1 => madeup2",
                        "kind",
                        "edit",
                        "content",
                        Json.array(diff))
                .with("locations", Json.array(Json.object("path", secret.toString())));
        String session = start(false, agent -> {
            agent.open();
            agent.update("tool_call", call);
            Files.writeString(secret, "KEY=madeup2\n");
            agent.update("tool_call_update", Json.object("toolCallId", "t1", "status", "completed"));
            agent.requestPermission(call.with("toolCallId", "t2"));
            agent.linger();
        });
        PageWindow guest = fixture.guestWindow(session);
        guest.watch(session);
        owner.watch(session);
        owner.prompt(session, "Edit");

        assertThat(owner.view(view -> view.toString().contains("Allow")).toString())
                .contains("madeup1");
        assertThat(guest.view(view -> view.toString().contains("Allow")).toString())
                .contains(".env")
                .doesNotContain("madeup");
        assertThat(guest.call("export", "session", session, "format", "jsonl").toString())
                .doesNotContain("madeup");
        assertThat(guest.call("activity", "session", session).toString())
                .contains(".env")
                .doesNotContain("madeup");
    }

    @Test
    void aTurnsChangesAreShownUndoneAndRedone() throws Exception {
        String session = afterWritingANote(false);
        Path note = fixture.workspace.resolve("note.txt");
        assertThat(each(owner.call("changes", "session", session).get("files"), "path"))
                .containsExactly("note.txt");
        assertThat(owner.call("changes.file", "session", session, "scope", "1", "other", false, "path", "note.txt")
                        .toString())
                .contains("[0,1,\"Noted\",");

        Files.writeString(note, "Edited since\n");
        Json unconfirmed = owner.call("undo", "session", session);
        assertThat(unconfirmed.get("status").string()).isEqualTo("unconfirmed");
        assertThat(unconfirmed.get("listing")).isEqualTo(Json.array("? note.txt"));
        assertThat(owner.call("undo", "session", session, "confirmed", true)
                        .get("status")
                        .string())
                .isEqualTo("conflicts");
        assertThat(note).hasContent("Edited since");
        owner.call("undo", "session", session, "turn", 1, "force", true, "confirmed", true);
        assertThat(note).doesNotExist();
        owner.call("undo", "session", session, "redo", true);
        assertThat(note).exists();
    }

    @Test
    void aWorktreeIsMergedAndThenDroppedWithoutLoss() throws Exception {
        String session = afterWritingANote(true);
        Path tree = Path.of(owner.session(Json::isObject).get("cwd").string());
        assertThat(fixture.workspace.resolve("note.txt")).doesNotExist();
        assertThat(owner.call("worktree.loss", "session", session).get("text").string())
                .isNotBlank();
        owner.call("worktree.merge", "session", session);
        assertThat(fixture.workspace.resolve("note.txt")).hasContent("Noted");
        assertThat(owner.call("worktree.loss", "session", session)).isEqualTo(Json.object());
        owner.call("worktree.drop", "session", session);
        assertThat(tree).doesNotExist();
    }

    @Test
    void aConflictIsHandedToTheAgentAndNoMergeStartsWhileThatWorks() throws Exception {
        git("init", "-q");
        git("commit", "-q", "--allow-empty", "-m", "Start");
        CompletableFuture<Json> handed = new CompletableFuture<>();
        String session = start(true, agent -> {
            agent.open();
            Files.writeString(Path.of(agent.cwd(), "note.txt"), "Theirs\n");
            agent.end();
            handed.complete(agent.awaitPrompt());
            agent.linger();
        });
        owner.turn(session, "Write");
        Files.writeString(fixture.workspace.resolve("note.txt"), "Mine\n");
        assertThat(owner.call("worktree.staying", "session", session)
                        .get("text")
                        .string())
                .contains("unmerged work", "note.txt");

        owner.call("worktree.ask", "session", session);

        assertThat(handed.get(30, TimeUnit.SECONDS).toString()).contains("Mine", "Theirs");
        owner.session(shown -> "working".equals(shown.get("state").string()));
        assertThat(owner.failure("worktree.merge", "session", session, "resolution", "theirs"))
                .contains("is at work");
        assertThat(fixture.workspace.resolve("note.txt")).hasContent("Mine");
    }

    @Test
    void aSubagentIsStoppedFromItsRow() {
        String session = start(false, agent -> {
            agent.open();
            agent.update("subagent_update", Json.parse("""
                    {"sessionId": "kid", "state": {"state": "running"}, "capabilities": {"cancel": {}}}"""));
            agent.say("Stopped "
                    + agent.expect("session/cancel").at("params", "sessionId").string());
            agent.end();
            agent.linger();
        });
        owner.prompt(session, "Run");
        Json row = owner.row(each -> each.get("cancellable").isTrue());
        owner.call("stop.row", "session", session, "row", row.get("id"));
        owner.awaitText("Stopped kid");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSignInIsCancelledOrGivenItsKeyWhichThePageNeverSees() throws IOException {
        // No keychain of the machine is within reach.
        fixture.env.put("PATH", fixture.outside.toString());
        Path heard = fixture.outside.resolve("heard");
        fixture.configure(Json.object(
                        "agents",
                        Json.object(
                                "shop",
                                Json.object(
                                        "command", "/bin/sh", "args", List.of("-c", KEYED_AGENT, heard.toString()))))
                .toString());
        fixture.serve();
        owner = fixture.window();
        String session = owner.start("agent", "shop", "cwd", fixture.workspace.toString());
        Map<String, String> values = Map.of("SHOP_KEY", KEY);
        assertThat(owner.failure("sign-in.enter", "session", session, "values", values))
                .contains("No sign-in is under way");
        owner.call("sign-in", "session", session, "method", "key");
        Json asking =
                owner.session(shown -> shown.at("signIn", "underWay", "wanted").isObject());
        assertThat(each(asking.at("signIn", "underWay", "wanted", "variables"), "name"))
                .containsExactly("SHOP_KEY");
        owner.call("sign-in.cancel", "session", session);
        owner.session(shown -> shown.at("signIn", "underWay").isAbsent());

        owner.call("sign-in", "session", session, "method", "key");
        owner.session(shown -> shown.at("signIn", "underWay", "wanted").isObject());
        owner.call("sign-in.enter", "session", session, "values", values);
        assertThat(owner.session(shown -> shown.at("signIn", "underWay").isAbsent())
                        .get("problem"))
                .isEqualTo(Json.ABSENT);
        owner.call("sign-out", "session", session);
        assertThat(heard).content().containsSubsequence("authenticate", KEY, "logout");
        assertThat(owner.patches.toString()).doesNotContain(KEY);
    }

    @Test
    void linesThatHaveChangedSinceTheyWereShownAreNeitherRevertedNorCommentedOn() throws Exception {
        String session = afterWritingANote(false);
        Json file =
                owner.call("changes", "session", session).get("files").items().getFirst();
        Json lines =
                Json.object("scope", "1", "path", "note.txt", "version", file.get("version"), "first", 0, "last", 0);

        for (Json stale : List.of(lines.with("version", "other"), lines.with("last", 1))) {
            for (String call : List.of("changes.decide", "comments.add")) {
                Json args = Json.object("session", session, "lines", stale, "revert", true, "text", "Hm");
                assertThat(owner.post(call, args.toString()).body()).contains("has changed since it was shown");
            }
        }
        assertThat(fixture.workspace.resolve("note.txt")).exists();
        owner.call("changes.decide", "session", session, "lines", lines, "revert", false);
        assertThat(owner.call("changes", "session", session)
                        .get("files")
                        .items()
                        .getFirst()
                        .get("read")
                        .isTrue())
                .isTrue();
    }
}
