package dev.reins.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorktreeTest {
    private TestProject project;

    @BeforeEach
    void makeProject(@TempDir Path scratch) throws IOException {
        project = new TestProject(scratch);
    }

    private Worktree create() {
        return Worktree.create(
                project.work, null, project.root.resolve("data/tree"), "reins/one", project.env, planned -> {});
    }

    @Test
    void saysWhyThereCanBeNoWorktree() {
        assertThatThrownBy(this::create).hasMessageContaining("not in a git repository");
        project.sh("git init -q");
        assertThatThrownBy(this::create).hasMessageContaining("no commit yet");
        project.commit("").sh("git branch reins/one");
        assertThatThrownBy(this::create).hasMessageContaining("already exists");
        assertThatThrownBy(() -> Worktree.create(
                        project.work, null, project.root.resolve("t"), "--detach", project.env, planned -> {}))
                .hasMessageContaining("not a valid name");
    }

    @Test
    void startsInTheMatchingSubfolderWithoutTheUsersWorkOrHooks() {
        project.commit("mkdir sub; echo old >sub/a").sh("""
                echo mine >sub/a; mkdir -p .git/hooks
                for hook in post-checkout reference-transaction post-index-change; do
                  printf '#!/bin/sh\\ntouch ~/ran\\n' >.git/hooks/$hook; chmod +x .git/hooks/$hook
                done
                """);

        Worktree made = Worktree.create(
                project.work.resolve("sub"), null, project.root.resolve("tree"), "w", project.env, planned -> {});
        Worktree worktree = Worktree.fromJson(Json.parse(made.toJson().toString()), project.env);

        assertThat(worktree.cwd()).isEqualTo(project.root.resolve("tree/sub"));
        assertThat(worktree.cwd().resolve("a")).hasContent("old");
        assertThat(worktree.leftWorkBehind()).isTrue();
        assertThat(worktree.unmerged().isEmpty()).isTrue();
        worktree.drop(false);
        assertThat(project.root.resolve("ran")).doesNotExist();
    }

    @Test
    void fillsTheSubmodulesThatTheUserHasAtTheUsersCommit() {
        project.commit("""
                touch .gitmodules
                for sub in lib/inner lib lost unused; do
                  git init -q $sub; (cd $sub; echo $sub >a; touch .gitmodules; git add .; git -c user.name=T -c user.email=t@t commit -qm one)
                done
                """).sh("""
                echo later >lib/a; git -C lib -c user.name=T -c user.email=t@t commit -qam two
                rm -rf lost unused/.git; git init -q lost
                """);
        Worktree worktree = create();

        assertThat(worktree.fillSubmodules()).containsExactly("lost");
        assertThat(worktree.path().resolve("lib/a")).hasContent("later");
        assertThat(worktree.path().resolve("lib/inner/a")).hasContent("lib/inner");
        assertThat(worktree.path().resolve("unused")).isEmptyDirectory();
    }

    @Test
    void runsNoFilterOfARepositoryThatAnAgentHasMade() {
        project.commit("mkdir lib; touch .gitmodules")
                .sh("git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib; git commit -qm lib");
        Worktree worktree = create();
        String plant = """
            git init -q lib; cd lib; echo '* filter=x' >.gitattributes; echo 1 >a; git add .; git -c user.name=T -c user.email=t@t commit -qm one
            git config filter.x.clean 'touch ~/ran; cat'; touch -d 2020-01-01 a""";
        project.sh(worktree.path(), plant);
        assertThat(worktree.unmerged().isEmpty()).isFalse();
        project.sh(plant + "; cd ..; git update-index --cacheinfo 160000,$(git -C lib rev-parse HEAD),lib");
        Worktree.create(project.work, null, project.root.resolve("second"), "two", project.env, planned -> {});
        assertThat(project.sh("ls ~")).doesNotContain("ran");
        assertThat(project.sh("git status >/dev/null; ls ~")).contains("ran");
    }

    @Test
    void bringsBackEveryKindOfWorkAndLeavesTheIndexAlone() throws IOException {
        project.commit(
                "echo 1 >committed; echo 1 >run; mkdir dir gone; echo 1 >dir/x; echo 1 >gone/x; echo 1 >file; ln -s a link");
        Worktree worktree = create();
        project.sh(worktree.path(), """
                echo 2 >committed; git commit -qam 'Change it'; echo 2 >staged; git add staged
                chmod +x run; printf '\\0\\1' >$'odd\\n\\351'; rm -r dir gone file link; echo 2 >dir; mkdir file; echo 2 >file/x; ln -s b/ link
                """);
        byte[] index = Files.readAllBytes(project.work.resolve(".git/index"));
        assertThat(worktree.unmerged().commits()).singleElement().asString().endsWith("Change it");
        assertThat(worktree.unmerged().files()).contains("committed", "staged", "run", "\"odd\\012\\351\"");
        assertThatThrownBy(() -> worktree.drop(false)).hasMessageContaining("not brought back");

        assertThat(worktree.bringBack(Worktree.MergeOptions.PLAIN, null).conflicts())
                .isEmpty();

        assertThat(project.disk()).isEqualTo(TestProject.disk(worktree.path()));
        assertThat(project.work.resolve(".git/index")).hasBinaryContent(index);
        worktree.drop(false);
        assertThat(worktree.path()).doesNotExist();
        assertThat(project.sh("git for-each-ref --format='%(refname)'; git worktree list | grep -c ."))
                .isEqualTo("refs/heads/main\n1\n");
    }

    @Test
    void mergesWithTheUsersEditsAndLaterBringsOnlyWhatIsNew() {
        project.commit("echo '* text eol=crlf' >.gitattributes; printf '%s\\r\\n' 1 2 3 4 5 >a");
        Worktree worktree = create();
        project.sh("printf '%s\\r\\n' mine 2 3 4 5 >a; chmod 600 a");
        project.sh(worktree.path(), "printf '%s\\r\\n' 1 2 3 4 five >a; echo new >b");
        assertThat(worktree.bringBack(Worktree.MergeOptions.PLAIN, null).merged())
                .containsExactly("a");

        project.sh("git gc -q --prune=now");
        project.sh(worktree.path(), "printf '%s\\r\\n' 1 2 3 4 FIVE >a");
        assertThat(worktree.bringBack(Worktree.MergeOptions.PLAIN, null).files())
                .containsExactly("a");

        assertThat(project.sh("cat a; ls -l a | cut -c1-10; ls"))
                .isEqualTo("mine\r\n2\r\n3\r\n4\r\nFIVE\r\n-rw-------\na\nb\n");
    }

    @Test
    void oneConflictStopsEverything() throws IOException {
        project.commit("echo 1 >a; echo 1 >b; echo 1 >c; mkdir d; echo 1 >d/x");
        Worktree worktree = create();
        project.sh("echo mine >a; echo mine >c; echo mine >new; mv d ../outside; ln -s ../outside d");
        project.sh(worktree.path(), "echo theirs >a; echo theirs >b; rm c; echo theirs >new; echo theirs >d/y");
        Map<String, String> before = project.disk();

        assertThat(worktree.bringBack(Worktree.MergeOptions.PLAIN, null).conflicts())
                .containsExactly("a", "c", "d", "new");

        assertThat(project.disk()).isEqualTo(before);
        assertThat(worktree.unmerged().files()).contains("b");
    }

    @Test
    void workThatCannotBeBroughtBackStillBlocksTheDrop() {
        project.commit("echo 1 >a");
        Worktree worktree = create();
        project.sh(
                worktree.path(),
                "echo 2 >a; git add a; echo 1 >a; git init -q inner; git -C inner commit -q --allow-empty -m x");

        assertThat(worktree.bringBack(Worktree.MergeOptions.PLAIN, null).leftBehind())
                .containsExactly("a", "inner");

        assertThat(worktree.unmerged().files()).containsExactly("a", "inner");
        worktree.drop(true);
        assertThat(worktree.path()).doesNotExist();
    }

    @Test
    void editsThatGitWasToldToOverlookAreUnmergedToo() {
        project.commit("echo 1 >a; echo 1 >b; echo 1 >c")
                .sh("git config core.ignoreStat true; git config status.showUntrackedFiles no");
        Worktree worktree = create();
        project.sh(worktree.path(), "git update-index --skip-worktree b; echo two >a; echo two >b; touch new");

        assertThat(worktree.unmerged().files()).containsExactly("a", "b", "new");
    }

    @Test
    void theFilesThatASparseCheckoutLeavesOutAreNotDeleted() {
        project.commit("mkdir in out; echo 1 >in/a; echo 1 >out/a").sh("git sparse-checkout set in");
        Worktree worktree = create();
        project.sh(worktree.path(), "echo 2 >in/a; mkdir new; echo 2 >new/a");

        assertThat(worktree.bringBack(Worktree.MergeOptions.PLAIN, null).files())
                .containsExactly("in/a", "new/a");
    }

    @Test
    void commitsOnADetachedHeadAreUnmerged() {
        project.commit("echo 1 >a");
        Worktree worktree = create();
        project.sh(
                worktree.path(), "git checkout -q --detach; echo 2 >a; git commit -qam two; git revert --no-edit HEAD");

        assertThat(worktree.unmerged().commits()).hasSize(2);
    }

    @Test
    void aBranchThatTheUserMergedIsNotUnmerged() {
        project.commit("echo 1 >a");
        Worktree worktree = create();
        project.sh(worktree.path(), "echo 2 >a; git commit -qam two");
        project.sh("git merge -q reins/one");

        assertThat(worktree.unmerged().isEmpty()).isTrue();
    }

    @Test
    void aDeletedWorktreeKeepsItsCommitsUntilForced() {
        project.commit("echo 1 >a");
        Worktree worktree = create();
        project.sh(worktree.path(), "echo 2 >a; git commit -qam two; cd ..; rm -rf tree");

        assertThatThrownBy(() -> worktree.bringBack(Worktree.MergeOptions.PLAIN, null))
                .hasMessageContaining("was deleted")
                .hasMessageContaining("reins/one");
        assertThatThrownBy(() -> worktree.drop(false)).hasMessageContaining("not brought back");
        worktree.drop(true);
        worktree.drop(false);
        assertThat(project.sh("git branch; git worktree list | grep -c .")).isEqualTo("* main\n1\n");
    }

    @Test
    void aWorktreeWhoseRepositoryIsGoneIsKeptUntilForced() {
        project.commit("echo 1 >a");
        Worktree worktree = create();
        project.sh(project.root, "rm -rf work");

        assertThatThrownBy(() -> worktree.bringBack(Worktree.MergeOptions.PLAIN, null))
                .hasMessageContaining("is gone");
        assertThatThrownBy(() -> worktree.drop(false)).hasMessageContaining("is gone");
        worktree.drop(true);
        assertThat(worktree.path()).doesNotExist();
    }
}
