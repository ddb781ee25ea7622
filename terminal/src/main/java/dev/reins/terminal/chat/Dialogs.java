package dev.reins.terminal.chat;

import dev.reins.client.Rule;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Question;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.dialog.QuestionDialogs;
import dev.reins.workbench.masking.Masker;
import dev.reins.workbench.rules.RuleBook;
import dev.reins.workbench.session.AgentLink;
import dev.reins.workbench.session.Plan;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which dialog has the keyboard: one that the user opened, or else the oldest question of the session that is shown. */
public final class Dialogs {
    /** A dialog that comes unasked takes no key until typing has paused for this long. */
    private static final Duration PAUSE = Duration.ofMillis(500);

    private record Open(Dialog dialog, Runnable refresh) {}

    private final Chat chat;
    private final Deque<Open> opened = new ArrayDeque<>();
    private final Map<AgentLink, List<Question>> questions = new HashMap<>();
    private final IdentityHashMap<Question, Dialog> asking = new IdentityHashMap<>();
    private @Nullable Dialog last;
    private boolean armed;
    private long typing;
    private long changes;

    Dialogs(Chat chat) {
        this.chat = chat;
    }

    /** Opens a dialog in answer to a key. */
    public void open(Dialog dialog) {
        open(dialog, () -> {});
    }

    /** {@code refresh} runs when the agent's options or commands change. */
    public void open(Dialog dialog, Runnable refresh) {
        opened.push(new Open(dialog, refresh));
        last = dialog;
        armed = true;
    }

    /** Opens a dialog at a moment that the user did not choose, in which they may be typing. */
    public void offer(Dialog dialog) {
        opened.addLast(new Open(dialog, () -> {}));
    }

    void refresh() {
        changes++;
        opened.forEach(open -> open.refresh().run());
    }

    /** Counts the changes to what can be suggested. */
    public long changes() {
        return changes;
    }

    void asked(AgentLink link) {
        poll(link);
        for (Tab tab : chat.tabs().all()) {
            if (link.equals(tab.link) && !of(tab).isEmpty()) {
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

    void poll(AgentLink link) {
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
    public List<Question> of(Tab tab) {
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

    public @Nullable Dialog current() {
        opened.removeIf(open -> open.dialog().isDone());
        Dialog dialog = opened.isEmpty() ? question() : opened.element().dialog();
        if (!Objects.equals(dialog, last)) {
            last = dialog;
            armed = false;
            typed();
        }
        return dialog;
    }

    private @Nullable Dialog question() {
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
        String place = "It is saved in " + file + ", and holds for " + book.reach() + ".";
        return new QuestionDialogs.Offer(rules, place, rule -> allowFromNowOn(tab, request, book, rule));
    }

    /** The rule is in force before it is on the disk, since the agent may ask again at once. */
    private void allowFromNowOn(Tab asker, Question.Permission request, RuleBook book, Rule rule) {
        answer(
                asker,
                request,
                Answer.choose(request.only(Question.Option.ALLOW_ONCE).orElseThrow()));
        for (Tab tab : chat.tabs().all()) {
            if (tab.plan != null && tab.isOpen()) {
                book.apply(rule, tab.plan, tab.session());
            }
        }
        chat.finish(() -> {
            book.save(rule);
            chat.loop().post(() -> chat.say(asker, Chat.Tone.GOOD, "Saved for " + book.reach() + ": " + rule));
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

    public boolean isQuestion(Dialog dialog) {
        return asking.containsValue(dialog);
    }

    /** Whether the current dialog takes keys yet. */
    public boolean isArmed() {
        return armed;
    }

    /** Something was typed into the draft, so a dialog that is not armed waits on. */
    public void typed() {
        long mine = ++typing;
        if (!armed && last != null) {
            chat.loop().after(PAUSE, () -> armed |= typing == mine);
        }
    }
}
