package dev.reins.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.reins.changes.RestoreRequest.Direction;
import dev.reins.changes.RestoreResult.RestoreStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineRevertTest {
    private static final ReviewScope TURN = new ReviewScope.OfTurn(1);
    private static final ReviewScope SESSION = new ReviewScope.OfSession();

    private final TestProject project;
    private final Ledger ledger;

    LineRevertTest(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch).commit("seq 1 12 > a.txt");
        ledger = project.ledger();
    }

    private static FileChange file(ChangeReview review, String path) {
        return review.changes().files().stream()
                .filter(each -> each.path().equals(path))
                .findFirst()
                .orElseThrow();
    }

    /** The runs of changed lines. */
    private static List<List<ReviewLine>> hunks(ChangeReview review, String path) {
        List<List<ReviewLine>> hunks = new ArrayList<>();
        boolean inHunk = false;
        for (ReviewLine line : review.lines(file(review, path))) {
            if (line.isChanged() && !inHunk) {
                hunks.add(new ArrayList<>());
            }
            inHunk = line.isChanged() && hunks.getLast().add(line);
        }
        return hunks;
    }

    private RestoreResult restore(Direction direction, ReviewScope scope, String path, List<ReviewLine> lines) {
        ChangeReview review = ledger.review(scope);
        return ledger.restoreLines(new LineRequest(
                direction,
                scope,
                path,
                review.version(file(review, path)),
                lines.stream()
                        .filter(ReviewLine::isRemoved)
                        .map(ReviewLine::oldNumber)
                        .toList(),
                lines.stream()
                        .filter(ReviewLine::isAdded)
                        .map(ReviewLine::newNumber)
                        .toList()));
    }

    private RestoreResult revert(ReviewScope scope, String path, int hunk) {
        return restore(
                Direction.UNDO, scope, path, hunks(ledger.review(scope), path).get(hunk));
    }

    private String words(String path) {
        return project.sh("cat " + path).replace('\n', ' ').strip();
    }

    /** Few different lines, so that most texts can be lined up in several ways. */
    private static List<String> randomLines(Random random, List<String> like, String lineBreak) {
        List<String> lines = new ArrayList<>(like);
        for (int edits = like.isEmpty() ? 14 : 2 + random.nextInt(6); edits > 0; edits--) {
            int at = random.nextInt(lines.size() + 1);
            if (at < lines.size() && !like.isEmpty() && random.nextBoolean()) {
                lines.remove(at);
            } else {
                lines.add(
                        at,
                        List.of("", "}", "a", "b", "é").get(random.nextInt(5))
                                + (random.nextInt(12) == 0 ? "\r\n" : lineBreak));
            }
        }
        return lines;
    }

    private static String text(List<String> lines, boolean endsOpen) {
        String text = String.join("", lines);
        return endsOpen ? text.replaceFirst("\r?\n\\z", "") : text;
    }

    /** What git makes of the old text with only these hunks, as a check that shares no code with the revert. */
    private String applied(String old, List<List<ReviewLine>> all, Set<Integer> reverted, List<ReviewLine> shown)
            throws IOException {
        StringBuilder patch = new StringBuilder("--- a/x\n+++ b/x\n");
        int shift = 0;
        for (int i = 0; i < all.size(); i++) {
            List<ReviewLine> hunk = all.get(i);
            int first = shown.indexOf(hunk.getFirst());
            int before = first == 0 ? 0 : shown.get(first - 1).oldNumber();
            int removed = (int) hunk.stream().filter(ReviewLine::isRemoved).count();
            int added = hunk.size() - removed;
            if (!reverted.contains(i)) {
                patch.append("@@ -%d,%d +%d,%d @@\n"
                        .formatted(before + Math.min(1, removed), removed, before + shift + Math.min(1, added), added));
                for (ReviewLine line : hunk) {
                    patch.append(line.isAdded() ? '+' : '-').append(line.text());
                    patch.append(line.lineBreak().isEmpty() ? "\n\\ No newline at end of file\n" : line.lineBreak());
                }
                shift += added - removed;
            }
        }
        Path copy = Files.writeString(project.root.resolve("x"), old);
        Files.writeString(project.root.resolve("x.patch"), patch);
        if (reverted.size() < all.size()) {
            project.sh(project.root, "git apply --unidiff-zero --whitespace=nowarn x.patch");
        }
        return Files.readString(copy);
    }

    @Test
    void revertingAnyHunksInAnyOrderGivesTheFileThatApplyingTheOthersGives() throws IOException {
        Random random = new Random(19);
        List<String> olds = new ArrayList<>();
        Path written = Files.createDirectories(project.root.resolve("written"));
        for (int i = 0; i < 16; i++) {
            String lineBreak = i % 2 == 0 ? "\n" : "\r\n";
            List<String> lines = randomLines(random, List.of(), lineBreak);
            olds.add(text(lines, (i & 2) != 0));
            Files.writeString(project.work.resolve("f" + i), olds.getLast());
            Files.writeString(written.resolve("f" + i), text(randomLines(random, lines, lineBreak), (i & 4) != 0));
        }
        project.turn(ledger, "cp ../written/* .");
        int steps = 0;
        for (FileChange file : ledger.changes().files()) {
            String old = olds.get(Integer.parseInt(file.path().substring(1)));
            List<ReviewLine> shown = ledger.review(TURN).lines(file);
            List<List<ReviewLine>> hunks = hunks(ledger.review(TURN), file.path());
            Set<Integer> reverted = new HashSet<>();
            for (int left = hunks.size() + 1; left > 0; left--, steps++) {
                int hunk = random.nextInt(hunks.size());
                Direction direction = reverted.add(hunk) || !reverted.remove(hunk) ? Direction.UNDO : Direction.REDO;
                RestoreResult result =
                        restore(direction, random.nextBoolean() ? TURN : SESSION, file.path(), hunks.get(hunk));
                assertThat(result.status()).isEqualTo(RestoreStatus.DONE);
                assertThat(Files.readString(project.work.resolve(file.path())))
                        .as("%s without %s", file.path(), reverted)
                        .isEqualTo(applied(old, hunks, reverted, shown));
            }
        }
        assertThat(steps).isGreaterThan(50);
    }

    @Test
    void aRevertedHunkLeavesTheSessionsPatchAndStaysInTheReview() {
        project.turn(ledger, "sed -i 's/^2$/two/; s/^9$/9\\nstray/' a.txt");
        revert(SESSION, "a.txt", 1);

        assertThat(words("a.txt")).isEqualTo("1 two 3 4 5 6 7 8 9 10 11 12");
        assertThat(ledger.changes().linesAdded()).isEqualTo(1);
        for (ReviewScope scope : List.of(TURN, SESSION)) {
            ChangeReview review = project.ledger().review(scope);
            assertThat(review.changes().linesAdded()).isEqualTo(1);
            assertThat(review.lines(file(review, "a.txt")))
                    .filteredOn(ReviewLine::reverted)
                    .extracting(ReviewLine::text)
                    .containsExactly("stray");
            assertThat(review.lines(file(review, "a.txt")).getLast())
                    .isEqualTo(new ReviewLine(12, 13, 12, "12", "\n", false));
        }
        assertThat(ledger.unreportedReverts()).containsExactly(new UnreportedRevert(0, true, List.of("a.txt")));
        ledger.markReported();
        assertThat(ledger.unreportedReverts()).isEmpty();
    }

    @Test
    void oneLineOfANewFileCanBeDropped() {
        project.turn(ledger, "printf 'a\\nstray\\nb\\n' > new.txt");
        List<ReviewLine> lines = hunks(ledger.review(TURN), "new.txt").getFirst();

        restore(Direction.UNDO, TURN, "new.txt", lines.subList(1, 2));
        assertThat(words("new.txt")).isEqualTo("a b");
        restore(Direction.UNDO, TURN, "new.txt", lines);
        assertThat(project.work.resolve("new.txt")).doesNotExist();
        assertThat(ledger.turns().getFirst().undoable()).isZero();
        restore(Direction.REDO, SESSION, "new.txt", lines.subList(2, 3));
        assertThat(words("new.txt")).isEqualTo("b");
    }

    @Test
    void redoWalksBackThroughHunksAndUndosInTheirOrder() {
        project.turn(ledger, "sed -i 's/^2$/two/; s/^5$/five/; s/^9$/nine/' a.txt");
        revert(TURN, "a.txt", 0);
        revert(TURN, "a.txt", 2);
        RestoreResult undone = ledger.restore(TestProject.UNDO);
        assertThat(undone.merged()).isEmpty();
        assertThat(words("a.txt")).isEqualTo("1 2 3 4 5 6 7 8 9 10 11 12");

        List<String> seen = new ArrayList<>();
        while (ledger.restore(TestProject.REDO).status() == RestoreStatus.DONE) {
            seen.add(words("a.txt").replaceAll(" ?\\d", "").strip());
        }
        assertThat(seen).containsExactly("five", "five nine", "two five nine");
    }

    @Test
    void theUsersLaterEditsStayAndTheirEditOfTheHunkStopsItsRevert() {
        project.turn(ledger, "sed -i 's/^2$/two/; s/^9$/nine/' a.txt");
        project.user("sed -i '1i mine' a.txt; sed -i 's/nine/NINE/' a.txt");

        assertThat(revert(TURN, "a.txt", 0).merged()).containsExactly("a.txt");
        assertThat(revert(TURN, "a.txt", 1).conflicts()).containsExactly("a.txt");
        assertThat(words("a.txt")).isEqualTo("mine 1 2 3 4 5 6 7 8 NINE 10 11 12");
    }

    @Test
    void linesThatWereShownBeforeALaterTurnAreNotReverted() {
        project.turn(ledger, "sed -i 's/^2$/two/' a.txt");
        ChangeReview shown = ledger.review(SESSION);
        project.turn(ledger, "sed -i '1i top' a.txt");

        var late = new LineRequest(
                Direction.UNDO, SESSION, "a.txt", shown.version(file(shown, "a.txt")), List.of(2), List.of(2));
        assertThatThrownBy(() -> ledger.restoreLines(late)).hasMessageContaining("changed since it was shown");
    }

    @Test
    void aRenameAndABinaryFileAreRevertedWholeInTheSessionAndComeBack() {
        project.turn(ledger, "mv a.txt b.txt; echo 13 >> b.txt; printf 'a\\0b' > data");
        for (String path : List.of("b.txt", "data")) {
            restore(Direction.UNDO, SESSION, path, List.of());
        }
        assertThat(project.sh("git status --porcelain")).isEmpty();
        assertThat(ledger.review(SESSION).changes().files()).hasSize(2).allMatch(FileChange::reverted);

        restore(Direction.REDO, SESSION, "b.txt", List.of());
        assertThat(project.sh("ls; tail -1 b.txt")).isEqualTo("b.txt\n13\n");
    }

    @Test
    void aWorktreesScopeHasCommitsAndAnyonesEditsInTheCheckoutsLineEnds() {
        project.sh("git config core.autocrlf true; rm a.txt; git checkout -q a.txt");
        ReviewScope scope =
                new ReviewScope.OfWorktree(project.sh("git rev-parse HEAD").strip());
        project.turn(ledger, "sed -i 's/^2\\r/two\\r/' a.txt; git commit -qam two");
        project.user("sed -i 's/^9\\r/nine\\r/' a.txt");
        assertThat(hunks(ledger.review(scope), "a.txt")).hasSize(2);

        revert(scope, "a.txt", 1);
        assertThat(project.sh("git status --porcelain")).isEmpty();
        restore(
                Direction.REDO,
                scope,
                "a.txt",
                hunks(ledger.review(scope), "a.txt").get(1));
        assertThat(project.sh("sed -n 9p a.txt")).isEqualTo("nine\r\n");
    }

    @Test
    void aRewindUndoesEveryLaterTurnOrNone() {
        project.turn(ledger, "echo 1 > one");
        project.turn(ledger, "mkdir d; echo 2 > d/two; sed -i 's/^2$/two/' a.txt");
        project.turn(ledger, "echo 3 > three; echo 3 > d/three; sed -i 's/^9$/nine/' a.txt");
        project.user("sed -i 's/^5$/mine/' a.txt; echo edited > d/two");
        RestoreRequest rewind = RestoreRequest.of(Direction.REWIND).ofTurn(2, List.of());
        long revision = Ledger.revision(project.store);

        assertThat(ledger.restore(rewind).conflicts()).containsExactly("d/two");
        assertThat(project.sh("ls")).isEqualTo("a.txt\nd\none\nthree\n");
        assertThat(Ledger.revision(project.store)).isEqualTo(revision);

        project.user("echo 2 > d/two");
        assertThat(ledger.restore(rewind).paths()).containsExactly("a.txt", "d/three", "d/two", "three");
        assertThat(project.sh("ls")).isEqualTo("a.txt\none\n");
        assertThat(words("a.txt")).isEqualTo("1 2 3 4 mine 6 7 8 9 10 11 12");
    }

    @Test
    void aCopyFromBeforeATurnKnowsWhatWasRevertedOfEarlierTurnsSince() {
        project.turn(ledger, "echo 1 > one; sed -i 's/^2$/two/; s/^9$/nine/' a.txt");
        project.turn(ledger, "echo 2 > two");
        ledger.restore(TestProject.UNDO.ofTurn(1, List.of("one")));
        revert(TURN, "a.txt", 0);

        Ledger copy = project.ledger("copy");
        copy.inherit(project.store, 1);
        assertThat(copy.turns()).hasSize(1);
        assertThat(copy.changes().files())
                .extracting(FileChange::path, FileChange::linesAdded)
                .containsExactly(tuple("a.txt", 1));
    }

    @Test
    void aChangeThatTheAgentMakesAgainAfterItsRevertIsShownAsNew() {
        for (int turn = 1; turn <= 2; turn++) {
            project.turn(ledger, "sed -i 's/^2$/two/' a.txt");
            for (ReviewScope scope : List.of(new ReviewScope.OfTurn(turn), SESSION)) {
                assertThat(hunks(ledger.review(scope), "a.txt").getFirst()).noneMatch(ReviewLine::reverted);
            }
            revert(SESSION, "a.txt", 0);
            assertThat(project.sh("git status --porcelain")).isEmpty();
        }
    }

    @Test
    void aRevertOfLinesFromSeveralTurnsIsNoConflictForARewind() {
        project.turn(ledger, "sed -i 's/^2$/two/' a.txt");
        project.turn(ledger, "sed -i 's/^two$/TWO/' a.txt");
        revert(SESSION, "a.txt", 0);

        assertThat(ledger.restore(RestoreRequest.of(Direction.REWIND).ofTurn(2, List.of()))
                        .status())
                .isEqualTo(RestoreStatus.DONE);
        assertThat(words("a.txt")).startsWith("1 two 3");
    }
}
