package dev.reins.client.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.reins.client.process.CommandText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random lines, and what real shells make of them. */
class ShellPropertyTest {
    /** No slash among them, so no line can reach beyond its folder. */
    private static final List<String> PIECES = List.of(
            " ",
            " ",
            " ",
            " good ",
            " bad ",
            " bad ",
            "bad",
            "x",
            ";",
            "\n",
            "&&",
            "||",
            "|",
            "'",
            "\"",
            "\\",
            "`",
            "$(",
            "(",
            ")",
            "$",
            "${x:-",
            "{ ",
            "}",
            "#",
            ">",
            "<",
            "<<E\n",
            "<<'E'\n",
            "<<-E\n",
            "\nE\n",
            "\n E\n",
            "\\\n",
            "x=",
            "eval ",
            "command ",
            "$'",
            "$\"",
            "\t",
            "\r",
            "*");

    /** The parts of lines that allow rules grant, and of near misses. Only /dev/null is named outside the folder. */
    private static final List<String> SEQUENCE_PIECES = List.of(
            " && good ",
            " || good ",
            "; good ",
            " | good ",
            "\ngood ",
            " && (good ",
            ")",
            " 2>&1",
            " >/dev/null",
            " &>/dev/null",
            " </dev/null",
            " && cd sub",
            " && cd ..",
            "; cd ..",
            " || cd sub",
            " | cd sub",
            " && cd gone",
            " <<'E'\n@\nE\ngood ",
            " <<-\"E\" | good\n@\n\tE\ngood ",
            " \"$(cat <<'E'\n@\nE\n)\"",
            " \"$(cat <<'E'\n@\nE\n)\"",
            " bad",
            "@");

    private static final int LINES = Integer.getInteger("reins.shellLines", 300);

    @Provide
    Arbitrary<List<String>> arguments() {
        return Arbitraries.of(PIECES)
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts))
                .list()
                .ofMaxSize(4);
    }

    @Property(seed = "1", tries = 2000)
    void anyTextIsReadToItsEnd(@ForAll("arguments") List<String> pieces) {
        String text = String.join("", pieces);
        CommandLine line = assertTimeoutPreemptively(Duration.ofSeconds(20), () -> new CommandLine(text));
        assertThat(line.commands).noneMatch(List::isEmpty);
    }

    @Property(seed = "1")
    void quotedArgumentsAreReadBackExactlyAndGranted(@ForAll("arguments") List<String> arguments) {
        List<String> argv = Stream.concat(Stream.of("good"), arguments.stream()).toList();
        CommandLine line = new CommandLine(CommandText.command(argv));

        assertThat(line.simple).extracting(ShellWord::text).isEqualTo(argv);
        assertThat(new CommandPattern("good *", true).grants(line)).isTrue();
        assertThat(new CommandPattern("bad", false).occursIn(line)).isEqualTo(MatchResult.NO);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sh", "bash"})
    void aShellRunsNothingThatARuleOverlooked(String shell, @TempDir Path folder)
            throws IOException, InterruptedException {
        List<String> lines = lines(new Random(1));
        List<String> ran = run(shell, lines, folder);

        assertThat(ran).anyMatch(programs -> programs.contains("bad")).contains("good");
        for (int i = 0; i < lines.size(); i++) {
            CommandLine line = new CommandLine(lines.get(i));
            if (new CommandPattern("good *", true).grants(line)) {
                assertThat(ran.get(i)).as(lines.get(i)).isIn("good", "");
            }
            if (ran.get(i).contains("bad")) {
                assertThat(new CommandPattern("bad", false).occursIn(line))
                        .as(lines.get(i))
                        .isNotEqualTo(MatchResult.NO);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sh", "bash"})
    void aShellRunsOnlyAllowedCommandsOfAGrantedLineAndStaysInTheWorkspace(String shell, @TempDir Path folder)
            throws IOException, InterruptedException {
        Random random = new Random(1);
        AllowedCommands allowed = new AllowedCommands(
                List.of(new CommandPattern("good *", true)),
                path -> Path.of("/work").resolve(path).normalize().startsWith("/work"));
        List<String> granted = Stream.generate(() -> sequence(random))
                .limit(LINES * 4L)
                .filter(text -> {
                    CommandLine line = new CommandLine(text);
                    return line.problem() == null && allowed.granting(line) != null;
                })
                .limit(LINES)
                .toList();
        List<String> ran = run(shell, granted, folder);

        assertThat(granted).anyMatch(line -> line.contains("$(cat") && line.contains("bad"));
        assertThat(ran).hasSameSizeAs(granted).contains("goodgoodgood");
        for (int i = 0; i < granted.size(); i++) {
            assertThat(ran.get(i)).as(granted.get(i)).matches("(good)*");
        }
    }

    /** Each @ in a piece is random text. */
    private static String sequence(Random random) {
        StringBuilder line = new StringBuilder("good");
        for (int left = 1 + random.nextInt(5); left > 0; left--) {
            StringBuilder text = new StringBuilder(random.nextInt(8) == 0 ? "E" : "");
            random.ints(random.nextInt(6), 0, PIECES.size()).forEach(at -> text.append(PIECES.get(at)));
            line.append(
                    SEQUENCE_PIECES.get(random.nextInt(SEQUENCE_PIECES.size())).replace("@", text));
        }
        return line.toString();
    }

    private static List<String> lines(Random random) {
        return Stream.generate(() -> {
                    StringBuilder line = new StringBuilder(random.nextInt(4) == 0 ? "" : "good ");
                    random.ints(1 + random.nextInt(8), 0, PIECES.size()).forEach(at -> line.append(PIECES.get(at)));
                    return line.toString();
                })
                // A function could call itself without end.
                .filter(line -> !line.matches("(?s).*\\([\\s\\\\]*\\).*"))
                .limit(LINES)
                .toList();
    }

    /** For each line, the names of the programs that it ran. They are functions, and nothing else is on the PATH. */
    private static List<String> run(String shell, List<String> lines, Path folder)
            throws IOException, InterruptedException {
        StringBuilder script = new StringBuilder("""
                PATH=/nowhere; exec 9>&1; bad() { printf bad >&9; }; cat() { :; }
                good() { case $PWD in */work | */work/*) printf good >&9;; *) printf outside >&9;; esac; }
                """);
        for (String line : lines) {
            script.append("(")
                    .append(CommandText.command(List.of("eval", line)))
                    .append("; wait) </dev/null >/dev/null; echo .\n");
        }
        Path file = Files.writeString(folder.resolve("script"), script);
        Process process = new ProcessBuilder(shell, file.toString())
                .directory(Files.createDirectories(folder.resolve("work/sub"))
                        .getParent()
                        .toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
        return output.lines().map(programs -> programs.replace(".", "")).toList();
    }
}
