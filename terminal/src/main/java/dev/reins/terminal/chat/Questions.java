package dev.reins.terminal.chat;

import dev.reins.client.Rule;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Question;
import dev.reins.sessions.approval.RuleBook;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.sessions.plan.AgentLink;
import dev.reins.sessions.plan.Plan;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.SavedRule;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.dialog.QuestionDialogs;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The agents' open questions, the dialog of each, and what an answer sets off. */
public final class Questions {
    private final Chat chat;
    private final Map<AgentLink, List<Question>> questions = new HashMap<>();
    private final IdentityHashMap<Question, Dialog> asking = new IdentityHashMap<>();

    Questions(Chat chat) {
        this.chat = chat;
    }

    /** Whether a question waits in a tab. */
    public boolean waitIn(Tab tab) {
        return !of(tab).isEmpty();
    }

    void asked(AgentLink link) {
        poll(link);
        for (Tab tab : chat.tabs().all()) {
            if (link.equals(tab.link) && waitIn(tab)) {
                chat.alert(tab, "Your answer is needed");
            }
        }
    }

    /** A question that is still listed here, and that a person has answered, was answered in another window. */
    void resolved(AgentLink link, Decision decision) {
        for (Tab tab : chat.tabs().all()) {
            if (link.equals(tab.link) && decision.by() == Decision.Decider.PERSON) {
                of(tab).stream()
                        .filter(question -> question.id().equals(decision.questionId()))
                        .forEach(question -> tab.transcript.answeredElsewhere(question, decision.granted()));
            }
        }
        poll(link);
    }

    private void poll(AgentLink link) {
        questions.put(link, link.client().questions());
        questions.values().removeIf(List::isEmpty);
        asking.keySet()
                .removeIf(question ->
                        questions.values().stream().flatMap(List::stream).noneMatch(open -> isSame(open, question)));
    }

    @SuppressWarnings("ReferenceEquality") // Two agents can ask equal questions.
    private static boolean isSame(Question one, Question other) {
        return one == other;
    }

    /** The questions that wait in a tab. One that comes before its session is open, or outside any, belongs to each that it may be for. */
    private List<Question> of(Tab tab) {
        List<Question> all = questions.getOrDefault(tab.link, List.of());
        String id = all.isEmpty() || !tab.isOpen() ? null : tab.session().id();
        return all.stream()
                .filter(question -> question.sessionId() == null
                        || question.sessionId().equals(id)
                        || (id == null
                                && tab.link().client().sessions().stream()
                                        .noneMatch(session -> session.id().equals(question.sessionId()))))
                .toList();
    }

    /** The dialog of the oldest question of the session that is shown. */
    @Nullable
    Dialog dialog() {
        Tab tab = chat.tabs().shown();
        for (Question question : of(tab)) {
            Dialog dialog = asking.computeIfAbsent(
                    question,
                    _ -> QuestionDialogs.of(
                            question,
                            tab.agentName,
                            tab.workspace(),
                            offerFor(tab, question),
                            answer -> answer(tab, question, answer),
                            chat::browse));
            if (!dialog.isDone()) {
                return dialog;
            }
        }
        return null;
    }

    private QuestionDialogs.Offer offerFor(Tab tab, Question question) {
        Plan plan = tab.plan;
        if (plan == null || !(question instanceof Question.Permission request)) {
            return QuestionDialogs.Offer.NONE;
        }
        RuleBook book = RuleBook.of(chat.workbench(), plan);
        String file = chat.place(chat.workbench().surroundings().settingsFile());
        // A secret in a command line has no place in the settings.
        Masker masker = chat.workbench().surroundings().masker();
        List<Rule> rules = tab.link().client().suggestRules(question).stream()
                .filter(rule -> masker.text(rule.toString()).equals(rule.toString()))
                .toList();
        return new QuestionDialogs.Offer(
                rules,
                scope -> "It is saved in " + file + ", and holds for " + book.reach(scope)
                        + (scope == RuleScope.PROJECT ? ", " + chat.place(book.project(plan)) : "") + ".",
                (rule, scope) -> allowFromNowOn(tab, plan, request, rule, scope));
    }

    private void allowFromNowOn(Tab asker, Plan plan, Question.Permission request, Rule rule, RuleScope scope) {
        answer(
                asker,
                request,
                Answer.choose(request.only(Question.Option.ALLOW_ONCE).orElseThrow()));
        saveRule(asker, plan, rule, scope);
    }

    /** Saves a rule from a session. It is in force before it is on the disk, since the agent may ask again at once. */
    public void saveRule(Tab asker, Plan plan, Rule rule, RuleScope scope) {
        RuleBook book = RuleBook.of(chat.workbench(), plan);
        SavedRule saved = book.scoped(rule, scope, plan);
        for (Tab tab : chat.tabs().all()) {
            if (tab.plan != null && tab.isOpen()) {
                book.apply(saved, tab.plan, tab.session());
            }
        }
        chat.finish(() -> {
            book.save(saved);
            chat.loop().post(() -> chat.say(asker, Chat.Tone.GOOD, "Saved for " + book.reach(scope) + ": " + rule));
        });
    }

    private void answer(Tab tab, Question question, Answer answer) {
        chat.workbench().surroundings().masker().rememberAnswer(question, answer);
        try {
            if (tab.link().client().answer(question, answer)) {
                tab.transcript.answered(question, answer);
                poll(tab.link());
            }
        } catch (IllegalArgumentException unfit) {
            asking.remove(question);
            throw unfit;
        }
    }

    public boolean isAsking(Dialog dialog) {
        return asking.containsValue(dialog);
    }
}
