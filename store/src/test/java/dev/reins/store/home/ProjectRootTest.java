package dev.reins.store.home;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.system.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectRootTest {
    private Path home;
    private Path shop;

    @BeforeEach
    void repositories(@TempDir Path folder) throws Exception {
        home = folder.toRealPath();
        shop = home.resolve("shop");
        Process git =
                new ProcessBuilder("sh", "-ec", """
                        git init -q .; git init -q shop; git init -q shop/vendor/lib; mkdir -p shop/src notes/old
                        git -C shop -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m first
                        git -C shop worktree add -q ../feature; mkdir feature/src; ln -s shop/src shortcut
                        """).directory(home.toFile()).start();
        assertThat(git.waitFor()).isZero();
    }

    @Test
    void foldersLinksAndLinkedWorktreesOfARepositoryAreOneProject() {
        for (String folder : new String[] {"shop", "shop/src", "shortcut", "feature", "feature/src"}) {
            assertThat(ProjectRoot.of(home.resolve(folder), home)).as(folder).isEqualTo(shop);
        }
        assertThat(GitLayout.workTree(home.resolve("feature/src"), home)).isEqualTo(home.resolve("feature"));
    }

    @Test
    void aRepositoryInsideAnotherIsAProjectOfItsOwn() {
        assertThat(ProjectRoot.of(shop.resolve("vendor/lib"), home)).isEqualTo(shop.resolve("vendor/lib"));
    }

    @Test
    void aHomeFolderThatIsARepositoryJoinsNoFolders() {
        assertThat(ProjectRoot.of(home.resolve("notes/old"), home)).isEqualTo(home.resolve("notes/old"));
        assertThat(GitLayout.workTree(home.resolve("notes/old"), home)).isNull();
    }

    @Test
    void aFolderCannotClaimARepositoryThatDoesNotListIt() throws Exception {
        Path unpacked = Files.createDirectory(home.resolve("unpacked"));
        Files.copy(home.resolve("feature/.git"), unpacked.resolve(".git"));
        assertThat(ProjectRoot.of(unpacked, home)).isEqualTo(unpacked);
    }
}
