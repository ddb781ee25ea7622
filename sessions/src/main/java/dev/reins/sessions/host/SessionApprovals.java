package dev.reins.sessions.host;

import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Question;
import dev.reins.sessions.approval.RuleBook;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.store.settings.SavedRule;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Carries out the approval commands of a {@link LocalSession}. */
record SessionApprovals(LocalSession owner, SessionHost host) implements SessionController.ApprovalCommands {
    @Override
    public Policy policy() {
        return owner.session().permissions();
    }

    @Override
    public void setMode(String mode) {
        owner.session().setPermissions(owner.process().sideAgents.policy(mode, policy().rules()));
        owner.changed();
    }

    @Override
    public boolean answer(Question question, Answer answer, String window) {
        owner.workbench.masker().rememberAnswer(question, answer);
        return owner.process().client().answer(question, answer, window);
    }

    @Override
    public List<Rule> suggestRules(Question question) {
        return owner.process().client().suggestRules(question).stream()
                .filter(rule -> owner.workbench.masker().text(rule.toString()).equals(rule.toString()))
                .toList();
    }

    @Override
    public String ruleReach(RuleScope scope) {
        return RuleBook.of(owner.workbench, owner.plan()).reach(scope);
    }

    @Override
    public CompletableFuture<Void> saveRule(Rule rule, RuleScope scope) {
        RuleBook book = RuleBook.of(owner.workbench, owner.plan());
        SavedRule saved = book.scoped(rule, scope, owner.plan());
        for (LocalSession session : host.sessions()) {
            OpenSession open = session.opened();
            if (open != null) {
                book.apply(saved, session.plan(), open.session());
            }
        }
        return host.inBackground(() -> book.save(saved));
    }
}
