package dev.reins.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ignored files and submodules, on their way into a worktree and out of it. */
class WorktreeContentsTest {
    private static final Worktree.MergeOptions WITH_IGNORED =
            new Worktree.MergeOptions(Worktree.Resolution.NONE, false, true);

    private TestProject project;

    @BeforeEach
    void makeProject(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch)
                .commit("echo 1 >a; printf '%s\\n' '.env*' local/ node_modules/ '*.log' >.gitignore");
    }

    private Worktree create() {
        Worktree worktree = Worktree.create(
                project.work, null, project.root.resolve("data/tree"), "reins/one", project.env, planned -> {});
        assertThat(worktree.fillSubmodules()).isEmpty();
        return worktree;
    }

    private Worktree ready() {
        Worktree worktree = create();
        assertThat(worktree.copyIncluded()).isEmpty();
        worktree.markReady();
        return worktree;
    }

    private void addSubmodule() {
        project.sh("""
                git init -q ../library; (cd ../library; seq 3 >lib.c; echo .env >.gitignore; git add .; git commit -qm one)
                git -c protocol.file.allow=always submodule -q add ../library lib; git commit -qm lib
                """);
    }

    @Test
    void copiesOnlyWhatIsBothListedAndIgnored() {
        project.sh("""
                printf '\\357\\273\\277.env*\\r\\n!.env.prod\\r\\n# note\\rlocal/certs/\\r\\nnode_modules\\r\\nuntracked\\r\\na\\r\\n' >.worktreeinclude
                mkdir -p local/certs web node_modules/.bin node_modules/tool; echo mine >a
                touch .env .env.prod web/.env local/certs/key local/other untracked x.log node_modules/tool/cli; chmod 600 .env
                ln -s ~/.gitconfig .env.link; ln -s ../tool/cli node_modules/.bin/tool; ln -s ../../out node_modules/out
                """);
        Worktree worktree = create();

        assertThat(worktree.copyIncluded()).containsExactly(".env.link", "node_modules/out");

        assertThat(project.sh(worktree.path(), "git ls-files -o | xargs; cat a; ls -l .env | cut -c1-10"))
                .isEqualTo(
                        ".env local/certs/key node_modules/.bin/tool node_modules/tool/cli web/.env\n1\n-rw-------\n");
    }

    @Test
    void doesNotCopyWhatTheWorktreeWouldCommit() {
        project.sh("echo key >>.gitignore; echo key >.worktreeinclude; echo secret >key");

        assertThat(create().copyIncluded()).containsExactly("key");
    }

    @Test
    void whatWasCopiedOrSetUpIsNoWork() {
        project.sh("echo .env >.worktreeinclude; echo KEY=1 >.env");
        Worktree worktree = create();
        worktree.copyIncluded();
        project.sh(worktree.path(), "mkdir local; echo db >local/db; echo 20000 >port; echo lock >>a");
        worktree.markReady();
        project.sh("echo KEY=2 >.env");
        project.sh(worktree.path(), "touch .env local/db; mkdir node_modules; echo x >node_modules/x");

        assertThat(worktree.unmerged())
                .isEqualTo(new Worktree.Unmerged(List.of(), List.of(), List.of(), List.of("node_modules"), List.of()));
        assertThat(worktree.bringBack(WITH_IGNORED, null).files()).isEmpty();
    }

    @Test
    void theSessionsIgnoredFilesBlockTheDropAndComeOnlyWhenAskedFor() {
        project.sh("echo .env >.worktreeinclude; echo KEY=1 >.env");
        Worktree worktree = ready();
        project.sh(worktree.path(), "mkdir local; echo findings >local/notes.md; echo MORE=2 >>.env");

        assertThat(worktree.bringBack(Worktree.MergeOptions.PLAIN, null).ignored())
                .containsExactly(".env", "local/notes.md");
        assertThatThrownBy(() -> worktree.drop(false)).hasMessageContaining("not brought back");
        assertThat(worktree.diff(List.of(), Worktree.DiffFormat.PATCH)).isEmpty();
        assertThat(worktree.bringBack(WITH_IGNORED, null).files()).containsExactly(".env", "local/notes.md");

        assertThat(project.sh("cat .env local/notes.md")).isEqualTo("KEY=1\nMORE=2\nfindings\n");
        assertThat(project.sh(worktree.stateFolder(), "grep -rl KEY . || true")).isEmpty();
        worktree.drop(false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "git add -f .env"})
    void theUsersIgnoredFileIsNeitherOverwrittenNorShown(String then) {
        project.sh("echo KEY=mine >.env");
        Worktree worktree = ready();
        project.sh(worktree.path(), "echo KEY=theirs >.env; " + then);

        assertThat(worktree.bringBack(WITH_IGNORED, null).conflictDetails())
                .containsExactly(new Worktree.Conflict(".env", "both added it, and git ignores it", List.of()));
        assertThat(worktree.diff(List.of(), Worktree.DiffFormat.PATCH)).isEmpty();
        assertThat(project.work.resolve(".env")).hasContent("KEY=mine");
    }

    @Test
    void filesAndCommitsInASubmoduleAreBroughtAndOutlastTheDrop() {
        addSubmodule();
        project.sh("echo .env >.worktreeinclude; echo KEY=1 >lib/.env");
        Worktree worktree = ready();
        assertThat(worktree.path().resolve("lib/.env")).exists();
        assertThat(worktree.unmerged().isEmpty()).isTrue();
        String commit = project.sh(
                        worktree.path().resolve("lib"),
                        "echo 4 >>lib.c; git commit -qam fix; echo new >new.c; git rev-parse HEAD")
                .strip();
        project.sh(worktree.path(), "git commit -qam 'Move lib'");

        assertThat(worktree.unmerged().commits()).hasSize(2).anyMatch(line -> line.endsWith("fix (in lib)"));
        assertThat(worktree.bringBack(Worktree.MergeOptions.PLAIN, null).files())
                .containsExactly("lib/lib.c", "lib/new.c");
        worktree.drop(false);

        assertThat(project.sh("cd lib; git status --porcelain; git log -1 --format=%s " + commit))
                .isEqualTo(" M lib.c\n?? new.c\nfix\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"echo 4 >>lib.c; git commit -qam newer", "echo 0 >lib.c; git commit -qa --amend -m other"})
    void aSubmoduleStartsAtTheUsersCommitWhichIsNoWork(String move) {
        addSubmodule();
        project.sh("cd lib; " + move);
        Worktree worktree = ready();
        assertThat(worktree.path().resolve("lib/lib.c")).hasSameTextualContentAs(project.work.resolve("lib/lib.c"));
        assertThat(worktree.unmerged().isEmpty()).isTrue();

        project.sh(worktree.path(), "echo 2 >a; git commit -qam all");
        project.sh("git submodule -q update");

        assertThat(worktree.bringBack(Worktree.MergeOptions.PLAIN, null).files())
                .containsExactly("a");
        worktree.drop(false);
    }

    @Test
    void commitsInANestedSubmoduleAreMergedWithTheirFiles() {
        addSubmodule();
        project.sh("""
                (cd lib; git -c protocol.file.allow=always submodule -q add ../library deep; git commit -qm deep)
                git commit -qam deep
                """);
        Worktree worktree = ready();
        project.sh(
                worktree.path(), "cd lib/deep; echo 4 >>lib.c; for up in 1 2 3; do git commit -qam fix; cd ..; done");

        assertThat(worktree.bringBack(Worktree.MergeOptions.PLAIN, null).files())
                .containsExactly("lib/deep/lib.c");
        worktree.drop(false);
    }

    @Test
    void aSubmoduleHasTheUsersRemoteAndFromAnotherBaseTheCommitRecordedThere() {
        addSubmodule();
        String base = project.sh("git rev-parse HEAD").strip();
        project.sh("(cd lib; echo 4 >>lib.c; git commit -qam newer); git commit -qam 'Move lib'");
        Worktree worktree = Worktree.create(
                project.work, base, project.root.resolve("data/tree"), "reins/one", project.env, planned -> {});

        assertThat(worktree.fillSubmodules()).isEmpty();

        String remote = "git -C lib remote get-url origin";
        assertThat(project.sh(worktree.path(), remote)).isEqualTo(project.sh(remote));
        assertThat(worktree.path().resolve("lib/lib.c")).hasContent("1\n2\n3");
        project.sh(worktree.path(), "git -C lib fetch -q");
        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @Test
    void theUsersTagsInASubmoduleAreNoWork() {
        addSubmodule();
        project.sh("cd lib; git tag -am old v0 $(git commit-tree -m old HEAD^{tree})");

        assertThat(ready().unmerged().isEmpty()).isTrue();
    }

    @Test
    void aRepositoryInAnIgnoredFolderIsNamedWhenNotCopiedAndSavedWhenMade() {
        project.sh("echo local >.worktreeinclude; git init -q local/mine");
        Worktree worktree = create();
        assertThat(worktree.copyIncluded()).containsExactly("local/mine/");
        worktree.markReady();
        project.sh(worktree.path(), "git init -q local/fresh; echo work >local/fresh/x");

        assertThat(worktree.saveIgnored(project.root.resolve("saved"))).contains("local/fresh/x");
    }

    @Test
    void keptCommitsMoveTheSubmoduleToo() {
        addSubmodule();
        Worktree worktree = ready();
        project.sh(worktree.path(), "(cd lib; echo 4 >>lib.c; git commit -qam fix); git commit -qam 'Move lib'");

        worktree.bringBack(new Worktree.MergeOptions(Worktree.Resolution.NONE, true, false), null);

        assertThat(project.sh("git status --porcelain; git log -1 --format=%s; git -C lib log -1 --format=%s"))
                .isEqualTo("Move lib\nfix\n");
        worktree.drop(false);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git checkout -qb side; git commit -qam side; git checkout -q --detach HEAD~",
                "git commit -qam side; git tag v2; git checkout -q HEAD~",
                "git stash -q"
            })
    void aSubmodulesOwnBranchesTagsAndStashBlockTheDrop(String hide) {
        addSubmodule();
        Worktree worktree = ready();
        project.sh(worktree.path().resolve("lib"), "echo 4 >>lib.c; " + hide);

        worktree.bringBack(Worktree.MergeOptions.PLAIN, null);

        assertThat(worktree.unmerged().commits()).isNotEmpty();
        assertThat(worktree.sideCommits()).isNotEmpty().allMatch(commit -> commit.endsWith("(in lib)"));
    }

    @Test
    void commitsThatTheFilesShowAreNotOnTheSide() {
        addSubmodule();
        Worktree worktree = ready();
        project.sh(
                worktree.path(),
                "(cd lib; git checkout -qb own; echo 4 >>lib.c; git commit -qam in); git commit -qam top");
        assertThat(worktree.sideCommits()).isEmpty();

        project.sh(worktree.path(), "git checkout -q --detach HEAD~");
        assertThat(worktree.sideCommits()).singleElement().asString().endsWith(" top");
    }

    @Test
    void workInASubmoduleThatTheUserLacksOrInANewRepositoryIsLeftBehind() {
        addSubmodule();
        project.sh("git submodule -q deinit lib");
        Worktree worktree = ready();
        project.sh(
                worktree.path(),
                "echo work >lib/fix.c; git init -q fresh; echo work >fresh/x; git init -q local/clone");

        assertThat(worktree.bringBack(Worktree.MergeOptions.PLAIN, null).leftBehind())
                .containsExactly("fresh", "lib", "local/clone");
        assertThat(worktree.unmerged().files()).containsExactly("fresh", "lib", "local/clone");
    }
}
