package dev.reins.sessions.commit;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.CommitPlan;
import dev.reins.client.model.Entry;
import dev.reins.present.wording.Escapes;
import dev.reins.sessions.changes.ReviewComments;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.store.history.History;
import dev.reins.store.history.RestoredSession;
import dev.reins.store.history.TurnStart;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Proposes a commit's message without asking a model. The subject is the session's title or what the user asked for, and the body the
 * start of the agent's own report. The journal, from which all of that comes, holds no secret.
 */
final class CommitMessage {
    private static final int WIDTH = 72;
    private static final int MAX_BODY_CHARS = 900;

    /** With fewer, a text says too little: "go on", "Done." */
    private static final int MIN_WORDS = 3;

    private CommitMessage() {}

    static String propose(SessionChanges session, CommitPlan plan) {
        List<TurnStart> all = session.turnStarts();
        List<TurnStart> turns = all.stream()
                .filter(start -> plan.turns().contains(start.turn()))
                .toList();
        List<String> subjects = new ArrayList<>();
        if (!turns.isEmpty()
                && turns.getFirst().equals(all.getFirst())
                && !isStartOf(all.getFirst().text(), session.saved().title())) {
            subjects.add(session.saved().title());
        }
        turns.stream()
                .map(TurnStart::text)
                .filter(text -> !ReviewComments.isPrompt(text) && !SessionCommit.isPromptAfterRefusal(text))
                .forEach(subjects::add);
        String subject = subjects.stream()
                .map(CommitMessage::subjectOf)
                .filter(CommitMessage::saysEnough)
                .findFirst()
                .orElseGet(() -> ofFiles(plan));
        String body = turns.isEmpty() ? "" : report(session, all, turns.getFirst());
        return subject + (saysEnough(body) ? "\n\n" + body : "");
    }

    /** A session that nobody has given a title has the start of its first prompt. */
    private static boolean isStartOf(String prompt, String title) {
        return prompt.strip().replaceAll("\\s+", " ").startsWith(title.replaceFirst("…$", ""));
    }

    private static boolean saysEnough(String text) {
        return text.split("\\s+|(?<=\\p{IsIdeographic})", -1).length >= MIN_WORDS;
    }

    /** The first sentence, as an order. */
    private static String subjectOf(String request) {
        String sentence =
                Escapes.strip(request).strip().lines().findFirst().orElse("").split("(?<=[.!?])\\s|。", 2)[0];
        String bare = sentence.replaceFirst("(?i)^((please|now|ok(ay)?|(can|could|would) you),?\\s+)+", "")
                .replaceAll("(^|\\s)@(?=\\S)", "$1")
                .replaceFirst("(?i)(,?\\s+please)?[.!?:\\s]*$", "");
        String cut = wrapped(bare).getFirst();
        return cut.isEmpty()
                ? ""
                : Character.toString(Character.toUpperCase(cut.codePointAt(0)))
                        + cut.substring(cut.offsetByCodePoints(0, 1));
    }

    private static String ofFiles(CommitPlan plan) {
        List<String> names = plan.files().stream()
                .map(file -> ChangeText.name(file.path().substring(file.path().lastIndexOf('/') + 1)))
                .toList();
        return "Update " + ChangeText.some(names, ChangeText.NAMED_IN_PASSING);
    }

    /** The first paragraphs of the last thing that the agent said in a turn, up to any code or question. */
    private static String report(SessionChanges session, List<TurnStart> all, TurnStart turn) {
        History history = session.workbench().history();
        int next = all.indexOf(turn) + 1;
        RestoredSession past = next < all.size()
                ? history.readBefore(session.saved(), all.get(next), false)
                : history.read(session.saved());
        String said = past.playback().state().entries().reversed().stream()
                .takeWhile(entry -> !entry.id().equals(turn.prompt().id()))
                .flatMap(entry -> entry instanceof Entry.Message message && message.role() == Entry.Message.Role.AGENT
                        ? Stream.of(message.text())
                        : Stream.of())
                .findFirst()
                .orElse("");
        StringJoiner body = new StringJoiner("\n\n");
        for (String paragraph : Escapes.strip(said).strip().split("\\n\\s*\\n", 0)) {
            if (paragraph.contains("```")
                    || paragraph.endsWith("?")
                    || body.length() + paragraph.length() > MAX_BODY_CHARS) {
                break;
            }
            body.add(paragraph
                    .replace("**", "")
                    .lines()
                    .flatMap(line -> wrapped(line.replaceFirst("^#+\\s*", "")).stream())
                    .collect(Collectors.joining("\n")));
        }
        return body.toString();
    }

    /** A word that is longer than a line stays whole. */
    private static List<String> wrapped(String line) {
        List<String> lines = new ArrayList<>();
        String rest = line.stripTrailing();
        for (int at; rest.length() > WIDTH && (at = rest.lastIndexOf(' ', WIDTH)) > 0; rest = rest.substring(at + 1)) {
            lines.add(rest.substring(0, at));
        }
        lines.add(rest);
        return lines;
    }
}
