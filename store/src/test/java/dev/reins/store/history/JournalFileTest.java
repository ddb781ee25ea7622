package dev.reins.store.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalFileTest {
    private static final String LINES = "first\nsécond\nthird\n";

    @TempDir
    Path sessions;

    private final List<String> warnings = new ArrayList<>();
    private long room;

    /** A file on a disk that takes what it has room for, and then fails, as a full one does. */
    private JournalFile written(SessionFolder folder, long bytes) throws IOException {
        room = bytes;
        JournalFile file = new JournalFile(folder, null, warnings::add) {
            @Override
            int writeSome(FileChannel channel, ByteBuffer buffer) throws IOException {
                if (room == 0) {
                    throw new IOException("No space left on device");
                }
                int count = channel.write(buffer.slice().limit((int) Math.min(room, buffer.remaining())));
                buffer.position(buffer.position() + count);
                room -= count;
                return count;
            }
        };
        file.write(LINES.getBytes(UTF_8));
        file.write(LINES.getBytes(UTF_8));
        file.save();
        return file;
    }

    @Test
    void whereverTheDiskFillsUpTheFileGoesOnFromThatByte() throws IOException {
        for (int bytes = 0; bytes < 2 * LINES.length(); bytes++) {
            warnings.clear();
            SessionFolder folder = new SessionFolder(sessions.toFile(), "s" + bytes);
            try (JournalFile file = written(folder, bytes)) {
                assertThat(file.isSaved()).isEqualTo(bytes >= "first\n".length());
                room = Long.MAX_VALUE;
                file.save();
                file.save();
            }
            assertThat(folder.journal()).content(UTF_8).isEqualTo(LINES + LINES);
            assertThat(warnings)
                    .satisfiesExactly(
                            first -> assertThat(first).contains("unsaved", "No space left"),
                            second -> assertThat(second).contains("caught up"));
        }
    }

    @Test
    void aDiskThatStaysFullLeavesWholeLinesOrNothingAndNoLock() throws IOException {
        SessionFolder torn = new SessionFolder(sessions.toFile(), "torn");
        SessionFolder none = new SessionFolder(sessions.toFile(), "none");
        written(torn, 9).close();
        written(none, 3).close();

        assertThat(torn.journal()).content().isEqualTo("first\n");
        try (var lock = torn.tryLock()) {
            assertThat(lock).isNotNull();
        }
        assertThat(none.path()).doesNotExist();
    }

    @Test
    void aFileInItsPlaceIsReplacedOnlyIfThatLosesNoLine() throws IOException {
        SessionFolder folder = new SessionFolder(sessions.toFile(), "s");
        Path journal = folder.journal().toPath();
        try (JournalFile file = written(folder, Long.MAX_VALUE)) {
            PrivateFiles.replace(journal, (LINES + "another's\n").getBytes(UTF_8));
            file.write(LINES.getBytes(UTF_8));

            assertThat(journal).content(UTF_8).isEqualTo(LINES + "another's\n");
            assertThat(warnings).singleElement().asString().contains("another journal");

            PrivateFiles.replace(journal, LINES.getBytes(UTF_8));
            file.save();
        }
        assertThat(journal).content(UTF_8).isEqualTo(LINES.repeat(3));
    }

    @Test
    void aRecordThatWasBegunAndNeverEndedLeavesNoTornLine() throws IOException {
        SessionFolder folder = new SessionFolder(sessions.toFile(), "s");
        try (JournalFile file = written(folder, Long.MAX_VALUE)) {
            file.write("half a rec".getBytes(UTF_8));
        }
        assertThat(folder.journal()).content(UTF_8).isEqualTo(LINES + LINES);
    }

    @Test
    void wholeLinesStayWhenTheSameWriteBeganALongOneThatNeverEnded() throws IOException {
        SessionFolder folder = new SessionFolder(sessions.toFile(), "s");
        try (JournalFile file = written(folder, Long.MAX_VALUE)) {
            file.write((LINES + "é".repeat(200_000)).getBytes(UTF_8));
            file.write("x".repeat(200_000).getBytes(UTF_8));
        }
        assertThat(folder.journal()).content(UTF_8).isEqualTo(LINES.repeat(3));
    }

    @Test
    void aRemovedFolderGetsItsTitleAndPinBack() throws IOException {
        SessionFolder folder = new SessionFolder(sessions.toFile(), "s");
        try (JournalFile file = written(folder, Long.MAX_VALUE)) {
            folder.setMetadata("title", "Mine");
            file.save();
            folder.setMetadata("pinned", true);
            file.save();
            PrivateFiles.deleteTree(folder.path());
            file.save();
        }
        assertThat(folder.describe())
                .extracting(SavedSession::title, SavedSession::pinned)
                .containsExactly("Mine", true);
    }
}
