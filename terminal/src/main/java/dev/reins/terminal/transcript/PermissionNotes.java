package dev.reins.terminal.transcript;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.Marks;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Question;
import dev.reins.present.wording.Escapes;
import dev.reins.store.history.PermissionRecord;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The notes on how requests for permission were answered. Each is a remark in the row of its call, or else a row of
 * its own.
 */
final class PermissionNotes {
    /** The remark follows the title. */
    record PermissionNote(String title, Line remark) {
        List<Line> row(int width) {
            Line question = Line.of("? " + Escapes.oneLine(title), Style.MUTED);
            return List.of(question.cut(EntryLines.room(width) - remark.width()).plus(remark));
        }
    }

    private final Map<String, Line> onCalls = new HashMap<>();

    /** Those that are about no call, by the entry that they follow. */
    private final Map<String, List<PermissionNote>> afterEntries = new HashMap<>();

    static PermissionNote of(Question.Permission question, Answer answer) {
        String words = switch (answer) {
            case Answer.Choose(String id) -> chosen(question, id);
            case Answer.Accept _ -> "agreed";
            case Answer.Decline _ -> "declined";
            case Answer.Cancel _ -> "dismissed";
        };
        return note(question.title(), "you " + words);
    }

    static PermissionNote elsewhere(Question.Permission question, boolean granted) {
        return note(question.title(), (granted ? "allowed" : "declined") + " in another window");
    }

    static PermissionNote of(PermissionRecord record) {
        String words = effect(requireNonNullElse(record.optionKind(), ""), record.granted() ? "answered" : "dismissed");
        return note(record.title(), own(Escapes.oneLine(words + Marks.where(record.window()))));
    }

    /** What was answered in a chat, or in no window that is known, is the reader's own answer. */
    static String own(String outcome) {
        return outcome.replaceFirst("^(\\w+( once| always)?)( in the chat)?$", "you $1");
    }

    /** Keeps it with its call, or if it has none with the entry that it comes after. */
    void keep(@Nullable String call, String after, PermissionNote note) {
        if (call != null) {
            onCalls.put(call, note.remark());
        } else {
            afterEntries.computeIfAbsent(after, _ -> new ArrayList<>()).add(note);
        }
    }

    Line on(String call) {
        return onCalls.getOrDefault(call, Line.EMPTY);
    }

    List<PermissionNote> after(String entryId) {
        return afterEntries.getOrDefault(entryId, List.of());
    }

    private static PermissionNote note(String title, String words) {
        return new PermissionNote(title, Line.of(" · " + words, Style.MUTED));
    }

    private static String chosen(Question.Permission question, String id) {
        return question.options().stream()
                .filter(option -> option.id().equals(id))
                .map(option ->
                        effect(question.isAboutHost() ? "" : option.kind(), "chose " + Escapes.oneLine(option.name())))
                .findFirst()
                .orElse("answered");
    }

    private static String effect(String optionKind, String otherwise) {
        return switch (optionKind) {
            case Question.Option.ALLOW_ONCE -> "allowed once";
            case Question.Option.ALLOW_ALWAYS -> "allowed always";
            case Question.Option.REJECT_ONCE -> "rejected";
            case Question.Option.REJECT_ALWAYS -> "rejected always";
            default -> otherwise;
        };
    }
}
