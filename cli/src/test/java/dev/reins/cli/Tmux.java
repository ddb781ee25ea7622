package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A command in a tmux server of its own, for what only a terminal that rewraps its rows can show. */
final class Tmux implements AutoCloseable {
    private final ProcessBuilder command;
    private final Path socket;

    /** Takes the builder's command, environment and directory, and keeps the server's socket in the folder. */
    Tmux(ProcessBuilder command, Path folder, int columns, int rows) {
        this.command = command;
        this.socket = folder.resolve("tmux");
        List<String> start = new ArrayList<>(List.of("new-session", "-d", "-x", "" + columns, "-y", "" + rows));
        start.addAll(command.command());
        run(start.toArray(String[]::new));
    }

    static boolean isInstalled() {
        return Stream.of(System.getenv("PATH").split(":", -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "tmux")));
    }

    /** As {@code send-keys} takes them. */
    void keys(String... keys) {
        run(Stream.concat(Stream.of("send-keys"), Stream.of(keys)).toArray(String[]::new));
    }

    void resize(int columns, int rows) {
        run("resize-window", "-x", "" + columns, "-y", "" + rows);
    }

    /** The scrollback and the screen, with wrapped rows joined and without blanks at the end. */
    List<String> lines() {
        return run("capture-pane", "-p", "-J", "-S", "-")
                .stripTrailing()
                .lines()
                .map(String::stripTrailing)
                .toList();
    }

    void awaitText(String text) {
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(10))
                .untilAsserted(() -> assertThat(String.join("\n", lines())).contains(text));
    }

    /** Waits for the program, which still saves its session after the hang-up. */
    @Override
    public void close() {
        long pane = Long.parseLong(run("display-message", "-p", "#{pane_pid}").strip());
        List<ProcessHandle> processes = new ArrayList<>();
        ProcessHandle.of(pane).ifPresent(process -> {
            processes.add(process);
            process.descendants().forEach(processes::add);
        });
        run("kill-server");
        await().atMost(Duration.ofSeconds(30))
                .until(() -> processes.stream().allMatch(process -> Reins.hasEnded(process.pid())));
    }

    private String run(String... arguments) {
        List<String> argv = new ArrayList<>(List.of("tmux", "-u", "-f", "/dev/null", "-S", socket.toString()));
        argv.addAll(List.of(arguments));
        ProcessBuilder tmux =
                new ProcessBuilder(argv).directory(command.directory()).redirectErrorStream(true);
        tmux.environment().clear();
        tmux.environment().putAll(command.environment());
        tmux.environment().remove("TMUX");
        try {
            Process process = tmux.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("%s: %s", argv, output)
                    .isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
