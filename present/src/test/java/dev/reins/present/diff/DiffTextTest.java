package dev.reins.present.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.model.ToolContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTextTest {
    @TempDir
    Path folder;

    private static List<String> marked(List<String> removed, List<String> added) {
        List<String> lines = Stream.concat(removed.stream(), added.stream()).toList();
        List<List<ChangedWords.CharRange>> marks = ChangedWords.of(removed, added);
        return IntStream.range(0, lines.size())
                .mapToObj(at -> marks.get(at).stream()
                        .map(range -> lines.get(at).substring(range.start(), range.end()))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    @Test
    void onlyTheWordsThatDifferAreMarked() {
        assertThat(marked(List.of("total = sum(prices[1:], start)"), List.of("total = sum(prices, first value)")))
                .containsExactly("[1:]|start", "first value");
        assertThat(marked(List.of("名前は😀です"), List.of("名前は😁です"))).containsExactly("😀", "😁");
    }

    @Test
    void aLineThatIsAllNewHasNoMarks() {
        assertThat(marked(List.of("int a = 1;"), List.of("int a = 2;", "launch(rocket)")))
                .containsExactly("1", "2", "");
    }

    private String header(String before, String after, boolean made) {
        var change = new ToolContent.Change("modify", folder.resolve("a.txt").toString(), null, before, after);
        return Diffs.unified(new ToolContent.Diff(List.of(change), null), EditLocator.onDisk(folder, made))
                .lines()
                .skip(2)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aPieceOfAFileHasTheNumbersOfItsPlaceOrNone() throws IOException {
        Files.writeString(folder.resolve("a.txt"), "same\r\nsame\r\nbefore the old\r\nafter\r\n");

        assertThat(header("the old\nafter", "the new\nafter", false)).isEqualTo("@@ -3,2 +3,2 @@");
        assertThat(header("earlier", "after", true)).isEqualTo("@@ -4,1 +4,1 @@");
        assertThat(header("same", "other", false)).isEqualTo("@@ … @@");
        assertThat(header("gone", "after", false)).isEqualTo("@@ … @@");
    }
}
