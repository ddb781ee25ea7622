package dev.reins.changes;

import static dev.reins.changes.TestProject.REDO;
import static dev.reins.changes.TestProject.UNDO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.changes.RestoreResult.RestoreStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashTest {
    private TestProject project;
    private Ledger ledger;

    /** A process that begins a turn and waits to be killed. */
    static final class Doomed {
        private Doomed() {}

        public static void main(String[] args) throws IOException {
            Ledger ledger = Ledger.open(Path.of(args[0]), Path.of(args[1]), TestProject.options(System.getenv()));
            ledger.beginTurn(1, SnapshotProgress.NONE);
            TestProject.startCommand(ledger);
            System.out.println();
            System.in.readAllBytes();
        }
    }

    @BeforeEach
    void makeProject(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch);
        ledger = project.ledger();
    }

    @Test
    void afterAKillTheTurnCanBeUndoneWithoutTheLaterEdits() throws Exception {
        project.commit("mkdir dir; for f in a b gone dir/c; do echo 0 >$f; done");
        Map<String, String> before = project.disk();
        Process doomed = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Doomed.class.getName(),
                        project.store.toString(),
                        project.work.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            assertThat(doomed.getInputStream().read()).isEqualTo('\n');
            project.sh("rm gone; echo 1 >a; echo 1 >b");
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Files.getLastModifiedTime(project.store.resolve("pulse"))
                                    .compareTo(Files.getLastModifiedTime(project.work.resolve("b")))
                            > 0);
        } finally {
            doomed.destroyForcibly().waitFor();
        }
        long later = FileStat.now() + TurnHeartbeat.LONGEST_GAP.plusMillis(50).toNanos();
        await().until(() -> FileStat.now() > later);
        project.sh("echo mine >b; rm dir/c; printf '{\"step\":\"en' >>../data/one/steps.jsonl");
        Map<String, String> mine = project.disk();

        assertThat(ledger.restore(UNDO).conflicts()).containsExactly("dir/c");
        assertThat(project.disk()).isEqualTo(mine);
        assertThat(ledger.changes(1).interrupted()).isTrue();
        assertThat(TestProject.others(ledger.changes(1))).containsExactly("UNKNOWN b");
        assertThat(ledger.restore(UNDO.ofTurn(1, List.of("a", "gone"))).status())
                .isEqualTo(RestoreStatus.DONE);
        project.ledger().restore(UNDO.forced(true));
        before.put("b", mine.get("b"));
        assertThat(project.disk()).isEqualTo(before);
        ledger.restore(REDO.ofTurn(1, List.of()));
        assertThat(project.disk()).isEqualTo(mine);
    }

    @Test
    void anUndoThatWasCutShortCanBeFinishedAndRedone() throws IOException {
        project.commit("echo 0 >a; echo 0 >b; echo 0 >c");
        Map<String, String> before = project.disk();
        project.turn(ledger, "echo 1 >a; echo 1 >b; rm c; mkdir c; touch c/x");
        Map<String, String> after = project.disk();
        ledger.restore(UNDO);
        cutShort("rm c; echo 1 >b");

        Ledger next = project.ledger();
        assertThat(next.restore(UNDO).paths()).containsExactly("b", "c");

        assertThat(project.disk()).isEqualTo(before);
        project.ledger().restore(REDO);
        assertThat(project.disk()).isEqualTo(after);
    }

    @Test
    void aRedoThatWasCutShortCanBeFinishedAndUndone() throws IOException {
        project.commit("echo 0 >a; mkdir c; echo 0 >c/x");
        Map<String, String> before = project.disk();
        project.turn(ledger, "echo 1 >a; rm -r c; echo 1 >c");
        Map<String, String> after = project.disk();
        ledger.restore(UNDO);
        ledger.restore(REDO);
        cutShort("rm c");

        Ledger next = project.ledger();
        assertThat(next.restore(REDO).paths()).containsExactly("c");

        assertThat(project.disk()).isEqualTo(after);
        next.restore(UNDO);
        assertThat(project.disk()).isEqualTo(before);
    }

    /** Leaves the last restore as a kill would: its plan recorded, a draft lying about, and the script's work not done. */
    private void cutShort(String script) {
        project.sh("sed -i.old '$d' ../data/one/steps.jsonl; touch %s; %s"
                .formatted(new SnapshotStore(project.store, project.env).draftName(), script));
    }

    @Test
    void aStoreWithNoRoomOverwritesNothingAndCatchesUpLater() throws IOException {
        project.commit("echo 0 >a").sh("""
                mkdir ../bin; printf '#!/bin/sh\\n[ ! -e %s ] || ulimit -f 0\\nexec %s "$@"\\n' ~/full $(command -v git) >../bin/git
                chmod +x ../bin/git
                """);
        project.env.merge("PATH", project.root + "/bin", (path, bin) -> bin + ":" + path);
        ledger = project.ledger();

        assertThatThrownBy(() -> project.turn(ledger, "echo 1 >a; touch ~/full"))
                .isInstanceOf(ChangesException.class);
        assertThat(project.sh("ls -R ../data/one/objects; rm ~/full")).doesNotContain("tmp_", "incoming");
        ledger.recover();
        assertThat(TestProject.summary(ledger.changes(1))).containsExactly("MODIFIED a");

        project.sh("echo mine >a; touch ~/full");
        assertThatThrownBy(() -> ledger.restore(UNDO.forced(true))).isInstanceOf(ChangesException.class);
        assertThat(project.sh("cat a; rm ~/full")).isEqualTo("mine\n");
        ledger.restore(UNDO.forced(true));
        assertThat(project.work.resolve("a")).hasContent("0");
    }
}
