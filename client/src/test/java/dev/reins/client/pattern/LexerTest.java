package dev.reins.client.pattern;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables ⏎ is a line feed, and each command is in ‹›, with · between its words. */
class LexerTest {
    private static Lexer lex(String text) {
        return new Lexer(text.replace('⏎', '\n'));
    }

    private static String words(List<ShellWord> words) {
        return words.stream().map(ShellWord::text).collect(joining("·", "‹", "›"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '¦', textBlock = """
            a  b                               → ‹a·b›
            a 'b c' "d e" f\\ g ''             → ‹a·b c·d e·f g·›
            a'b'"c"\\d                         → ‹abcd›
            a "\\"\\n\\$x" '\\'                → ‹a·"\\n$x·\\›
            a \\⏎ b\\⏎c                        → ‹a·bc›
            a;b&&c||d|e&f⏎g                    → ‹a›‹b›‹c›‹d›‹e›‹f›‹g›
            a ';' "|" \\&                      → ‹a·;·|·&›
            (a; (b))                           → ‹a›‹b›
            a $(b c) `d`                       → ‹b·c›‹d›‹a·$(b c)·`d`›
            a "$(b ")")"                       → ‹b·)›‹a·$(b ")")›
            a '$(b)' \\`c\\`                   → ‹a·$(b)·`c`›
            a <(b) >(c)                        → ‹b›‹c›‹a··›
            a 2>&1 >out <in b                  → ‹a·b›
            a # ; b⏎c d#e                      → ‹a›‹c·d#e›
            a <<E⏎b⏎$(c)⏎E⏎d                   → ‹a›‹c›‹d›
            a <<'E'⏎it's $(c)⏎E⏎d              → ‹a›‹d›
            a <<-E <<F⏎b⏎E⏎c⏎F⏎d               → ‹a›‹d›
            a <<E⏎ E⏎'⏎E⏎b #'                  → ‹a›‹b›
            a `(b` c                           → ‹b›‹a·`(b`·c›
            a <<< $(b)                         → ‹b›‹a›
            """)
    void aLineFallsIntoTheCommandsThatAShellWouldRun(String line, String commands) {
        Lexer lexer = lex(line);
        assertThat(lexer.commands.stream().map(LexerTest::words).collect(joining()))
                .isEqualTo(commands);
        assertThat(lexer.problem).isNull();
    }

    @Test
    void theFilesOfRedirectsAreKeptApart() {
        assertThat(words(lex("a >b >> 'c d' <e &>f >|g <<<h").redirects)).isEqualTo("‹b·c d·e·f·g›");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '¦', textBlock = """
            ab*     → 2 → false
            a[bc]   → 1 → false
            a{b,c}  → 1 → false
            a$b     → 0 → true
            "a$b"   → 1 → true
            a$'\\n' → 1 → true
            """)
    void aWordKnowsHowMuchOfItIsCertain(String text, int known, boolean computed) {
        assertThat(lex(text).commands.getFirst().getFirst())
                .extracting(ShellWord::known, ShellWord::computed)
                .containsExactly(known, computed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a\\",
                "a 'b",
                "a \"b",
                "a $(b",
                "a `b",
                "a <<E⏎b",
                "a ${b:-$(c)}",
                "a `b \\`c\\``",
                "$(case a in a) b;; esac)"
            })
    void whatCannotBeFollowedIsSaid(String line) {
        assertThat(lex(line).problem).isNotNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$(",
                "<(",
                "\"$(",
                "sudo ",
                "eval ",
                "xargs -n ",
                "a;",
                "a <<E ",
                "find -exec ",
                "\"$(cat <<'E'\n",
                "git bisect run "
            })
    void aHugeLineCostsNeitherTheStackNorTheDay(String piece) {
        CommandLine line = new CommandLine(piece.repeat(100_000 / piece.length()));
        assertThat(new CommandPattern("a", true).grants(line)).isFalse();
    }
}
