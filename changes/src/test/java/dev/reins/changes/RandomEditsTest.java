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
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RandomEditsTest {
    /** As the shell's $'…' reads them. */
    private static final List<String> NAMES = List.of(
            "a",
            "a.b",
            "b",
            "-rf",
            "two words",
            "new\\nline",
            "\"quoted\"",
            "it\\'s",
            "*",
            "[a]?",
            ":(top)x",
            "back\\\\slash",
            "caf\\303\\251",
            "caf\\351",
            "\\377\\376",
            "tab\\t",
            " ",
            "100%+",
            "\\360\\237\\220\\216");

    private static final List<String> CONTENTS = List.of(
            "",
            "one\\ntwo\\n",
            "one\\ntwx\\n",
            "one\\r\\ntwo\\r\\n",
            "mixed\\r\\nends\\n",
            "no end",
            "\\0\\1\\377binary",
            "\\0\\2",
            "$Id$\\n",
            "\\357\\273\\277bom\\n",
            "1\\n2\\n3\\n4\\n5\\n6\\n7\\n8\\n9\\n",
            "1\\n2\\n3\\n4\\n5\\n6\\n7\\n8\\nnine\\n");
    private static final List<String> TARGETS =
            List.of("a", "b/", "../a//b", "/nowhere", "caf\\351", ".", "-x", "\\303\\251/");
    private static final List<String> FILE_MODES = List.of("600", "644", "755", "700", "444", "640", "4755");
    /** Clears the way to a path without going through a link. */
    private static final String HELPERS = """
            way() { local up=${1%/*}; if [ "$up" != . ]; then way "$up"
              if [ -L "$up" ] || [ ! -d "$up" ]; then rm -f "$up"; mkdir "$up"; fi; fi; }
            clear() { way "$1"; rm -rf "$1"; }
            """;

    @Property(tries = 12, seed = "5", shrinking = ShrinkingMode.OFF)
    void undoAndRedoGiveTheTwoSnapshotsAndThePatchLeadsFromOneToTheOther(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> paths = new ArrayList<>();
        Path scratch = Files.createTempDirectory("reins-test-");
        try {
            // Untracked files are found in one way when they are few, and in another when they are many.
            String ballast = random.nextBoolean() ? "touch tracked{1..100}\n" : "";
            TestProject project = new TestProject(scratch).commit(ballast + edits(random, paths, 10));
            project.sh(edits(random, paths, 3));
            Map<String, String> before = project.disk();

            Changes changes = project.turn(project.ledger(), edits(random, paths, 10));
            Map<String, String> after = project.disk();
            assertThat(changes.uncovered()).isEmpty();
            if (changes.files().isEmpty()) {
                assertThat(asGitSees(after)).isEqualTo(asGitSees(before));
                return;
            }

            assertThat(project.ledger().restore(UNDO).status()).isEqualTo(RestoreStatus.DONE);
            assertThat(project.disk()).isEqualTo(before);
            assertThat(project.ledger().changes().files()).isEmpty();
            // A patch knows no empty folders, and git apply does not clear them out of a file's way.
            project.sh("cp -a . ../copy; cd ../copy; find . -depth -type d -empty -not -path './.git/*' -delete");
            assertThat(project.ledger().restore(REDO).status()).isEqualTo(RestoreStatus.DONE);
            assertThat(project.disk()).isEqualTo(after);

            Path copy = project.root.resolve("copy");
            if (Files.size(project.patch(changes)) > 0) {
                project.sh(copy, "git apply ../patch || { cat ../patch; false; }");
            }
            assertThat(asGitSees(TestProject.disk(copy))).isEqualTo(asGitSees(after));
        } finally {
            PrivateFiles.deleteTree(scratch);
        }
    }

    @Property(tries = 8, seed = "7", shrinking = ShrinkingMode.OFF)
    void laterWorkIsOverwrittenOnlyByForceAndThenComesBack(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> paths = new ArrayList<>();
        Path scratch = Files.createTempDirectory("reins-test-");
        try {
            TestProject project = new TestProject(scratch);
            project.sh(edits(random, paths, 6));
            Map<String, String> before = project.disk();
            Ledger ledger = project.ledger();
            project.turn(ledger, edits(random, paths, 6));
            Map<String, String> after = project.disk();
            project.sh(edits(random, paths, 6));
            Map<String, String> mine = project.disk();
            Map<String, String> work = new TreeMap<>(mine);
            work.entrySet()
                    .removeIf(entry -> entry.getValue().startsWith("4")
                            || entry.getValue().equals(before.get(entry.getKey()))
                            || entry.getValue().equals(after.get(entry.getKey())));

            if (ledger.restore(UNDO).status() == RestoreStatus.CONFLICTS) {
                assertThat(project.disk()).isEqualTo(mine);
                assertThat(ledger.restore(UNDO.forced(true)).status()).isEqualTo(RestoreStatus.DONE);
                assertThat(ledger.restore(UNDO).status()).isEqualTo(RestoreStatus.NOTHING);
                Map<String, String> undone = project.disk();
                // The turn's files may need a place that later work still holds.
                if (ledger.restore(REDO).status() == RestoreStatus.CONFLICTS) {
                    work.entrySet().removeAll(undone.entrySet());
                    assertThat(ledger.restore(REDO.forced(true)).status()).isEqualTo(RestoreStatus.DONE);
                }
                assertThat(project.disk().entrySet()).containsAll(work.entrySet());
                ledger.restore(UNDO.ofTurn(1, List.of()).forced(true));
                assertThat(asGitSees(project.disk())).isEqualTo(asGitSees(undone));
            } else {
                assertThat(project.disk().entrySet()).containsAll(work.entrySet());
            }
        } finally {
            PrivateFiles.deleteTree(scratch);
        }
    }

    /** Without folders, and with only the execute bit of each mode. */
    private static Map<String, String> asGitSees(Map<String, String> disk) {
        Map<String, String> files = new TreeMap<>();
        disk.forEach((path, entry) -> {
            int mode = Integer.parseInt(entry.substring(0, entry.indexOf(' ')), 8);
            if ((mode & 0170000) != 0040000) {
                files.put(path, Integer.toOctalString(mode & 0170100) + entry.substring(entry.indexOf(' ')));
            }
        });
        return files;
    }

    private static String edits(Random random, List<String> paths, int count) {
        StringBuilder script = new StringBuilder(HELPERS);
        for (int i = 0; i < count; i++) {
            script.append("p=$'%s'; q=$'%s'; ".formatted(path(random, paths), path(random, paths)));
            script.append(
                            switch (random.nextInt(10)) {
                                case 0 -> "clear \"$p\"";
                                case 1 -> "clear \"$p\"; ln -s -- $'%s' \"$p\"".formatted(pick(random, TARGETS));
                                case 2 ->
                                    "clear \"$p\"; mkdir -m %s \"$p\"".formatted(pick(random, List.of("700", "755")));
                                case 3 ->
                                    "way \"$p\"; if [ -f \"$p\" ] && [ ! -L \"$p\" ]; then chmod %s \"$p\"; fi"
                                            .formatted(pick(random, FILE_MODES));
                                case 4 ->
                                    "way \"$p\"; if [ -e \"$p\" ]; then mv \"$p\" moving; clear \"$q\"; mv moving \"$q\"; fi";
                                case 5 ->
                                    "way \"$p\"; if [ -f \"$p\" ] && [ ! -L \"$p\" ] && [ -w \"$p\" ]; then printf 'more\\r\\n' >>\"$p\"; fi";
                                default ->
                                    "clear \"$p\"; printf '%s' >\"$p\"; chmod %s \"$p\""
                                            .formatted(pick(random, CONTENTS), pick(random, FILE_MODES));
                            })
                    .append('\n');
        }
        return script.toString();
    }

    /** Often a path that was used before, or one below it, so that edits meet. */
    private static String path(Random random, List<String> used) {
        int choice = used.isEmpty() ? 0 : random.nextInt(5);
        String path = choice < 2
                ? "./" + pick(random, NAMES)
                : choice == 2 ? pick(random, used) + "/" + pick(random, NAMES) : pick(random, used);
        used.add(path);
        return path;
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
