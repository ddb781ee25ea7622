package dev.reins.client.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlobTest {
    private static boolean matches(String pattern, String path, boolean orBelow) {
        Glob glob = new Glob(pattern);
        Path root = Path.of("/w");
        return glob.matches(root.resolve(glob.base()).normalize(), root.resolve(path), orBelow);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            src/**,        src/a/b.c,  true,  true
            src/,          src/a,      true,  true
            src/**,        srcs/a,     false, false
            src,           src/a,      false, true
            src/*,         src/a/b,    false, true
            *,             .env,       true,  true
            .env,          a/.env,     false, false
            **/.env,       .env,       true,  true
            **/.env,       a/b/.env,   true,  true
            **/*.pem,      /etc/a.pem, false, false
            /**/*.pem,     /etc/a.pem, true,  true
            ./a/**/b?.c,   a/x/y/b1.c, true,  true
            a/**/b?.c,     a/b.c,      false, false
            **/.env,       A/.ENV,     false, true
            Keys/*.pem,    keys/a.PEM, false, true
            É/**,          é/a,        false, true
            //**/*.pem,    /etc/a.pem, true,  true
            a.c,           abc,        false, false
            \\[id\\]/\\*,  [id]/*,     true,  true
            \\[id\\]/\\*,  [id]/a,     false, false
            """)
    void aGlobMatchesByWholeNames(String pattern, String path, boolean itself, boolean orBelow) {
        assertThat(matches(pattern, path, false)).isEqualTo(itself);
        assertThat(matches(pattern, path, true)).isEqualTo(orBelow);
    }

    @Test
    void manyStarsDoNotTakeForEver() {
        assertThat(matches("**/".repeat(40) + "*a".repeat(40) + "b", "a/".repeat(200) + "a".repeat(200), false))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"!a", "$HOME/a", "~me/a", "*.{a,b}", "[ab]", "a\\b", "*/../a", "a\0"})
    void syntaxThatOtherGlobsHaveIsRefusedAndNotTakenForAName(String pattern) {
        assertThatIllegalArgumentException().isThrownBy(() -> new Glob(pattern));
    }
}
