package dev.reins.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each program as its reader would, in a JVM of its own. */
class ProgramsTest {
    @TempDir
    Path folder;

    @TempDir
    Path temporary;

    @Test
    void helloPrintsTheAnswer() throws Exception {
        assertThat(run(Hello.class, "", List.of(agent("greeter")))).isEqualTo("Hello there\n");
    }

    @Test
    void approvalsPassesOnAYesAndANo() throws Exception {
        assertThat(run(Approvals.class, "y\nn\n", List.of(List.of("Build"), agent("asker"))))
                .containsSubsequence("Allow \"make", "Allow \"Delete\"?", "allow_once then reject_once", "1 declined")
                .doesNotContain("\033");
    }

    @Test
    void ticketsAnswersACallAndRefusesAnUnknownId() throws Exception {
        assertThat(run(Tickets.class, "", List.of(List.of("Look them up"), agent("caller"))))
                .contains("The export drops the last row", "There is no ticket T-9");
    }

    @Test
    void theReviewerGetsTheWritersPatch() throws Exception {
        var arguments = List.of(List.of("Add a line"), agent("writer"), List.of("--"), agent("reviewer"));
        assertThat(run(WriteAndReview.class, "", arguments)).contains("APPROVED: it adds the line");
        assertThat(folder.resolve("notes.txt")).hasContent("new line");
    }

    private String run(Class<?> program, String typed, List<List<String>> arguments) throws Exception {
        List<String> command = java(program);
        arguments.forEach(command::addAll);
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        try (var keyboard = process.getOutputStream()) {
            keyboard.write(typed.getBytes(UTF_8));
        }
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }

    private List<String> agent(String part) {
        List<String> command = java(StandInAgent.class);
        command.add(part);
        return command;
    }

    private List<String> java(Class<?> program) {
        return new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                program.getName()));
    }
}
