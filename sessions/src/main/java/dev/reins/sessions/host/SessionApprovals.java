package dev.reins.sessions.host;

import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Question;
import dev.reins.sessions.approval.RuleBook;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.store.settings.SavedRule;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Carries out the approval commands of a {@link LocalSession}. */
record SessionApprovals(LocalSession owner, SessionHost host) implements SessionController.ApprovalCommands {
    @Override
    public List<SessionController.RuleInForce> rules() {
        RuleBook book = RuleBook.of(owner.workbench, owner.plan());
        return policy().rules().stream()
                .map(rule -> new SessionController.RuleInForce(rule, book.isForProject(rule, owner.plan())))
                .toList();
    }

    private Policy policy() {
        return owner.session().permissions();
    }

    @Override
    public void setMode(String mode) {
        owner.process().confinement.requireFit(mode, owner.process().agent());
        owner.session().setPermissions(owner.process().sideAgents.policy(mode, policy().rules()));
        owner.changed();
    }

    @Override
    public boolean answer(Question question, Answer answer, String window) {
        owner.workbench.masker().rememberAnswer(question, answer);
        return owner.process().client().answer(asAsked(question), answer, window);
    }

    /** The client knows a question by its identity, which one that has crossed a socket has lost. */
    private Question asAsked(Question question) {
        return owner.status().questions().stream()
                .filter(open -> open.id().equals(question.id()))
                .findFirst()
                .orElse(question);
    }

    @Override
    public boolean decline(Question question, String reason, String window) {
        if (reason.isBlank()) {
            return answer(question, Answer.decline(), window);
        }
        Prompt why = Prompt.of("I declined your request. " + reason.strip());
        return owner.prompts().sendAfter(() -> answer(question, Answer.decline(), window), why);
    }

    @Override
    public List<Rule> suggestRules(Question question) {
        return owner.process().client().suggestRules(asAsked(question)).stream()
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
                session.process().renewSandbox(open.session());
            }
        }
        return host.inBackground(() -> book.save(saved));
    }
}
