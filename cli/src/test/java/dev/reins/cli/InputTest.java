package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputTest {
    @TempDir
    Path folder;

    private Reins reins;

    @BeforeEach
    void start() {
        reins = new Reins(folder);
    }

    private String promptOf(Object... args) throws Exception {
        return reins.run(args)
                .json()
                .get("prompt")
                .items()
                .getFirst()
                .get("text")
                .string();
    }

    @Test
    void stdinIsThePromptHoweverItWasSaved() throws Exception {
        reins.stdin = "\uFEFFñ森\r\n  two\r\n".getBytes(UTF_8);

        assertThat(promptOf("run", TestAgent.ECHO)).isEqualTo("ñ森\n  two");
        assertThat(promptOf("run", "Review:", "-", TestAgent.ECHO)).isEqualTo("Review:\n\nñ森\n  two");
    }

    @Test
    void aFileOnStdinFollowsTheWordsAndOneLatin1ByteCostsOnlyThatCharacter() throws Exception {
        reins.stdin = "-café\n+tea\n".getBytes(StandardCharsets.ISO_8859_1);

        assertThat(promptOf("run", "\"fix\"", "-", "--offline", "it", TestAgent.ECHO))
                .isEqualTo("\"fix\" - it\n\n-caf\uFFFD\n+tea");
        assertThat(reins.read("err")).contains("(2 lines) from stdin", "Not all of stdin is UTF-8");
    }

    @Test
    void aPipeThatHasBegunIsReadToItsEndThoughItPauses() throws Exception {
        Process process = reins.builder("run", "Explain", TestAgent.ECHO)
                .redirectInput(ProcessBuilder.Redirect.PIPE)
                .start();
        try (var pipe = process.outputWriter(UTF_8)) {
            pipe.append("compiling\n").flush();
            reins.awaitText("err", "Waiting for stdin to end");
            pipe.append("failed\n");
        }

        assertThat(reins.finish(process).out()).contains("Explain\\n\\ncompiling\\nfailed");
    }

    @Test
    void aSilentPipeIsLeftWithAWarning() throws Exception {
        Reins.Result result = reins.finish(reins.builder("run", "--demo", "/echo alone")
                .redirectInput(ProcessBuilder.Redirect.PIPE)
                .start());

        assertThat(result.out()).isEqualTo("alone\n");
        assertThat(result.err()).contains("Nothing came on stdin in 3 s");
    }

    @Test
    void aFileThatAShellLoopHasPartlyReadIsLeftToTheLoop() throws Exception {
        reins.stdin = "one\ntwo\n".getBytes(UTF_8);
        ProcessBuilder loop = reins.builder("run", "--demo", "/echo");
        loop.command().addAll(0, List.of("sh", "-c", "while read -r word; do \"$@\" \"$word\"; done", "sh"));

        assertThat(reins.finish(loop.start()).out()).isEqualTo("one\ntwo\n");
    }

    @Test
    void stdinInAnotherEncodingIsRefusedByName() throws Exception {
        reins.stdin = "hello".getBytes(StandardCharsets.UTF_16);

        assertThat(reins.run("run", "--demo").err()).contains("not UTF-8");
    }

    @Test
    void aTerminalIsNotAwaitedForAMissingPrompt() throws Exception {
        reins.terminals = "0";
        Process process = reins.builder("run", "--demo")
                .redirectInput(ProcessBuilder.Redirect.PIPE)
                .start();

        assertThat(reins.finish(process).exit()).isEqualTo(2);
    }

    @Test
    void aVariableStandsInForAFlagAndTheFlagWins() throws Exception {
        Path real =
                Files.createDirectories(folder.resolve("work/sub")).getParent().toRealPath();
        reins.env.putAll(Map.of("REINS_CWD", "work/sub/..", "REINS_APPROVE", "all"));

        assertThat(reins.run("run", "go", TestAgent.ECHO).json().get("cwd").string())
                .isEqualTo(real.toString());
        assertThat(reins.run("run", "--demo", "permission").out()).contains("allow_once");
        assertThat(reins.run("run", "--demo", "--approve", "none", "permission").out())
                .contains("reject_once");
    }

    @Test
    void optionFlagsReachTheAgent() throws Exception {
        var result = reins.run(
                "run",
                "--demo",
                "--model",
                "leisurely",
                "--mode",
                "Plan",
                "--effort",
                "high",
                "--set",
                "thinking=off",
                "/options");

        assertThat(result.out()).contains("leisurely", "plan", "high", "false");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rnu hello                          | Did you mean run?
            --demo summarise                   | use `reins run`
            sesions                            | Did you mean sessions?
            chat --demo -                      | prompt is empty
            run --demo --formt json x          | Did you mean --format?
            run --demo --format xml x          | text, quiet, json, events
            run --demo x --timeout             | --timeout needs a value
            run --demo --timeout 0 x           | above zero
            run --demo --timeout soon x        | not "soon"
            run --demo --protocol 3 x          | 1, 2
            run --demo --set model x           | ID=VALUE
            run --demo --model huge x          | brisk, leisurely
            run --demo --cwd nowhere x         | nowhere does not exist
            run --demo --attach nothing x      | no such file
            run --demo --trace no/where x      | Cannot write the trace
            run --demo x -- agent              | Choose one agent
            run x                              | --demo
            run --demo                         | prompt is empty
            demo-agent --format json           | does not take --format
            """)
    void aMistakeIsTwoAndSaysHowToPutItRight(String line, String advice) throws Exception {
        var result = reins.run((Object[]) line.split(" "));

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).startsWith("error: ").contains(advice);
    }

    @Test
    void helpListsTheCommandsAndTheirFlags() throws Exception {
        assertThat(reins.run("--help").out()).contains("run ", "demo-agent ");
        assertThat(reins.run("run", "-h").out()).contains("--idle-timeout TIME", "Exit codes");
        assertThat(reins.run("--version").out()).startsWith("reins ");
    }

    @Test
    void theDemoAgentAlsoRunsOnStdio() throws Exception {
        List<String> args = new ArrayList<>(List.of("run", "hello", "--"));
        args.addAll(Reins.java(Main.class));
        args.add("demo-agent");

        assertThat(reins.run(args.toArray()).out()).contains("```mermaid");
    }
}
