package dev.reins.changes;

import static dev.reins.changes.TestProject.REDO;
import static dev.reins.changes.TestProject.UNDO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.changes.RestoreResult.RestoreStatus;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** The agent, the user, git, undo and a worktree all work on a few files. Each line that is written is unique. */
class InterleavedWorkTest {
    @Property(tries = 6, seed = "16", shrinking = ShrinkingMode.OFF)
    void nothingThatOnlyTheUserWroteIsEverLost(@ForAll long seed) throws IOException {
        Path scratch = Files.createTempDirectory("reins-test-");
        try {
            Story story = new Story(new TestProject(scratch), new Random(seed));
            for (int step = 0; step < 20; step++) {
                story.step();
            }
        } finally {
            PrivateFiles.deleteTree(scratch);
        }
    }

    private static final class Story {
        private final TestProject project;
        private final Random random;
        private final Ledger ledger;
        private final List<String> told = new ArrayList<>();
        private final List<String> inCheckout = new ArrayList<>();
        private final List<String> inWorktree = new ArrayList<>();
        private final Map<Integer, List<String>> byTurn = new HashMap<>();
        private Worktree tree;
        private int count;

        Story(TestProject project, Random random) {
            this.project = project.commit("mkdir dir; for f in a b dir/c; do seq 30 >$f; done");
            this.random = random;
            ledger = project.ledger();
        }

        void step() throws IOException {
            switch (random.nextInt(11)) {
                case 0, 1, 2 -> turn();
                case 3 -> project.user(write(file(), "user", inCheckout));
                case 4 -> project.sh(tell("git add -A; git commit -q --allow-empty -m mine"));
                case 5, 6 -> undo();
                case 7 -> tell("redo: " + ledger.restore(REDO).status());
                case 8 -> workInWorktree();
                case 9 -> merge();
                default -> drop();
            }
            String checkout = TestProject.disk(project.work).toString();
            String both = checkout + (tree == null ? "" : TestProject.disk(tree.path()));
            assertThat(inCheckout).as("%s", told).allMatch(checkout::contains);
            assertThat(inWorktree).as("%s", told).allMatch(both::contains);
        }

        private String tell(String what) {
            told.add(what + "\n");
            return what;
        }

        private String file() {
            return List.of("a", "b", "dir/c", "new", "dir/new").get(random.nextInt(5));
        }

        /** A script that puts a new line somewhere into a file, which it makes if need be. */
        private String write(String file, String author, List<String> lines) {
            String line = author + "-" + ++count + ".";
            lines.add(line);
            int place = random.nextInt(30);
            return tell("touch %s; { head -n %d %1$s; echo %s; tail -n +%d %1$s; } >~/edited; cat ~/edited >%1$s"
                    .formatted(file, place + 1, line, place + 2));
        }

        private void turn() {
            List<String> lines = new ArrayList<>();
            byTurn.put(ledger.turns().size() + 1, lines);
            tell("turn");
            project.begin(ledger);
            for (int act = random.nextInt(5); act >= 0; act--) {
                String file = file();
                switch (random.nextInt(5)) {
                    case 0 -> project.edit(ledger, file, write(file, "tool", lines));
                    case 1 -> project.command(ledger, write(file, "command", lines));
                    case 2 -> project.command(ledger, tell("git add -A; git commit -q --allow-empty -m agent"));
                    default -> project.user(write(file, "user", inCheckout));
                }
            }
            ledger.endTurn();
        }

        private void undo() throws IOException {
            RestoreResult result = ledger.restore(UNDO);
            tell("undo: " + result.status());
            if (result.status() == RestoreStatus.DONE) {
                assertThat(byTurn.get(result.turn()))
                        .as("%s", told)
                        .noneMatch(TestProject.disk(project.work).toString()::contains);
            }
        }

        private void workInWorktree() {
            if (tree == null) {
                Path place = project.root.resolve("trees/" + ++count);
                tree = Worktree.create(project.work, null, place, "tree" + count, project.env, planned -> {});
                tree.markReady();
            }
            tell("in the worktree:");
            boolean byUser = random.nextBoolean();
            project.sh(
                    tree.path(),
                    byUser ? write(file(), "user", inWorktree) : write(file(), "apart", new ArrayList<>()));
            if (random.nextBoolean()) {
                project.sh(tree.path(), tell("git add -A; git commit -qm apart"));
            }
        }

        private void merge() throws IOException {
            if (tree == null) {
                return;
            }
            Map<String, String> before = TestProject.disk(project.work);
            MergeRecord record = new MergeRecord(project.root.resolve("data/merge" + ++count), project.options());
            tell("merge: " + tree.bringBack(Worktree.MergeOptions.PLAIN, record).conflicts());
            if (random.nextBoolean()) {
                tell("undo of the merge");
                Ledger.open(record.store(), project.work, project.options()).restore(UNDO);
                assertThat(TestProject.disk(project.work)).as("%s", told).isEqualTo(before);
            }
        }

        private void drop() {
            if (tree != null && tree.unmerged().isEmpty()) {
                tell("drop");
                tree.drop(false);
                tree = null;
            }
        }
    }
}
