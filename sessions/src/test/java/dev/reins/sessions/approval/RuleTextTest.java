package dev.reins.sessions.approval;

import static dev.reins.client.Rule.Effect.ALLOW;
import static dev.reins.client.Rule.Effect.DENY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class RuleTextTest {
    @Test
    void aStarIsAWildcardOnlyAsTheBareLastWordOfOneCommand() {
        assertThat(RuleText.matches(Rule.command(ALLOW, "ls *"))).contains("“ls” with any further arguments");
        for (String exact : List.of("ls", "ls '*'", "ls \\*", "make | tail *")) {
            assertThat(RuleText.matches(Rule.command(ALLOW, exact))).contains("exactly “" + exact + "”");
        }
    }

    @Test
    void aDenyRuleIsWordedAsBroadlyAsItIsRead() {
        assertThat(RuleText.matches(Rule.command(DENY, "git push"))).contains("anywhere in its line", "in any order");
        assertThat(RuleText.matches(Rule.path(DENY, "keys"))).contains("or anything in it");
        assertThat(RuleText.matches(Rule.path(ALLOW, "keys"))).contains("“keys” itself");
    }
}
