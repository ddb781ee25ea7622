package dev.reins.terminal.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.present.wording.ShortPaths;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Span;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolLinesTest {
    private static final Path WORKSPACE = Path.of("/w");

    private static List<String> row(String title, ToolKind kind, Status status, Json input, ToolContent... content) {
        var call = new Entry.ToolCall(
                "t", title, null, kind, status, List.of(content), List.of(), input, Json.ABSENT, false);
        return new ToolLines(WORKSPACE, 60)
                .of(call, List.of(), Line.EMPTY).stream().map(Line::text).toList();
    }

    private static ToolContent.Diff change(String before, String after) {
        return new ToolContent.Diff(List.of(new ToolContent.Change("modify", "/w/a.txt", null, before, after)), null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "edit", "w/a.txt", "a.txt", "Edit /w/a.txt", "Editing files"})
    void anEditReadsTheSameWhateverTheAgentCallsIt(String title) {
        assertThat(row(
                        title,
                        ToolKind.EDIT,
                        Status.COMPLETED,
                        Json.object("filePath", "/w/a.txt"),
                        change("old", "new\nmore")))
                .containsExactly("✓ Edit a.txt +2 −1");
    }

    @Test
    void anEditThatWasNotMadeClaimsNoChange() {
        assertThat(row("Fix it", ToolKind.EDIT, Status.CANCELLED, Json.ABSENT, change("old", "new")))
                .containsExactly("⊘ Fix it · cancelled", "  a.txt");
    }

    @Test
    void aCommandShowsTheEndOfItsOutputWithoutAFence() {
        var output = new ToolContent.Output(new Content.Text("```console\n1\n2\n3\n4\n5\n6\n```"));
        assertThat(row("Terminal", ToolKind.EXECUTE, Status.COMPLETED, Json.object("command", "seq 6"), output))
                .containsExactly("✓ $ seq 6", "  │ … 2 earlier lines", "  │ 3", "  │ 4", "  │ 5", "  │ 6");
    }

    @Test
    void aCommandsOwnOutputIsPreferredToAReportAboutIt() {
        var report = new ToolContent.Output(new Content.Text("Output: one\nError: (none)\nExit Code: 0"));
        var call = new Entry.ToolCall(
                "t",
                "echo one",
                null,
                ToolKind.EXECUTE,
                Status.COMPLETED,
                List.of(report),
                List.of(),
                Json.ABSENT,
                Json.object("output", "one"),
                false);
        assertThat(new ToolLines(WORKSPACE, 60).of(call, List.of(), Line.EMPTY))
                .map(Line::text)
                .containsExactly("✓ echo one", "  │ one");
    }

    @Test
    void aRunningCommandShowsItsLatestLines() {
        ToolContent[] chunks = IntStream.rangeClosed(1, 1000)
                .mapToObj(i -> new ToolContent.Output(new Content.Text(i + "\n")))
                .toArray(ToolContent[]::new);
        assertThat(row("bash", ToolKind.EXECUTE, Status.IN_PROGRESS, Json.object("command", "seq"), chunks))
                .containsExactly("● $ seq", "  │ 997", "  │ 998", "  │ 999", "  │ 1000");
    }

    @Test
    void onlyPathsInTheWorkspaceAreShortened() {
        assertThat(ShortPaths.in("cp '/w/a' /x/w/b /www/c /w/", WORKSPACE)).isEqualTo("cp 'a' /x/w/b /www/c /w/");
    }

    @Test
    void aDiffHidesNothingFromWhoeverApprovesIt() {
        List<Line> lines = DiffLines.of(change("-- a\n", "++ \033[8mb\u202Ec\n"), false, WORKSPACE, 60);
        assertThat(lines).map(Line::text).containsExactly("a.txt +1 −1", "@@ … @@", "- -- a", "+ ++ ␛[8mb<U+202E>c");
        assertThat(lines.get(2).spans()).allMatch(span -> span.style().equals(Style.BAD));
        assertThat(lines.get(3).spans()).allMatch(span -> span.style().equals(Style.GOOD));
    }

    @Test
    void aPatchIsPartedByFileAndKeepsChangesOfMode() {
        String patch = """
                diff --git a/run b/run
                old mode 100644
                new mode 100755
                diff --git /w/b /w/b
                new file mode 100644
                --- /dev/null
                +++ /w/b
                @@ -0,0 +1 @@
                +text
                """;
        var diff = new ToolContent.Diff(List.of(new ToolContent.Change("add", "/w/b", null, null, null)), patch);
        assertThat(DiffLines.of(diff, false, WORKSPACE, 60))
                .map(Line::text)
                .containsExactly(
                        "run", "old mode 100644", "new mode 100755", "", "b (new) +1", "@@ -0,0 +1 @@", "+ text");
    }

    @Test
    void valuesAreLabelledFieldsAndLists() {
        Json value = Json.object(
                "run",
                "ls\rrm",
                "text",
                "a\nb",
                "items",
                Json.array(Json.object("n", 1, "on", true), "x"),
                "none",
                Json.array());
        assertThat(FieldLines.of(value, 40))
                .map(Line::text)
                .containsExactly(
                        "run: ls␍rm",
                        "text:",
                        "  a",
                        "  b",
                        "items:",
                        "  • n: 1",
                        "    on: true",
                        "  • x",
                        "none: (empty)");
    }

    @Test
    void aDeeplyNestedValueStaysWithinTheWidth() {
        List<Line> lines = FieldLines.of(Json.parse("{\"a\":[".repeat(500) + "7" + "]}".repeat(500)), 40);
        assertThat(lines)
                .allMatch(line -> line.width() <= 40)
                .anyMatch(line -> line.text().contains("7"));
    }

    @Test
    void tagCharactersAndSoftHyphensAreSpelledOut() {
        assertThat(VerbatimText.line("a" + Character.toString(0xAD) + Character.toString(0xE0041), Style.PLAIN)
                        .text())
                .isEqualTo("a<U+00AD><U+E0041>");
    }

    @Test
    void onlyTheProgramOfACommandIsYellow() {
        var call = new Entry.ToolCall(
                "t",
                "",
                null,
                ToolKind.EXECUTE,
                Status.COMPLETED,
                List.of(),
                List.of(),
                Json.object("command", "seq 6"),
                Json.ABSENT,
                false);
        assertThat(new ToolLines(WORKSPACE, 60)
                        .of(call, List.of(), Line.EMPTY)
                        .getFirst()
                        .spans())
                .endsWith(new Span("$ seq", Style.WARNING), new Span(" 6", Style.PLAIN));
    }

    @Test
    void aRefusedPlanIsNotRepeated() {
        List<ToolContent> content = List.of(new ToolContent.Output(new Content.Text("# Steps")));
        var call = new Entry.ToolCall(
                "c",
                "Approve Plan",
                null,
                ToolKind.SWITCH_MODE,
                Status.FAILED,
                content,
                List.of(),
                Json.object("plan", "# Steps\n"),
                Json.ABSENT,
                false);
        assertThat(new ToolLines(Path.of("/w"), 80).of(call, List.of(), Line.EMPTY))
                .map(Line::text)
                .containsExactly("✗ Approve Plan");
    }
}
