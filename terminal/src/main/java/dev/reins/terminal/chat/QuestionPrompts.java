package dev.reins.terminal.chat;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Rule;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.store.home.ProjectRoot;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.dialog.QuestionDialogs;
import dev.reins.terminal.dialog.TypedReply;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The agents' open questions, the dialog of each, and what an answer sets off. */
public final class QuestionPrompts {
    private static final String WINDOW = "chat";

    /** Two agents can ask questions with the same id, and so can the agents of one tab before and after a new host. */
    private record QuestionKey(SessionController session, String id) {}

    private record AskingDialog(Tab tab, Dialog dialog) {}

    private final Chat chat;
    /** Those that have been asked, until they are resolved. */
    private final Map<QuestionKey, Question> asked = new HashMap<>();

    private final Set<QuestionKey> answeredHere = new HashSet<>();
    private final Map<Tab, List<Question>> alerted = new WeakHashMap<>();
    private final Map<QuestionKey, AskingDialog> dialogs = new HashMap<>();

    QuestionPrompts(Chat chat) {
        this.chat = chat;
    }

    private static QuestionKey keyOf(Tab tab, Question question) {
        return new QuestionKey(tab.controller(), question.id());
    }

    void changed(Tab tab) {
        List<Question> before = requireNonNullElse(alerted.put(tab, tab.questions()), List.of());
        if (!before.containsAll(tab.questions())) {
            chat.alert(tab, "Your answer is needed");
        }
        tab.questions().forEach(question -> asked.put(keyOf(tab, question), question));
        Set<QuestionKey> open = new HashSet<>();
        chat.tabs().all().forEach(each -> each.questions().forEach(question -> open.add(keyOf(each, question))));
        dialogs.forEach((key, asking) -> {
            if (!open.contains(key)) {
                chat.draft().append(asking.tab(), asking.dialog().unsentWords());
            }
        });
        dialogs.keySet().retainAll(open);
    }

    /** A question that a person has answered, and not here, was answered in another window. */
    void take(Tab tab, SessionController from, Event event) {
        if (event instanceof Event.QuestionAsked(Question question)) {
            asked.put(new QuestionKey(from, question.id()), question);
        } else if (event instanceof Event.QuestionResolved resolved) {
            Decision decision = resolved.decision();
            QuestionKey key = new QuestionKey(from, decision.questionId());
            Question question = asked.remove(key);
            if (!answeredHere.remove(key) && question != null && decision.by() == Decision.Decider.PERSON) {
                tab.transcript.answeredElsewhere(question, decision.granted());
            }
        }
    }

    /** The dialog of the oldest question of the session that is shown. */
    @Nullable
    Dialog dialog() {
        Tab tab = chat.tabs().shown();
        for (Question question : tab.questions()) {
            Dialog dialog = dialogs.computeIfAbsent(
                            keyOf(tab, question), _ -> new AskingDialog(tab, dialogFor(tab, question)))
                    .dialog();
            if (!dialog.isDone()) {
                return dialog;
            }
        }
        return null;
    }

    private Dialog dialogFor(Tab tab, Question question) {
        Consumer<Answer> reply = answer -> answer(tab, question, answer);
        return QuestionDialogs.of(
                question,
                tab.agentName,
                tab.workspace(),
                offerFor(tab, question),
                reply,
                new QuestionWords(tab, question),
                chat::browse);
    }

    private QuestionDialogs.SavableRules offerFor(Tab tab, Question question) {
        PlanOutline plan = tab.plan;
        if (plan == null || !(question instanceof Question.Permission request)) {
            return QuestionDialogs.SavableRules.NONE;
        }
        SessionController session = tab.controller();
        String file = chat.displayPath(chat.environment().settingsFile());
        Function<RuleScope, String> place = scope -> {
            Path root = scope == RuleScope.PROJECT ? ProjectRoot.of(plan.cwd(), chat.home()) : null;
            String reach = session.approvals().ruleReach(scope) + (root == null ? "" : ", " + chat.displayPath(root));
            return "It is saved in " + file + ", and holds for " + reach + ".";
        };
        return new QuestionDialogs.SavableRules(session.approvals().suggestRules(question), place, (rule, scope) -> {
            Question.Option once = request.only(Question.Option.ALLOW_ONCE).orElseThrow();
            answer(tab, request, Answer.choose(once));
            saveRule(tab, rule, scope);
        });
    }

    public void saveRule(Tab tab, Rule rule, RuleScope scope) {
        var approvals = tab.controller().approvals();
        chat.await(
                approvals.saveRule(rule, scope),
                () -> chat.success(tab, "Saved for " + approvals.ruleReach(scope) + ": " + rule));
    }

    private void answer(Tab tab, Question question, Answer answer) {
        deliver(tab, question, answer, approvals -> approvals.answer(question, answer, WINDOW));
    }

    /** Tells whether the question was still open. */
    private boolean deliver(
            Tab tab, Question question, Answer answer, Predicate<SessionController.ApprovalCommands> send) {
        try {
            boolean taken = send.test(tab.controller().approvals());
            if (taken) {
                answeredHere.add(keyOf(tab, question));
                tab.transcript.answered(question, answer);
                tab.refresh();
            }
            return taken;
        } catch (RuntimeException notTaken) {
            dialogs.remove(keyOf(tab, question));
            throw notTaken;
        }
    }

    public boolean isAsking(Dialog dialog) {
        return dialogs.values().stream().anyMatch(asking -> asking.dialog().equals(dialog));
    }

    /** Takes the words that are typed at one question. Those that do not reach the agent go to the draft. */
    private final class QuestionWords implements TypedReply.WordsReceiver {
        private final Tab tab;
        private final Question question;

        QuestionWords(Tab tab, Question question) {
            this.tab = tab;
            this.question = question;
        }

        @Override
        public boolean runsAsCommand(String words) {
            boolean command = UserShell.isCommand(words);
            if (command) {
                chat.shell().run(words);
            }
            return command;
        }

        @Override
        public void decline(String words) {
            boolean sent = false;
            try {
                sent = deliver(
                        tab, question, Answer.decline(), approvals -> approvals.decline(question, words, WINDOW));
            } finally {
                keep(sent ? "" : words);
            }
        }

        @Override
        public void keep(String words) {
            chat.draft().append(tab, words);
        }
    }
}
