package dev.reins.store.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Rule;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The folders in which a project's rule holds. */
class SavedRuleTest {
    @TempDir
    static Path home;

    @BeforeAll
    static void repositories() throws Exception {
        Process git =
                new ProcessBuilder("sh", "-ec", """
                        git init -q shop; git init -q shop2; git init -q shop/lib; mkdir -p shop/src notes/old
                        git -C shop -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m first
                        git -C shop worktree add -q ../feature; ln -s shop link
                        """).directory(home.toFile()).start();
        assertThat(git.waitFor()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALLOW | ~/shop      | shop shop/src feature link
            ALLOW | ~/link/     | shop shop/src feature link
            ALLOW | ~/feature   | shop shop/src feature link
            ALLOW | ~/shop/src  | shop/src
            ALLOW | ~/shop/gone | ''
            ALLOW | ~/notes     | notes
            DENY  | ~/shop      | shop shop/src shop/lib feature link
            DENY  | ~/notes     | notes notes/old
            """)
    void itHoldsInTheRepositoryWithItsWorktreesAndNowhereElse(Rule.Effect effect, String project, String folders) {
        SavedRule saved = new SavedRule(Rule.command(effect, "make"), project);
        assertThat(String.join(
                        " ",
                        Stream.of("shop", "shop/src", "shop/lib", "shop2", "feature", "link", "notes", "notes/old")
                                .filter(folder -> saved.holdsIn(home.resolve(folder), home))
                                .toList()))
                .isEqualTo(folders);
    }
}
