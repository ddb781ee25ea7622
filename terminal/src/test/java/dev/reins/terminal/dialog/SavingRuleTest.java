package dev.reins.terminal.dialog;

import static dev.reins.terminal.dialog.DialogUser.command;
import static dev.reins.terminal.dialog.DialogUser.press;
import static dev.reins.terminal.dialog.DialogUser.see;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Rule;
import dev.reins.client.model.Answer;
import dev.reins.sessions.approval.RuleScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SavingRuleTest {
    private final List<Object> told = new ArrayList<>();
    private final List<Rule> rules =
            List.of(Rule.command(Rule.Effect.ALLOW, "git log -3"), Rule.command(Rule.Effect.ALLOW, "git log *"));
    private final Dialog dialog = QuestionDialogs.of(
            command("git log -3"),
            "codex",
            Path.of("/w"),
            new QuestionDialogs.SavableRules(
                    rules, scope -> "Saved for " + scope + ".", (rule, scope) -> told.addAll(List.of(rule, scope))),
            told::add,
            DialogUser.wordsInto(told::add),
            told::add);

    @Test
    void eachRuleIsShownWithItsReachBeforeOneIsChosen() {
        press(dialog, "up", "up", "enter");
        assertThat(see(dialog))
                .contains(
                        "allow command \"git log -3\"\n  Exactly this command line.",
                        "allow command \"git log *\"\n  This command with any further arguments",
                        "Saved for PROJECT.",
                        "› 4. Back");
        assertThat(told).isEmpty();

        press(dialog, "up", "up", "enter");
        assertThat(told).containsExactly(rules.getLast(), RuleScope.PROJECT);
        assertThat(dialog.isDone()).isTrue();
    }

    @Test
    void aRuleIsForEveryProjectOnlyOnceThatIsChosen() {
        press(dialog, "up", "up", "enter", "up", "enter");
        assertThat(see(dialog)).contains("Saved for EVERYWHERE.", "Save everywhere: allow command \"git log *\"");
        assertThat(dialog.isDone()).isFalse();

        press(dialog, "up", "up", "enter");
        assertThat(told).containsExactly(rules.getLast(), RuleScope.EVERYWHERE);
    }

    @Test
    void leavingTheRulesGoesBackToTheQuestion() {
        press(dialog, "up", "up", "enter", "enter");
        assertThat(see(dialog)).contains("$ git log -3", "› 6. Cancel");
        assertThat(dialog.isDone()).isFalse();

        press(dialog, "enter");
        assertThat(told).containsExactly(Answer.cancel());
    }
}
