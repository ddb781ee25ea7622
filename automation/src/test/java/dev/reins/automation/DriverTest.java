package dev.reins.automation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.reins.automation.TaskResult.Failure;
import dev.reins.automation.TaskResult.Status;
import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Hook;
import dev.reins.client.Policy;
import dev.reins.client.Session;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.client.transport.AgentCommand;
import dev.reins.testkit.Peer;
import dev.reins.testkit.Script;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class DriverTest {
    private static final String COMMIT = "git add -A; git -c user.name=T -c user.email=t@example.com commit -qm work";

    @TempDir
    Path root;

    private Path work;
    private Task task;

    @BeforeEach
    void makeWorkspace() throws IOException {
        work = Files.createDirectory(root.resolve("work"));
        task = Task.of("../one\n", "Do it", work);
    }

    private static String sh(Path folder, String script) {
        try {
            ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script).directory(folder.toFile());
            builder.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
            Process process = builder.redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
            return output.strip();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private Driver driver(Script turn) {
        return driver(Policy.all(), turn);
    }

    private Driver driver(Policy policy, Script turn) {
        ScriptedAgent agent = ScriptedAgent.playing(peer -> {
            peer.open();
            turn.play(peer);
        });
        return Driver.of(agent, policy).withArtifacts(root.resolve("out"));
    }

    private static void untilCancelled(Peer peer) {
        peer.expect("session/cancel");
        peer.end("cancelled");
    }

    private static void cost(Peer peer, double amount) {
        peer.update(
                "usage_update",
                Json.object("used", 1, "size", 9, "cost", Json.object("amount", amount, "currency", "USD")));
    }

    @ParameterizedTest
    @CsvSource({
        "ask, end_turn, read, true, FAILED declined",
        "ask, cancelled, read, true, FAILED declined",
        "ask, end_turn, execute, true, FAILED declined",
        "ask, refusal, read, true, FAILED stop_reason",
        "ask, end_turn, execute, touch made, SUCCEEDED",
        "ask, end_turn, edit, true, SUCCEEDED",
        "none, end_turn, read, true, SUCCEEDED"
    })
    void aTaskThatChangedNothingForWantOfAPersonHasFailed(
            String mode, String stopReason, String otherTool, String command, String expected) {
        TaskResult result = driver(mode.equals("ask") ? Policy.ask() : Policy.none(), peer -> {
                    Json done = Json.object("title", "A tool", "status", "completed");
                    peer.update("tool_call", done.with("toolCallId", "other").with("kind", otherTool));
                    sh(work, command);
                    Json refused = done.with("toolCallId", "refused").with("kind", "edit");
                    peer.requestPermission(refused.with("status", "pending"));
                    peer.update("tool_call_update", refused);
                    peer.end(stopReason);
                })
                .run(task);

        assertThat(result.status()
                        + (result.error() == null ? "" : " " + result.error().code()))
                .isEqualTo(expected);
    }

    @Test
    void thePatchRebuildsEveryKindOfChangeEvenIfTheAgentCommits() {
        sh(work, "git init -q; seq 50 >moved; echo a >gone; echo b >edited; echo c >tool; " + COMMIT);
        sh(root, "cp -R work copy");
        TaskResult result = driver(peer -> {
                    sh(work, "mv moved there; rm gone; printf 'b\\r\\nno end' >edited; chmod +x tool; " + COMMIT);
                    sh(work, """
                            printf '\\0\\1\\377' >binary; ln -s edited link; : >empty; mkdir 'a b '
                            for name in 'a b /c' '-"q' "$(printf 'tab\\tline\\n\\303\\251\\377')"; do echo x >"./$name"; done
                            """);
                    peer.end();
                })
                .run(task);

        assertThat(result.status()).isEqualTo(Status.SUCCEEDED);
        Path patch = result.patch().path();
        assertThat(patch.getParent()).hasParent(root.resolve("out"));
        assertThat(patch.getParent().toFile().list()).containsExactlyInAnyOrder("changes.patch", "transcript.jsonl");
        assertThat(sh(root, "sha256sum " + patch + " || shasum -a 256 " + patch))
                .contains(result.patch().sha256());
        String tree = "git add -A; git write-tree";
        assertThat(sh(root.resolve("copy"), "git apply " + patch + " 2>/dev/null; " + tree))
                .isEqualTo(sh(work, tree));
    }

    @Test
    void aResultTellsOfTheWholeTurnAndSurvivesJson() throws IOException {
        TaskResult result = driver(peer -> {
                    Json call = Json.object(
                            "toolCallId", "t",
                            "title", "Write asked",
                            "kind", "edit",
                            "locations",
                                    Json.array(Json.object(
                                            "path", work.resolve("asked").toString())));
                    peer.update("tool_call", call);
                    peer.requestPermission(call, "allow_once", "reject_once");
                    sh(work, "echo 1 >asked; echo 2 >unasked");
                    peer.update("tool_call_update", Json.object("toolCallId", "t", "status", "completed"));
                    peer.say("Done.");
                    cost(peer, 0.5);
                    peer.end(
                            "end_turn",
                            Json.object("usage", Json.object("totalTokens", 7, "inputTokens", 3, "outputTokens", 4)));
                })
                .run(task.withMaxCost(0.5));

        assertThat(TaskResult.fromJson(Json.parse(result.toString()))).isEqualTo(result);
        assertThat(result.id()).isEqualTo(task.id());
        assertThat(result.error()).isNull();
        assertThat(result.text()).isEqualTo("Done.");
        assertThat(result.usage().total()).isEqualTo(7);
        assertThat(result.context().cost()).isEqualTo(0.5);
        assertThat(result.toolEvents())
                .map(event -> event.get("status").string())
                .containsExactly("completed");
        assertThat(result.audit())
                .map(act -> act.get("type").string() + (act.get("flagged").isTrue() ? "!" : ""))
                .containsExactly("prompt", "tool", "permission", "end", "change", "change!");
        assertThat(Files.readAllLines(result.transcript().path()))
                .map(line -> Json.parse(line).get("type").string())
                .containsExactly("message", "tool_call", "message");
    }

    @ParameterizedTest
    @CsvSource({"refusal,FAILED", "max_tokens,FAILED", "max_turn_requests,FAILED", "novel,FAILED", "cancelled,CANCELLED"
    })
    void onlyANormalEndIsASuccess(String reason, Status status) {
        TaskResult result = driver(peer -> peer.end(reason)).run(task);

        assertThat(result.status()).isEqualTo(status);
        assertThat(result.stopReason()).isEqualTo(new StopReason(reason));
        assertThat(result.error()).extracting(Failure::code, Failure::retryable).containsExactly("stop_reason", false);
    }

    @ParameterizedTest
    @CsvSource({"-32603,agent_error,true", "-32602,agent_error,false", "-32000,sign_in,false"})
    void anErrorSaysWhetherARetryCanHelp(int error, String code, boolean retryable) {
        TaskResult result =
                driver(peer -> peer.endWithError(error, "No", Json.NULL)).run(task);

        assertThat(result.error()).extracting(Failure::code, Failure::retryable).containsExactly(code, retryable);
    }

    @Test
    void aCrashKeepsTheAnswerAndThePatchSoFar() {
        TaskResult result = driver(peer -> {
                    sh(work, "echo 1 >half");
                    peer.say("Half");
                    peer.hangUp();
                })
                .run(task);

        assertThat(result.error()).extracting(Failure::code, Failure::retryable).containsExactly("agent_gone", true);
        assertThat(result.text()).isEqualTo("Half");
        assertThat(result.patch().path()).content().contains("b/half");
    }

    @Test
    void artifactsInsideTheWorkspaceStayOutOfThePatch() {
        TaskResult result = driver(peer -> {
                    sh(work, "echo 1 >own; echo 2 >out/of-another-task");
                    peer.end();
                })
                .withArtifacts(work.resolve("out"))
                .run(task);

        assertThat(sh(work, "git apply --numstat " + result.patch().path())).isEqualTo("1\t0\town");
    }

    @Test
    void aWorkspaceThatItsRepositoryIgnoresStillGivesAPatch() {
        sh(root, "git init -q; echo work >.gitignore");
        TaskResult result = driver(peer -> {
                    sh(work, "echo 1 >new");
                    peer.end();
                })
                .run(task);

        assertThat(sh(root, "git apply --numstat " + result.patch().path())).isEqualTo("1\t0\twork/new");
    }

    @Test
    void whatCannotStartIsAResultToo() {
        Driver missing =
                Driver.of(AgentCommand.of("no-such-agent"), Policy.all()).withArtifacts(root.resolve("out"));
        TaskResult result = missing.run(task);

        assertThat(result.error()).extracting(Failure::code, Failure::retryable).containsExactly("setup", false);
        assertThat(result.patch().path()).isEmptyFile();
        assertThat(missing.run(Task.of("a", "b", root.resolve("nowhere")))
                        .error()
                        .message())
                .contains("nowhere is not a folder");
    }

    @Test
    void anInterruptCancelsTheTurnAndKeepsItsReason() throws InterruptedException {
        CountDownLatch working = new CountDownLatch(1);
        TaskRun run = driver(peer -> {
                    working.countDown();
                    untilCancelled(peer);
                })
                .start(task);
        working.await();
        assertThat(run.transcript())
                .map(entry -> ((Entry.Message) entry).text())
                .containsExactly("Do it");
        run.interrupt("No longer needed");

        assertThat(run.await().status()).isEqualTo(Status.INTERRUPTED);
        assertThat(run.await().error().message()).isEqualTo("No longer needed");
    }

    @Test
    void eachLimitStopsTheAgent() {
        Duration brief = Duration.ofMillis(200);
        Driver mute = Driver.of(ScriptedAgent.playing(peer -> peer.untilClosed(frame -> {})), Policy.all());

        assertThat(mute.withArtifacts(root.resolve("out"))
                        .run(task.withTimeout(brief))
                        .status())
                .isEqualTo(Status.TIMED_OUT);
        assertThat(driver(DriverTest::untilCancelled)
                        .run(task.withIdleTimeout(brief))
                        .error()
                        .message())
                .contains("silent for 0.2 s");
        assertThat(driver(peer -> {
                            cost(peer, 2.5);
                            untilCancelled(peer);
                        })
                        .run(task.withMaxCost(2))
                        .error()
                        .message())
                .contains("2.50 USD", "cap of 2.00");
    }

    @Test
    void aTaskSurvivesJsonAndABadOneIsNamed() {
        Task full = task.withOption("model", "large")
                .withTimeout(Duration.ofMillis(1100))
                .withIdleTimeout(Duration.ofMinutes(10))
                .withMaxCost(2);
        Task read = Task.fromJson(Json.parse(full.toString()));

        assertThat(read).isEqualTo(full).isNotEqualTo(task);
        assertThat(read.timeout()).hasMillis(1100);
        for (String key : new String[] {"promt", "timeout", "max_cost", "options", "id"}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Task.fromJson(task.toJson().with(key, -1)))
                    .withMessageContaining(key);
        }
    }

    @Test
    void aHookThatIsStuckAtTheEndOfTheTurnDoesNotOutlastAStop() {
        var stuck = new CompletableFuture<Void>();
        var closing = new CompletableFuture<Void>();
        Hook hook = new Hook() {
            @Override
            public void afterPrompt(Session session, int turn, TurnResult result) {
                stuck.complete(null);
                closing.join();
            }

            @Override
            public void beforeDisconnect(AcpClient client) {
                closing.complete(null);
            }
        };
        TaskRun run = withSetUp(builder -> builder.hook(hook)).start(task);
        stuck.join();
        run.interrupt("Enough");
        assertThat(run.await().status()).isEqualTo(TaskResult.Status.INTERRUPTED);
    }

    @Test
    void aFaultOfTheApplicationIsAResultThatNoRetryHelps() {
        Hook hook = new Hook() {
            @Override
            public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
                throw new IllegalStateException("Over budget");
            }
        };
        assertThat(withSetUp(builder -> builder.hook(hook)).run(task).error())
                .returns("setup", TaskResult.Failure::code)
                .returns(false, TaskResult.Failure::retryable);
        Driver broken = withSetUp(builder -> {
            throw new NoClassDefFoundError("Missing");
        });
        assertThat(broken.run(task).error()).isEqualTo(new TaskResult.Failure("setup", "Missing", false));
    }

    private Driver withSetUp(UnaryOperator<AcpClientBuilder> setUp) {
        ScriptedAgent agent = ScriptedAgent.playing(peer -> {
            peer.open();
            peer.end();
        });
        return Driver.of(agent, setUp).withArtifacts(root.resolve("out"));
    }
}
