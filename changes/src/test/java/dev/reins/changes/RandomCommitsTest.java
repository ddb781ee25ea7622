package dev.reins.changes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user and the agent take turns at random edits of many files, and each line says whose it is. */
class RandomCommitsTest {
    private static final int FILES = 12;

    private final Random random = new Random(Long.getLong("reins.seed", 19));
    private final TestProject project;
    private int written;

    RandomCommitsTest(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch).commit("for i in $(seq " + FILES + "); do seq 30 > f$i; done");
    }

    /** A script that adds or replaces a line in some of the files. */
    private String edits(String author) {
        return IntStream.rangeClosed(1, FILES)
                .filter(file -> random.nextInt(3) > 0)
                .mapToObj(file -> "sed -i '" + (1 + random.nextInt(30)) + "ac".charAt(random.nextInt(2)) + " " + author
                        + written++ + "' f" + file)
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private List<String> linesOf(String author, String command) {
        return project.sh(command)
                .lines()
                .filter(line -> line.startsWith(author))
                .toList();
    }

    @Test
    void aCommitHasAllOfTheAgentsLinesAndNoneOfTheUsersOrNamesTheFile() {
        Ledger ledger = project.ledger();
        int clean = 0;
        for (int round = 0; round < 3; round++) {
            project.user(edits("user") + (round == 0 ? "git add -A\n" : "") + edits("user"));
            project.turn(ledger, edits("agent"));
            project.user(edits("user"));
            project.turn(ledger, edits("agent"));
            List<String> staged = linesOf("user", "git cat-file --batch <<< \"$(git ls-files -s | cut -d' ' -f2)\"");
            List<String> earlier = linesOf("agent", "git grep -h agent HEAD || true");
            CommitPlan plan = ledger.planCommit(CommitPlan.MixedFiles.LEAVE_OUT, List.of());
            plan.commit("Round " + round, false);

            assertThat(project.sh("git grep user HEAD || true")).isEmpty();
            assertThat(linesOf("user", "git cat-file --batch <<< \"$(git ls-files -s | cut -d' ' -f2)\""))
                    .isEqualTo(staged);
            for (int file = 1; file <= FILES; file++) {
                if (!plan.mixed().contains("f" + file)) {
                    List<String> onDisk = linesOf("agent", "cat f" + file);
                    // A committed line that the user has replaced since stays in HEAD.
                    assertThat(linesOf("agent", "git show HEAD:f" + file))
                            .as("f%d in round %d", file, round)
                            .filteredOn(line -> onDisk.contains(line) || !earlier.contains(line))
                            .isEqualTo(onDisk);
                    clean++;
                }
            }
        }
        assertThat(clean).isGreaterThan(FILES);
    }
}
