package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineMergeTest {
    @TempDir
    Path folder;

    /** A full stop stands for a line break, and a tilde for a carriage return. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.b.c.    | A.b.c.     | a.B.c.     | A.B.c.     | A.B.c.
            a.b.c.    | a.b.x.c.   | a.c.       | a.x.c.     | a.x.c.
            a.b.c.    | a.x.b.c.   | a.B.c.     | a.x.B.c.   | a.x.B.c.
            a.b.c.    | x.a.b.c.   | a.b.c.y.   | x.a.b.c.y. | x.a.b.c.y.
            a.b.c.    | A.b.C.     | A.b.c.     | A.b.C.     | A.b.C.
            a~.b~.c   | A~.b~.c    | a~.b~.C    | A~.b~.C    | A~.b~.C
            a.b.c.    | x.b.C.     | y.b.c.     |            | y.b.C.
            a.b.c.    | a.x.b.c.   | a.y.b.c.   |            | a.y.b.c.
            a.b.c.d.  | a.b.x.c.d. | a.d.       |            | a.d.
            a.b.c.d.  | X.d.       | A.b.C.d.   |            | A.b.C.d.
            a.b.      | a.b.x.     | a.b        |            |
            a.0.b.    | A.0.b.     | a.0.B.     |            |
            """)
    void onlyTheSameLinesConflict(String base, String ours, String theirs, String merged, String withTheirs)
            throws IOException {
        assertThat(merge(base, ours, theirs, false)).isEqualTo(merged);
        assertThat(merge(base, ours, theirs, true)).isEqualTo(withTheirs);
    }

    private String merge(String base, String ours, String theirs, boolean theirsWin) throws IOException {
        SnapshotStore store = new SnapshotStore(folder, System.getenv());
        store.create();
        byte[] merged = LineMerge.merge(
                store.git(), write("base", base), write("ours", ours), write("theirs", theirs), theirsWin);
        return merged == null
                ? null
                : new String(merged, ISO_8859_1).replace('\n', '.').replace('\r', '~');
    }

    /** A zero makes the file binary. */
    private Path write(String name, String text) throws IOException {
        return Files.writeString(
                folder.resolve(name), text.replace('.', '\n').replace('~', '\r').replace('0', '\0'));
    }
}
