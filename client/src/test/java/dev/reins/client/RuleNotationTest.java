package dev.reins.client;

import static dev.reins.client.Rule.Effect.DENY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.reins.client.model.ToolKind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules as the users of Claude Code write them. */
class RuleNotationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '¦', textBlock = """
            DENY  → Bash(git push:*)         → deny command "git push:*"
            ALLOW → Bash(npm run *)          → allow command "npm run *"
            DENY  → bash(echo "(a)")         → deny command "echo "(a)""
            DENY  → Bash(echo "a, b)")       → deny command "echo "a, b)""
            DENY  → Bash("/My Tools/wipe")   → deny command ""/My Tools/wipe""
            ALLOW → Bash(echo a, b)          → allow command "echo a, b"
            DENY  → Edit(app/(auth)/**)      → deny kind edit, path "app/(auth)/**"
            DENY  → Bash(*)                  → deny kind execute
            DENY  → Read(./.env)             → deny path "./.env"
            DENY  → Read(*.pem)              → deny path "**/*.pem"
            ASK   → Read(//etc/**)           → ask path "/etc/**"
            ALLOW → Read(~/notes/**)         → allow kind read, path "~/notes/**"
            DENY  → Edit(docs/**)            → deny kind edit, path "docs/**"
            DENY  → Write(dist/)             → deny kind edit, path "**/dist/"
            DENY  → WebFetch(domain:A.b)     → deny tool "WebFetch(domain:a.b)"
            """)
    void theNotationMeansTheSameInWhicheverPartItIsWritten(Rule.Effect effect, String text, String meaning) {
        Rule rule = Rule.parse(effect, text);
        assertThat(rule).hasToString(meaning);
        assertThat(List.of(
                        Rule.command(effect, text),
                        Rule.path(effect, text),
                        new Rule(effect, null, text, null, null),
                        new Rule(effect, rule.kind(), rule.tool(), rule.path(), rule.command())))
                .containsOnly(rule);
    }

    @ParameterizedTest
    @CsvSource({
        "Bash, deny kind execute",
        "Edit, deny kind edit",
        "WebSearch, deny tool \"WebSearch\"",
        "mcp__a__*, deny tool \"mcp__a__*\""
    })
    void aNameAloneIsEveryUseOfTheTool(String text, String meaning) {
        assertThat(Rule.parse(DENY, text)).hasToString(meaning);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Bash(git push",
                "Bash(git push):*",
                "Bash()",
                "Bash(git push:*), Bash(rm:*)",
                "Bash(git push:*) Bash(rm:*)",
                "Read(.env),WebSearch,Edit(.env)",
                "Read(.env, .npmrc)",
                "Read(\".env\")",
                "Bash(git push:*,rm:*)",
                "Bash(git push, rm)",
                "Bash(git push :*)",
                "Bash(\"git push:*\")",
                "Bash('git push')",
                "Bash(command:git push)",
                "Bash(run_in_background:true)",
                "Bash(git:* push)",
                "Read(/etc/passwd)",
                "Read(*.{a,b})",
                "WebFetch(https://a.b)",
                "Task(Explore)",
                "mcp__a__b(c)",
                "Bsah(rm)"
            })
    void whatWouldMatchNothingIsAMistake(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Rule.parse(DENY, text));
        assertThatIllegalArgumentException().isThrownBy(() -> Rule.command(DENY, text));
        assertThatIllegalArgumentException().isThrownBy(() -> new Rule(DENY, null, text, null, null));
    }

    @Test
    void severalCommandsInOneRuleAreAMistake() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Rule.command(DENY, "git push:*, rm:*"))
                .withMessageContaining("a rule for each");
    }

    @Test
    void partsThatContradictEachOtherAreAMistake() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Rule(DENY, ToolKind.READ, "Edit(a)", null, null))
                .withMessageContaining("both read and edit");
    }

    @Test
    void bracketsInANameOrATitleAreNoNotation() {
        assertThat(Rule.path(DENY, "copy(1)").path()).isEqualTo("copy(1)");
        assertThat(Rule.command(DENY, "time (make)").command()).isEqualTo("time (make)");
        assertThat(new Rule(DENY, null, "greet (probe MCP Server)", null, null).tool())
                .isEqualTo("greet (probe MCP Server)");
    }
}
