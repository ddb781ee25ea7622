package dev.reins.client.host;

import static dev.reins.client.host.Refusals.assertRefused;
import static dev.reins.client.process.Processes.SLEEPER;
import static dev.reins.client.process.Processes.awaitFile;
import static dev.reins.client.process.Processes.eventually;
import static dev.reins.client.process.Processes.pidIn;
import static dev.reins.client.process.Processes.running;
import static dev.reins.client.process.Processes.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.host.HostTerminal.OutputSnapshot;
import dev.reins.client.host.HostTerminal.Spec;
import dev.reins.client.host.HostTerminal.TerminalExit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class HostTerminalTest {
    @TempDir
    Path dir;

    private final List<HostTerminal> started = new ArrayList<>();
    private final List<Object> heard = new CopyOnWriteArrayList<>();

    @AfterEach
    void release() {
        started.forEach(HostTerminal::kill);
    }

    /** The listener throws, which must never matter. */
    private HostTerminal start(Spec spec) {
        started.add(HostTerminal.start(spec, null, new HostTerminal.TerminalListener() {
            @Override
            public void output(String text) {
                heard.add(text);
                throw new IllegalStateException();
            }

            @Override
            public void exited(OutputSnapshot last) {
                heard.add(last);
                throw new IllegalStateException();
            }
        }));
        return started.getLast();
    }

    private HostTerminal start(String command, String... args) {
        return start(new Spec(command, List.of(args), Map.of(), dir, null));
    }

    private HostTerminal limited(String line, long limit) {
        return start(new Spec(line, List.of(), Map.of(), dir, limit));
    }

    private static OutputSnapshot finish(HostTerminal terminal) {
        terminal.exited().join();
        return terminal.output();
    }

    @Test
    void argumentsArePassedLiterally() {
        assertThat(finish(start("printf", "%s|", "$HOME; x", "", "*")).text()).isEqualTo("$HOME; x||*|");
    }

    @Test
    void aLoneCommandIsAProgramIfThereIsOneAndElseAShellLine() throws IOException {
        script(dir.resolve("my tool"), "#!/bin/sh\nprintf program");
        assertThat(finish(start("./my tool")).text()).isEqualTo("program");
        assertThat(finish(start("printf one && printf /two >&2; exit 3")))
                .isEqualTo(new OutputSnapshot("one/two", false, new TerminalExit(3, null)));
        assertThat(finish(start("no-such-program")).exit()).isEqualTo(new TerminalExit(127, null));
    }

    @Test
    void stdinIsEmptyAndTheGroupIsItsOwn() {
        assertThat(finish(start("cat; test ! -p /dev/stdin && test $$ = $(cut -d' ' -f5 /proc/$$/stat)")))
                .isEqualTo(new OutputSnapshot("", false, new TerminalExit(0, null)));
    }

    @Test
    void variablesOfAnyNameArrive() {
        for (String name : List.of("PLAIN", "odd-name.x")) {
            assertThat(finish(start(new Spec("printenv", List.of(name), Map.of(name, "森"), dir, null)))
                            .text())
                    .isEqualTo("森\n");
        }
    }

    @Test
    void whatCannotStartIsRefused() {
        assertRefused(JsonRpc.INTERNAL_ERROR, "`no-such-program x`", () -> start("no-such-program", "x"));
        assertRefused(
                JsonRpc.INTERNAL_ERROR,
                "working directory",
                () -> start(new Spec("true", List.of(), Map.of(), dir.resolve("gone"), null)));
        assertRefused(JsonRpc.INVALID_PARAMS, "empty", () -> start(" "));
        assertRefused(JsonRpc.INVALID_PARAMS, "negative", () -> limited("true", -1));
    }

    @Test
    void theEndIsKeptWithinTheAgentsLimitOrOneMib() {
        assertThat(finish(limited("printf 森森森森森", 10)))
                .isEqualTo(new OutputSnapshot("森森森", true, new TerminalExit(0, null)));
        assertThat(finish(limited("printf a", 0))).isEqualTo(new OutputSnapshot("", true, new TerminalExit(0, null)));
        assertThat(finish(limited("printf a", Long.MAX_VALUE)).text()).isEqualTo("a");
        assertThat(finish(start("seq 400000")).text()).hasSize(1 << 20).endsWith("\n400000\n");
    }

    @Test
    void theListenerHearsWholeCharactersWhileItRunsAndThenTheExit() throws IOException {
        HostTerminal terminal = start("printf 'a\\346'; " + awaitFile("go") + "; printf '\\243\\256'");
        eventually().until(() -> heard.contains("a"));
        assertThat(terminal.output()).isEqualTo(new OutputSnapshot("a", false, null));
        Files.createFile(dir.resolve("go"));
        terminal.exited().join();
        assertThat(heard).containsExactly("a", "森", new OutputSnapshot("a森", false, new TerminalExit(0, null)));
    }

    @Test
    void aBackgroundChildDelaysNoWaitAndLivesOnUntilTheKill() throws IOException {
        HostTerminal terminal = start("(" + awaitFile("go") + "; echo late; exec sleep 60) & echo $! >pid; seq 5000");
        assertThat(finish(terminal).text()).endsWith("\n5000\n");
        Files.createFile(dir.resolve("go"));
        eventually().until(() -> terminal.output().text().endsWith("late\n"));
        terminal.kill();
        assertThat(running(pidIn(dir.resolve("pid")))).isFalse();
        assertThat(terminal.output().exit()).isEqualTo(new TerminalExit(0, null));
    }

    @Test
    void killEndsEveryWaitAndTheWholeTreeAndKeepsTheOutput() throws IOException {
        HostTerminal terminal = start("printf before; setsid " + SLEEPER + "; wait");
        terminal.exited().cancel(true);
        CompletableFuture<TerminalExit> waiting = terminal.exited();
        long child = pidIn(dir.resolve("pid"));
        terminal.kill();
        terminal.kill();
        assertThat(running(child)).isFalse();
        assertThat(waiting.join()).isEqualTo(new TerminalExit(null, "SIGTERM"));
        assertThat(terminal.output().text()).startsWith("before");
    }

    @Test
    void aCommandThatIgnoresTermIsKilled() {
        HostTerminal terminal = start("trap '' TERM; exec yes");
        eventually().until(() -> !heard.isEmpty());
        terminal.kill();
        assertThat(terminal.exited().join()).isEqualTo(new TerminalExit(null, "SIGKILL"));
    }

    @Test
    void aCommandCanBeKilledTheMomentItStarts() {
        HostTerminal terminal = start("sleep", "60");
        terminal.kill();
        assertThat(terminal.exited().join().signal()).isNotNull();
    }
}
