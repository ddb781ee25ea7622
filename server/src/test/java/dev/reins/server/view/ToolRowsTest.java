package dev.reins.server.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.model.ToolContent;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ToolRowsTest {
    private static final Path WORKSPACE = Path.of("/work");

    private static List<DiffView.DiffFile> diff(String path, String before, String after) {
        ToolContent.Change change = new ToolContent.Change("modify", path, null, before, after);
        return DiffView.of(List.of(new ToolContent.Diff(List.of(change), null)), WORKSPACE, 3, text -> text);
    }

    @Test
    void aChangedLineThatLooksLikeAHeadingIsShown() {
        assertThat(PageJson.write(diff("/work/a.sql", "-- old\n", "++ new\n")))
                .hasToString("[{\"path\":\"a.sql\",\"added\":1,\"removed\":1,"
                        + "\"lines\":[[\"-\",\"-- old\",0],[\"+\",\"++ new\",0]],\"more\":0}]");
    }

    @Test
    void linesPastTheLimitAreCounted() {
        DiffView.DiffFile file = diff("a", null, "line\n".repeat(10)).getFirst();
        assertThat(file.added()).isEqualTo(10);
        assertThat(file.more()).isEqualTo(7);
    }

    @Test
    void aPatchIsPartedIntoItsFiles() {
        String patch = """
                diff --git a/x b/x
                --- a/x
                +++ b/x
                @@ -1 +1 @@
                -a
                +b
                diff --git a/y b/y
                --- a/y
                +++ /dev/null
                @@ -1 +0,0 @@
                -c
                """;
        assertThat(DiffView.read(patch, "", 100, text -> text))
                .map(file -> file.path() + file.added() + file.removed())
                .containsExactly("x11", "y01");
    }

    @Test
    void aPatchThatIsNotGitsIsPartedAtItsHeadersOnly() {
        String lookalike = "--- x\n+++ x\n@@ -1 +1 @@\n--- old\n+++ new\n@@ -9 +9 @@\n-a\n+b\n";
        String miscounted = "--- y\n+++ y\n@@ -1,7 +1,7 @@\n-c\n--- z\n+++ z\n@@ -1 +1 @@\n+d\n";
        assertThat(DiffView.read(lookalike + miscounted, "", 100, text -> text))
                .map(file -> file.path() + file.added() + file.removed())
                .containsExactly("x22", "y01", "z10");
    }

    @Test
    void outputKeepsItsColoursAndLosesWhatWasOverwritten() {
        assertThat(PageJson.write(
                        AnsiOutput.of("gone\n10%\r100%\r\n\u001b]0;title\u0007\u001b[1;31mbad\u001b[0m\n", 2)))
                .hasToString("{\"lines\":[[[\"\",\"100%\"]],[[\"red bold\",\"bad\"]]],\"cut\":true}");
    }

    @Test
    void aQuestionHidesNothing() {
        assertThat(PageText.revealed("ls\r\u202e" + " ".repeat(50) + "\n".repeat(9) + "rm"))
                .isEqualTo("ls␍<U+202E> <50 spaces> \n<8 blank lines>\nrm");
    }
}
