package dev.reins.agents;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.AcpClient;
import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Question;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.ToolKind;
import dev.reins.client.transport.AgentCommand;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Real programs on real terminals: sh, which lets the terminal collect its lines, and Python, which edits them itself. */
@Execution(ExecutionMode.CONCURRENT) // They mostly wait for a program to fall silent.
class TerminalAgentTest {
    private static final Agent SH = Agent.custom("sh", AgentCommand.of("sh", "-i"))
            .withEnv(Map.of("PS1", "ready% ", "ENV", ""))
            .withTerminal(TerminalProfile.of("ready% ")
                    .withQuestion("remove [^']*'?(?<path>[^' ]+)'?\\? ", "y", "n", ToolKind.DELETE));

    @TempDir
    Path folder;

    private final BlockingQueue<Question.Permission> asked = new LinkedBlockingQueue<>();
    private final BlockingQueue<Question> forms = new LinkedBlockingQueue<>();
    private AcpClient client;

    @AfterEach
    void close() {
        if (client != null) {
            client.close();
        }
    }

    private Session open(Agent agent) {
        client = AcpClient.builder()
                .agent(agent)
                .attended()
                .on(Event.QuestionAsked.class, event -> {
                    if (event.question() instanceof Question.Permission permission) {
                        asked.add(permission);
                    } else {
                        forms.add(event.question());
                    }
                })
                .connect();
        return client.newSession(folder);
    }

    private static String say(Session session, String text) {
        return session.prompt(text).await().text();
    }

    private Question.Permission answer(Session session, Answer answer) throws Exception {
        Question.Permission question = asked.poll(30, SECONDS);
        assertThat(session.answer(question, answer)).isTrue();
        return question;
    }

    /** Returns while the turn is running, once it has printed this. */
    private static Turn until(Session session, String text, String printed) throws Exception {
        CompletableFuture<Void> seen = new CompletableFuture<>();
        session.on(Event.MessageChunk.class, chunk -> {
            if (chunk.text().contains(printed)) {
                seen.complete(null);
            }
        });
        Turn turn = session.prompt(text);
        seen.get(30, SECONDS);
        return turn;
    }

    private static Stream<String> calls(Session session) {
        return session.state().entries().stream()
                .filter(Entry.ToolCall.class::isInstance)
                .map(entry -> ((Entry.ToolCall) entry).title());
    }

    @Test
    void eachSessionHasItsOwnProgramInItsOwnFolderAndLeavesNoProcess(@TempDir Path other) throws Exception {
        Session first = open(SH);
        Session second = client.newSession(other);

        assertThat(say(first, "x=one\r\nprintf '\\033[31m%s\\033[0m' $x\n")).isEqualTo("one");
        assertThat(say(second, "echo \"[$x]\"; pwd -P")).isEqualTo("[]\n" + other.toRealPath() + "\n");
        List<ProcessHandle> started = say(first, "echo $$; (trap '' HUP; sleep 600 & echo $!)")
                .lines()
                .map(pid -> ProcessHandle.of(Long.parseLong(pid)).orElseThrow())
                .toList();
        client.close();

        // A zombie that nobody has reaped has no command.
        assertThat(started).hasSize(2).allMatch(gone -> gone.info().command().isEmpty());
    }

    @Test
    void textStaysTextWhateverItsLengthAndItsControlCodes() {
        Session session = open(SH);

        assertThat(say(session, "echo 'a\003b\004c\025d\177\033[A\te'")).isEqualTo("a␃b␄c␕d␡␛[A\te\n");
        Prompt linked = new Prompt(List.of(
                new Content.Text("echo @a.txt and"),
                new Content.Link(folder.resolve("a.txt").toUri().toString(), "a.txt", null),
                new Content.Link(folder.resolve("b").toUri().toString(), "b", null)));
        assertThat(session.prompt(linked).await().text()).isEqualTo("a.txt and b\n");
        String wide = "é😀x".repeat(5000);
        assertThat(say(session, "echo " + wide)).isEqualTo(wide + "\n");
        assertThat(say(session, "stty -echo\necho unechoed")).isEqualTo("unechoed\n");
    }

    @Test
    void aLineEditorsEchoAndTheBannerAreNoPartOfTheAnswer() {
        Session session = open(Agent.custom("python", AgentCommand.of("python3"))
                .withEnv(Map.of("HOME", folder.toString()))
                .withTerminal(TerminalProfile.of("(>>>|\\.\\.\\.) ")));

        assertThat(say(session, "def f(s):\n\treturn len(s)\n\nf('" + "é".repeat(5000) + "')"))
                .isEqualTo("5000\n");
        assertThat(calls(session)).containsExactly("Start python3");
        assertThat(say(session, "import time; print('>>> ', end='', flush=True); time.sleep(.5); print('no prompt')"))
                .isEqualTo(">>> no prompt\n");
    }

    @Test
    void onlyAGrantedQuestionIsAnsweredYesAndNeverByTheNextLine() throws Exception {
        Path file = Files.writeString(folder.resolve("x"), "");
        Session session = open(SH.withEnv(Map.of("LC_ALL", "C")));

        Turn declined = session.prompt("rm -i x\necho y");
        assertThat(answer(session, Answer.decline()).kind()).isEqualTo(ToolKind.DELETE);
        assertThat(declined.await().text()).isEqualTo("y\n");

        Turn cancelled = session.prompt("rm -i x\nrm x");
        assertThat(asked.poll(30, SECONDS).paths()).containsExactly(file.toString());
        cancelled.cancel();
        assertThat(cancelled.await().stopReason()).isEqualTo(StopReason.CANCELLED);
        assertThat(file).exists();

        Turn granted = session.prompt("rm -i x");
        answer(session, Answer.accept());
        assertThat(granted.await().text()).isEmpty();
        assertThat(file).doesNotExist();
    }

    @Test
    void aPromptOfTwoLinesIsNoPartOfTheAnswer() {
        Session session = open(SH.withEnv(Map.of("PS1", "\033[32m┌ $PWD\033[0m\n└ "))
                .withTerminal(TerminalProfile.of("^┌ [^\\n]*\\n└ ")));

        assertThat(say(session, "echo ┌ one; cd /\necho two")).isEqualTo("┌ one\ntwo\n");
        assertThat(say(session, "true")).isEmpty();
        assertThat(calls(session)).isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aQuestionThatNoPatternKnowsIsAFormButAPasswordIsNeverAskedFor() throws Exception {
        Session session = open(SH);

        Turn answered = session.prompt("printf 'Name: '; read name; echo \"Hello, $name\"");
        assertThat(session.answer(forms.poll(30, SECONDS), Answer.accept(Map.of("answer", "Ada"))))
                .isTrue();
        assertThat(answered.await().text()).isEqualTo("Name: \nHello, Ada\n");

        Turn declined = session.prompt("printf 'Age: '; head -1");
        session.answer(forms.poll(30, SECONDS), Answer.decline());
        assertThatThrownBy(declined::await).hasMessageContaining("waits for input at \"Age:\", and got no answer");

        assertThatThrownBy(() -> say(session, "stty -echo; printf 'Code: '; read code"))
                .hasMessageContainingAll("Code:", "no passwords");
        assertThat(forms).isEmpty();
        assertThat(say(session, "echo $name")).isEqualTo("Ada\n");
    }

    @Test
    void aCancelIsCtrlCAndEndsAProgramThatIgnoresIt() throws Exception {
        Session session = open(SH);

        Turn stopped = until(session, "x=kept; sh -c 'printf unfinished; exec sleep 600'", "unfinished");
        stopped.cancel();
        assertThat(stopped.await().stopReason()).isEqualTo(StopReason.CANCELLED);
        assertThat(stopped.await().text()).doesNotContain("^C");
        assertThat(say(session, "echo $x")).isEqualTo("kept\n");

        Turn ignored = until(session, "trap '' INT; echo deaf; sleep 600", "deaf");
        ignored.cancel();
        assertThat(ignored.await().stopReason()).isEqualTo(StopReason.CANCELLED);
        assertThat(ignored.await().text()).contains("did not stop at Ctrl+C");
        assertThat(say(session, "echo \"[$x]\"")).isEqualTo("[]\n");
        assertThat(calls(session)).containsExactly("Start sh afresh, without the earlier turns");

        Turn fatal = until(session, "exec sh -c 'echo frail; exec sleep 600'", "frail");
        fatal.cancel();
        assertThat(fatal.await().stopReason()).isEqualTo(StopReason.CANCELLED);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aProgramThatMissesCtrlCAndReadsOnGetsAnother() throws Exception {
        Turn turn = until(open(SH), "sh -c 'trap \"trap - INT\" INT; echo reading; read a; read b'", "reading");
        turn.cancel();

        assertThat(turn.await().text()).doesNotContain("did not stop");
    }

    @Test
    void aProgramThatDiesGivesItsStatusAndLastOutput() {
        Session session = open(SH);

        assertThatThrownBy(() -> say(session, "printf 'last words'; exit 7"))
                .isInstanceOf(AcpException.class)
                .hasMessageContainingAll("`sh` exited with status 7", "last words");
        assertThat(session.prompt("exit 0").await().stopReason()).isEqualTo(StopReason.END_TURN);
    }

    @Test
    void aProgramThatEndsBeforeItsPromptFailsTheTurn() {
        Session session = open(Agent.custom("brief", AgentCommand.of("sh", "-c", "echo No key is set"))
                .withTerminal(TerminalProfile.of("> ")));

        assertThatThrownBy(() -> say(session, "hello")).hasMessageContainingAll("status 0", "No key is set");
    }

    @Test
    void aidersProfileKnowsItsPromptsQuestionsAndBlocks() throws Exception {
        Path script = Path.of(getClass().getResource("pair.py").toURI());
        Session session = open(Agent.custom("pair", AgentCommand.of("python3", script.toString()))
                .withTerminal(TerminalProfile.named("aider")));

        Turn first = session.prompt("one\n}\n\n\ttwo");
        assertThat(answer(session, Answer.decline()).title()).startsWith("Add .aider* to .gitignore");
        assertThat(first.await().text()).isEqualTo("11 'one\\n}\\n\\n\\ttwo'\n");
        assertThat(calls(session)).containsOnlyOnce("Start python3");
        assertThat(say(session, "/ask")).isEmpty();
        assertThat(say(session, "{tag")).isEqualTo("4 '{tag'\n");
        assertThat(say(session, "quote")).isEqualTo("> a quote\nx -> y\n");
        assertThatThrownBy(() -> say(session, "a\nreins}\nb")).hasMessageContaining("would end it early");

        Turn work = session.prompt("work");
        assertThat(answer(session, Answer.accept()).paths())
                .containsExactly(folder.resolve("src/new.py").toString());
        assertThat(answer(session, Answer.decline()).command()).matches("rm -r build\n +\nmake");
        assertThat(work.await().text()).containsSubsequence("answered y", "answered n");

        Files.delete(folder.resolve("block"));
        Turn half = session.prompt("line\n".repeat(5000));
        while (Files.notExists(folder.resolve("block"))) {
            Thread.sleep(10);
        }
        half.cancel();
        assertThat(half.await().stopReason()).isEqualTo(StopReason.CANCELLED);
        assertThat(say(session, "next")).isEqualTo("4 'next'\n");
    }

    @Test
    void anyCommandThatStartsAiderGetsItsProfile() {
        assertThat(Agents.preset("aider").terminal()).contains(TerminalProfile.named("aider"));
        assertThat(Agent.custom("own", AgentCommand.of("/opt/aider", "--model", "x"))
                        .terminal())
                .isPresent();
        assertThat(Agents.preset("goose").terminal()).isEmpty();
    }

    @Test
    void withoutPty4jConnectingSaysWhatToAdd() throws Exception {
        URL[] own = Stream.of(Agent.class, AcpClient.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader bare = new URLClassLoader(own, ClassLoader.getPlatformClassLoader())) {
            Class<?> command = bare.loadClass(AgentCommand.class.getName());
            Object aider = bare.loadClass(Agent.class.getName())
                    .getMethod("custom", String.class, command)
                    .invoke(null, "aider", command.getMethod("of", List.class).invoke(null, List.of("aider")));
            var open =
                    aider.getClass().getMethod("open", bare.loadClass("dev.reins.client.transport.Transport$Receiver"));

            assertThatThrownBy(() -> open.invoke(aider, (Object) null))
                    .cause()
                    .hasMessageContaining("org.jetbrains.pty4j:pty4j");
        }
    }
}
