package dev.reins.cli;

import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;

/** Runs the command in a JVM of its own, with a home and a workspace in one folder. */
final class Reins {
    record Result(int exit, String out, String err) {
        Json json() {
            return Json.parse(out);
        }
    }

    final Path folder;
    final Map<String, String> env = new HashMap<>();
    String terminals = "";
    byte[] stdin = {};

    Reins(Path folder) {
        this.folder = folder;
    }

    static List<String> java(Class<?> main, String... options) {
        List<String> command = new ArrayList<>(ClassArchive.JAVA);
        command.add("-XX:SharedArchiveFile=" + ClassArchive.SHARED.file());
        command.add("-Xlog:cds=off,aot=off");
        command.addAll(List.of(options));
        command.add(main.getName());
        return command;
    }

    /** An argument that is a {@link TestAgent} becomes the agent's command. */
    ProcessBuilder builder(Object... args) throws IOException {
        List<String> command =
                java(Main.class, "-Dreins.terminals=" + terminals, "-Dreins.lib=" + ClassArchive.SHARED.lib());
        for (Object arg : args) {
            if (arg instanceof TestAgent) {
                command.add("--");
                command.addAll(java(TestAgent.class));
            }
            command.add(arg.toString());
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(Files.write(folder.resolve("in"), stdin).toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().keySet().removeIf(name -> name.matches("REINS_.*|NO_COLOR|TERM|JAVA_TOOL_OPTIONS"));
        builder.environment().put("REINS_HOME", folder.resolve("home").toString());
        builder.environment().put("CLASSPATH", ClassArchive.SHARED.classPath());
        builder.environment().putAll(env);
        HostCleanup.watch(folder.resolve("home"));
        return builder;
    }

    Result run(Object... args) throws Exception {
        return finish(builder(args).start());
    }

    Result finish(Process process) throws Exception {
        try {
            Assertions.assertThat(process.waitFor(40, TimeUnit.SECONDS))
                    .as("Reins ended")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        Result result = new Result(process.exitValue(), read("out"), read("err"));
        Assertions.assertThat(result.err()).doesNotContain("\tat ", "Exception");
        return result;
    }

    String read(String name) throws IOException {
        return Files.exists(folder.resolve(name)) ? Files.readString(folder.resolve(name)) : "";
    }

    void awaitText(String name, String text) {
        await().atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .until(() -> read(name).contains(text));
    }

    List<Path> journals() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.endsWith("journal.jsonl")).toList();
        }
    }

    /** One that has ended and that nobody has reaped counts as alive, but has no command. */
    static boolean hasEnded(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .isEmpty();
    }

    static void signal(Process process, String name) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
    }
}
