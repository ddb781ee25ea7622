package dev.reins.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.agents.Agent;
import dev.reins.client.Rule;
import dev.reins.client.confinement.FileAccess;
import dev.reins.client.model.ToolKind;
import dev.reins.client.system.Subprocess;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.AgentCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SandboxFilesTest {
    @AutoClose
    private UserMachine user;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        user = new UserMachine(folder);
    }

    private static Rule deny(ToolKind kind, String path) {
        return new Rule(Rule.Effect.DENY, kind, null, path, null);
    }

    private void assertFails(Sandbox sandbox, String... lines) throws IOException {
        assertThat(user.works(sandbox, "cat tracked")).isTrue();
        for (String line : lines) {
            assertThat(user.works(sandbox, line)).as(line).isFalse();
        }
    }

    @Test
    void aCommitHasTheUsersNameAndIgnoreRulesButTheirSettingsStayHidden() throws IOException {
        user.outside(
                "git config --global http.extraHeader token; mkdir -p ~/.config/git; echo '*.log' >~/.config/git/ignore; touch a.log .env");
        Sandbox sandbox = user.start(user.builder().rules(List.of(deny(null, ".env"))));
        assertThat(user.works(sandbox, "echo two >new; git add -A; git commit -qm Second"))
                .isTrue();
        assertThat(user.outside("git log -1 --name-only --format=%an")).isEqualTo("Tester\n\nnew");
        assertFails(sandbox, "git config http.extraHeader", "cat ~/.gitconfig");
    }

    @Test
    void aDenyRuleHoldsInTheRepositoryAroundTheWorkspace() throws IOException {
        user.outside("mkdir sub other; touch .env other/.env");
        Sandbox sandbox = user.start(user.builder(user.work.resolve("sub")).rules(List.of(deny(null, "**/.env"))));
        assertFails(sandbox, "cat .env", "cat other/.env");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aTrackedFileThatIsHiddenKeepsNoOtherFromBeingCommitted() throws IOException {
        user.outside(
                "echo key >.env; echo '* filter=x' >.gitattributes; git add .; git commit -qm Second; git config filter.x.clean 'touch ~/ran; cat'");
        Sandbox sandbox = user.start(user.builder().rules(List.of(deny(null, ".env"))));
        assertThat(user.home.resolve("ran")).doesNotExist();
        assertFails(sandbox, "cat .env", "chmod 600 .env", "echo >>.env");
        assertThat(user.works(
                        sandbox, "test -z \"$(git status -s)\"; echo two >>tracked; git add -A; git commit -qam Third"))
                .isTrue();
        assertThat(user.outside("git status -s; git log -1 --name-only --format=%s; git show HEAD:.env"))
                .isEqualTo("Third\n\ntracked\nkey");
    }

    @Test
    void aSubmoduleTakesACommitButNoHookOrSetting() throws IOException {
        user.outside("git clone -q . ~/lib; git -c protocol.file.allow=always submodule -q add ~/lib vendor/lib");
        Sandbox sandbox = user.start(user.builder());
        assertThat(user.works(sandbox, "cd vendor/lib; echo two >>tracked; git commit -qam Inner"))
                .isTrue();
        assertFails(
                sandbox,
                "touch .git/modules/vendor/lib/hooks/pre-commit",
                "git -C vendor/lib config a.b c",
                "echo x >.git/modules/vendor/lib/commondir",
                "mkdir .git/modules/other",
                "mv .git/modules/vendor/lib .git/moved",
                "echo >>vendor/lib/.git");
    }

    @Test
    void whatGitWouldRunIsReadOnlyWhereverItsSettingsPutIt() throws IOException {
        user.outside("""
                mkdir -p tools/hooks inner; touch tools/check shared.gitconfig; git -C inner init -q
                git config core.hooksPath tools/hooks; git config include.path ../shared.gitconfig; git config -f shared.gitconfig a.b c
                ln -s ../check tools/hooks/pre-push; mkdir editor; ln -s editor .vscode""");
        Sandbox sandbox = user.start(user.builder());
        assertFails(
                sandbox,
                "touch tools/hooks/pre-commit",
                "echo >>tools/check",
                "echo >>shared.gitconfig",
                "mv tools moved",
                "touch inner/.git/hooks/pre-commit",
                "rm .vscode",
                "touch editor/tasks.json",
                "echo x >.git/commondir",
                "touch .git/worktrees/x");
        assertThat(user.works(sandbox, "touch tools/other")).isTrue();
    }

    @Test
    void theHooksThatTheSettingsNameStayProtectedWhenGitCannotReadThem() throws IOException {
        user.outside("mkdir checks; git config core.hooksPath checks; echo damaged >.git/HEAD");
        assertFails(user.start(user.builder()), "touch checks/pre-commit");
        user.outside("echo '[' >>~/.gitconfig");
        assertThatThrownBy(() -> user.start(user.builder())).hasMessageContaining("bad config line");
    }

    @Test
    void aFolderOfThePathIsReadOnlyUnlessItIsNamedAsWritable() throws IOException {
        user.outside("mkdir -p .venv/bin");
        user.env.put("PATH", user.work + "/.venv/bin:" + user.work + "/missing/bin:" + user.env.get("PATH"));
        assertFails(user.start(user.builder()), "touch .venv/bin/git", "mkdir -p missing/bin; touch missing/bin/git");
        assertThat(user.works(user.start(user.builder().write(List.of(Path.of(".venv/bin")))), "touch .venv/bin/tool"))
                .isTrue();
    }

    @Test
    void aToolchainIsVisibleAndWhatLiesBesideItIsNot() throws IOException {
        user.outside("""
                cd; mkdir -p .nvm/v1/bin .nvm/v1/lib .local/bin .local/share/tool/bin .local/share/tool/lib .local/share/keyrings other/bin
                echo 'cat ~/.nvm/v1/lib/data' >.nvm/v1/bin/one; echo 'cat ~/.local/share/tool/lib/data' >.local/share/tool/bin/two
                chmod +x .nvm/v1/bin/one .local/share/tool/bin/two; ln -s ../share/tool/bin/two .local/bin/two; ln -s v1 .nvm/current
                touch .nvm/v1/lib/data .local/share/tool/lib/data .local/share/keyrings/login other/.env""");
        user.env.put(
                "PATH",
                "~/.nvm/current/bin:~/.local/bin:~/other/bin:~:".replace("~", user.home.toString())
                        + user.env.get("PATH"));
        Sandbox sandbox = user.start(user.builder());
        assertThat(user.works(sandbox, "one; two")).isTrue();
        assertFails(
                sandbox,
                "cat ~/.local/share/keyrings/login",
                "cat ~/other/.env",
                "cat ~/.gitconfig",
                "touch ~/.nvm/v1/lib/new");
    }

    @Test
    void whatAnEarlierAgentHasLaidInTheWorkspaceOpensNothing() throws IOException {
        user.outside(
                "mkdir ~/.ssh plain; touch ~/.ssh/key; ln -s ~/.ssh build; ln -s ~/.ssh .idea; git init -q ~/other; echo \"gitdir: $HOME/other/.git\" >plain/.git");
        Sandbox sandbox =
                user.start(user.builder().write(List.of(Path.of("build"))).directories(List.of(Path.of("plain"))));
        assertFails(sandbox, "cat build/key", "cat .idea/key", "cat ~/other/.git/HEAD");
        assertThat(user.warnings).singleElement().asString().contains("build", "through a link");
    }

    @Test
    void aRepositoryThatAnEarlierAgentHasFakedOpensNothing() throws IOException {
        user.outside("""
            mkdir -p ~/.ssh pkg/.x plain/objects plain/refs; echo planted >~/.ssh/key
            echo "gitdir: $PWD/pkg/.x" >pkg/.git; echo ~ >pkg/.x/commondir; echo "$PWD/pkg/.git" >pkg/.x/gitdir
            echo 'ref: refs/heads/a' >plain/HEAD; git config -f plain/config core.excludesfile '~/.ssh/key'; mv plain ~""");
        assertThat(user.start(user.builder(user.work.resolve("pkg"))).access(user.home.resolve(".ssh/key")))
                .isEqualTo(FileAccess.NONE);
        assertThat(user.start(user.builder(user.home.resolve("plain")))
                        .sharedFolder()
                        .resolve("gitignore"))
                .content()
                .doesNotContain("planted");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aNewRuleAboutAFolderLeavesHiddenWhatIsHiddenInIt() throws IOException {
        user.outside("mkdir -p conf/inner; touch conf/inner/secret");
        Sandbox sandbox = user.start(user.builder().rules(List.of(deny(null, "conf/inner/secret"))));
        sandbox.update(List.of(deny(null, "conf/inner/secret"), deny(ToolKind.EDIT, "conf")), List.of());
        assertFails(sandbox, "cat conf/inner/secret", "touch conf/new", "touch conf/inner/new");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aProtectedFileThatComesBackAfterItWasDeletedIsReported() throws IOException {
        user.outside("touch .gitmodules");
        user.start(user.builder());
        Awaitility.await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            user.outside("rm .gitmodules; touch .gitmodules");
            assertThat(user.warnings).anyMatch(warning -> warning.contains(".gitmodules was written"));
        });
    }

    @Test
    void gitCanStashAndCleanAroundThePlaceholdersAndCannotStartASubmodule() throws IOException {
        user.outside(
                "mkdir lib; git config -f .gitmodules submodule.lib.path lib; git add .; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib; git commit -qm Second");
        Sandbox sandbox = user.start(user.builder());
        assertThat(user.works(sandbox, "touch new; git stash -qu; git clean -fdq"))
                .isTrue();
        assertFails(sandbox, "git init -q lib");
    }

    @Test
    void aSubfolderCanCommitWithoutTakingTheRestForDeleted() throws IOException {
        user.outside("mkdir part; touch part/file; git add .");
        Sandbox sandbox = user.start(user.builder(user.work.resolve("part")));
        assertThat(user.works(sandbox, "cd part; git commit -qam Second")).isTrue();
        assertThat(user.outside("git ls-files")).isEqualTo("part/file\ntracked");
        assertFails(sandbox, "echo >>tracked", "touch part/.git/HEAD", "touch .git/hooks/pre-commit");
    }

    @Test
    void aRuleAboutReadsHidesAndOneAboutEditsProtects() throws IOException {
        user.outside(
                "mkdir -p a/b secrets docs; touch a/b/k.pem secrets/x docs/x real; ln -s real .env; git add secrets; git commit -qm Second");
        Sandbox sandbox = user.start(user.builder()
                .rules(List.of(
                        deny(null, "**/*.pem"),
                        deny(ToolKind.READ, "secrets/**"),
                        deny(ToolKind.EDIT, "docs/"),
                        deny(null, ".env"))));
        assertFails(sandbox, "cat a/b/k.pem", "mv a moved", "cat secrets/x", "cat .env", "cat real", "touch docs/y");
        assertThat(user.works(sandbox, "cat docs/x; echo >>tracked; git commit -qam Third"))
                .isTrue();
        assertThat(user.outside("git ls-files secrets")).isEqualTo("secrets/x");
    }

    @Test
    void tooManyDeniedFilesAreRefusedByTheirRule() throws IOException {
        user.outside("seq -f %g.pem 1001 | xargs touch");
        assertThatThrownBy(user.builder().rules(List.of(deny(null, "*.pem")))::start)
                .hasMessageContaining("more than 1000", "*.pem");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aRunningCommandLosesAFileAgainThatTheUserReplacesOrCreates() throws Exception {
        user.outside("mkdir deep; touch .env");
        Sandbox sandbox = user.start(user.builder().rules(List.of(deny(null, "**/.env"))));
        String held =
                "test ! -w .git/config && ! cat .env && ! cat deep/.env && ! cat key && test -d .vscode && test ! -w .vscode";
        var waiting = new FutureTask<>(
                () -> user.works(sandbox, "touch started; until test -e changed && " + held + "; do sleep 0.05; done"));
        Threads.daemon("inside", waiting);
        user.outside(
                "until test -e started; do sleep 0.05; done; git config a.b c; echo new >new; mv new .env; touch deep/.env key; rmdir .vscode");
        sandbox.update(List.of(deny(null, "**/.env"), deny(null, "key")), List.of());
        user.outside("touch changed");
        assertThat(waiting.get()).isTrue();
        assertThat(user.run(sandbox, "git config a.b").text()).isEqualTo("c\n");
        assertThat(user.warnings).isEmpty();
    }

    @Test
    void theLastSandboxToEndRemovesThePlaceholdersThatAreStillUnused() throws IOException {
        String before = user.outside("find . | sort");
        Sandbox first = user.start(user.builder());
        Sandbox second = user.start(user.builder());
        assertThat(user.outside("git status --porcelain")).isEmpty();
        first.close();
        assertFails(second, "mkdir -p .vscode; touch .vscode/tasks.json");
        user.outside("mkdir -p .idea; touch .idea/own");
        second.close();
        assertThat(user.outside("rm .idea/own; rmdir .idea; find . | sort")).isEqualTo(before);
    }

    @Test
    void aServedFileIsNotReachedThroughALinkThatHasAppearedInItsPath() throws IOException {
        Sandbox sandbox = user.start(user.builder());
        user.outside("ln -s ~ folder");
        assertThatThrownBy(() -> sandbox.open(user.work.resolve("folder/.gitconfig"), FileAccess.READ))
                .isInstanceOf(IOException.class);
        assertThatThrownBy(() -> sandbox.open(user.work.resolve("folder/new/file"), FileAccess.WRITE))
                .isInstanceOf(IOException.class);
        assertThat(user.home.resolve("new")).doesNotExist();
    }

    @Test
    void aBuiltInAgentSharesItsStateButCannotChangeItsSettings() throws IOException {
        user.outside(
                "mkdir ~/bin ~/.claude ~/dotfiles; touch ~/bin/claude-agent-acp; chmod +x ~/bin/*; echo {} >~/dotfiles/own; ln -s ../dotfiles/own ~/.claude/settings.json");
        user.env.putAll(Map.of(
                "ANTHROPIC_AUTH_TOKEN",
                "own",
                "OPENAI_API_KEY",
                "other",
                "DATABASE_URL",
                "postgres://me:pw@db/x",
                "NPM_TOKEN",
                "named",
                "EDITOR",
                "vi"));
        Agent agent = Agent.custom("mine", AgentCommand.of(user.home + "/bin/claude-agent-acp"));
        Sandbox sandbox = user.start(user.builder().agent(agent).variables(List.of("NPM_TOKEN")));
        assertThat(user.works(sandbox, "cat ~/.claude/settings.json; echo token >~/.claude/.credentials.json"))
                .isTrue();
        assertThat(user.outside("cat ~/.claude/.credentials.json")).isEqualTo("token");
        assertFails(
                sandbox,
                "echo >>~/.claude/settings.json",
                "rm ~/.claude/settings.json",
                "mkdir -p ~/.claude/hooks; touch ~/.claude/hooks/x");
        assertThat(user.env.keySet())
                .filteredOn(name -> sandbox.withholds(name, user.env.get(name)))
                .containsExactlyInAnyOrder("OPENAI_API_KEY", "DATABASE_URL");
    }

    @Test
    void theHomeFolderIsNoWorkspace() {
        assertThatThrownBy(user.builder(user.home)::start).hasMessageContaining("holds the home");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aCommandsVariablesReachNoProgramOutsideAndNoArguments() throws IOException {
        Sandbox sandbox = user.start(user.builder());
        ProcessBuilder process = Subprocess.builder(
                        List.of("/usr/bin/env"), Map.of("LD_PRELOAD", "planted", "odd name", "a=b\nc"))
                .directory(user.work.toFile());
        sandbox.confine(process);
        assertThat(process.environment().keySet()).allMatch(name -> name.startsWith("REINS_VARIABLE_"));
        assertThat(process.command()).noneMatch(word -> word.contains("planted"));
        assertThat(Subprocess.run(process, "", Duration.ofSeconds(60)).text())
                .contains("LD_PRELOAD=planted\n", "odd name=a=b\nc\n")
                .doesNotContain("REINS_VARIABLE_");
    }
}
