package dev.reins.sessions.approval;

import static dev.reins.client.Rule.Effect.ALLOW;
import static dev.reins.client.Rule.Effect.DENY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class RuleWordsTest {
    @Test
    void aStarIsAWildcardOnlyAsTheBareLastWordOfOneCommand() {
        assertThat(RuleWords.matches(Rule.command(ALLOW, "ls *"))).contains("“ls” with any further arguments");
        for (String exact : List.of("ls", "ls '*'", "ls \\*", "make | tail *")) {
            assertThat(RuleWords.matches(Rule.command(ALLOW, exact))).contains("exactly “" + exact + "”");
        }
    }

    @Test
    void aDenyRuleIsWordedAsBroadlyAsItIsRead() {
        assertThat(RuleWords.matches(Rule.command(DENY, "git push"))).contains("anywhere in its line", "in any order");
        assertThat(RuleWords.matches(Rule.path(DENY, "keys"))).contains("or anything in it");
        assertThat(RuleWords.matches(Rule.path(ALLOW, "keys"))).contains("“keys” itself");
    }
}
