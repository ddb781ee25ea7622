package dev.reins.changes;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project and a worktree of it. The file {@code a} starts with the lines 1 to 9. */
abstract class WorktreeFixture {
    /** A shell function that replaces one line of {@code a}. */
    static final String LINE = "line() { awk -v n=$1 -v t=\"$2\" '{print NR==n ? t : $0}' a >~/t; cat ~/t >a; }\n";

    TestProject project;
    Worktree worktree;

    @BeforeEach
    void makeWorktree(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch).commit("seq 9 >a; echo old >b");
        worktree = Worktree.create(
                project.work, null, project.root.resolve("data/tree"), "reins/one", project.env, planned -> {});
    }

    void agent(String script) {
        project.sh(worktree.path(), LINE + script);
    }

    void user(String script) {
        project.sh(LINE + script);
    }

    Worktree.BroughtBack merge() {
        return merge(Worktree.Resolution.NONE);
    }

    Worktree.BroughtBack merge(Worktree.Resolution resolution) {
        return worktree.bringBack(Worktree.MergeOptions.PLAIN.with(resolution), null);
    }

    Worktree.BroughtBack mergeCommits(Worktree.Resolution resolution) {
        return worktree.bringBack(new Worktree.MergeOptions(resolution, true, false), null);
    }

    String a() {
        return project.sh("cat a").strip().replace('\n', ' ');
    }

    void conflictOnLineFive() {
        user("line 5 'timeout = 30'");
        agent("line 5 'retries = 4'; line 9 nine; echo new >c");
    }
}
