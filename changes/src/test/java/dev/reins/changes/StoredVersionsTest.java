package dev.reins.changes;

import static dev.reins.changes.TestProject.REDO;
import static dev.reins.changes.TestProject.UNDO;
import static dev.reins.changes.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.changes.RestoreResult.LeftFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a release stored opens in every later one. When this fails, change the code and never the stored files. */
class StoredVersionsTest {
    @TempDir
    Path scratch;

    private TestProject open(String version) throws Exception {
        TestProject project = new TestProject(scratch);
        Path stored = Path.of(getClass().getResource("stores/" + version).toURI());
        // Git keeps no empty folder, and no time.
        project.sh("""
                mkdir ../data; cp -r '%s/store' ../data/one; mkdir ../data/one/refs; cp '%1$s'/files/* .; chmod 644 *
                sed -i.old "s|/tmp/%s/work|$PWD|g" ../data/one/steps.jsonl
                """.formatted(stored, version));
        return project;
    }

    @Test
    void versionOneClosesItsOpenTurnAndGoesOnAsVersionTwo() throws Exception {
        TestProject project = open("version-1");
        project.age();
        project.sh("touch ../data/one/pulse");
        Path steps = project.store.resolve("steps.jsonl");
        Ledger ledger = project.ledger();

        ledger.recover();
        assertThat(summary(ledger.changes(2))).containsExactly("MODIFIED app.txt", "DELETED notes.txt");
        ledger.restore(UNDO);
        assertThat(project.sh("cat app.txt notes.txt")).isEqualTo("two\nmine\n");
        assertThat(steps).content().startsWith("{\"format\":\"reins-steps\",\"version\":1}\n");

        project.turn(ledger, "echo new >notes.txt");
        assertThat(steps).content().startsWith("{\"format\":\"reins-steps\",\"version\":2}\n");
        Ledger reopened = project.ledger();
        reopened.restore(UNDO);
        reopened.restore(UNDO);
        assertThat(project.sh("cat app.txt notes.txt")).isEqualTo("one\nmine\n");
        reopened.restore(REDO);
        assertThat(project.work.resolve("app.txt")).hasContent("two");
        assertThat(reopened.damagedLines()).isZero();
    }

    @Test
    void versionTwoKeepsItsAuthorsAndItsMerge() throws Exception {
        TestProject project = open("version-2");
        Ledger ledger = project.ledger();

        assertThat(summary(ledger.changes())).containsExactly("ADDED moved.txt", "MODIFIED secret");
        assertThat(TestProject.readable(ledger.changes())).doesNotContain("+new");
        ledger.restore(REDO);
        assertThat(project.sh("xargs <app.txt")).isEqualTo("agent 2 3 4 5 6 7 8 9 mine\n");
        assertThat(ledger.restore(UNDO).left())
                .containsExactly(
                        new LeftFile("moved.txt", ChangeAuthor.INFERRED),
                        new LeftFile("notes.txt", ChangeAuthor.UNKNOWN));
        assertThat(project.sh("head -1 app.txt; cat secret notes.txt moved.txt"))
                .isEqualTo("1\nold\nedited\nonly\n");
    }

    @Test
    void revertedLinesStayRevertedAndCanBeRedone() throws Exception {
        TestProject project = open("reverted-lines");
        Ledger ledger = project.ledger();
        ChangeReview review = ledger.review(new ReviewScope.OfTurn(1));

        assertThat(review.lines(review.changes().files().getFirst()))
                .filteredOn(ReviewLine::reverted)
                .extracting(ReviewLine::text)
                .containsExactly("8", "eight");
        assertThat(ledger.unreportedReverts()).isEmpty();
        ledger.restore(REDO);
        assertThat(project.sh("xargs <app.txt")).isEqualTo("1 two 3 4 5 6 7 eight 9\n");
    }
}
