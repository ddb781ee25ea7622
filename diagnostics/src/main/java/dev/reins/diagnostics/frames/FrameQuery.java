package dev.reins.diagnostics.frames;

import dev.reins.diagnostics.frames.RecordedFrame.FrameSender;
import dev.reins.diagnostics.frames.RecordedFrame.RecordKind;
import dev.reins.store.input.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses frames by terms that all have to hold. {@code docs/inspector.md} lists them. */
public final class FrameQuery implements Predicate<RecordedFrame> {
    private static final Pattern TERM = Pattern.compile("(-?)(?:\"([^\"]++)\"(?!\\S)|(\\S+))");
    private static final List<String> KEYS = List.of("from", "kind", "method", "id", "session", "is");
    private final List<Predicate<RecordedFrame>> terms = new ArrayList<>();

    /** @throws UsageException if a term has a value that cannot be */
    public FrameQuery(String query) {
        for (Matcher term = TERM.matcher(query); term.find(); ) {
            Predicate<RecordedFrame> holds =
                    term.group(2) != null ? new SearchText(term.group(2))::isIn : term(term.group(3));
            terms.add(term.group(1).isEmpty() ? holds : holds.negate());
        }
    }

    @Override
    public boolean test(RecordedFrame frame) {
        for (Predicate<RecordedFrame> term : terms) {
            if (!term.test(frame)) {
                return false;
            }
        }
        return true;
    }

    private static Predicate<RecordedFrame> term(String term) {
        String[] parts = term.split(":", 2);
        if (parts.length < 2 || !KEYS.contains(parts[0])) {
            return new SearchText(term)::isIn;
        }
        Stream<String> values = Stream.of(parts[1].split(",", -1)).filter(value -> !value.isEmpty());
        return values.map(value -> keyed(parts[0], value)).reduce(Predicate::or).orElse(_ -> true);
    }

    private static Predicate<RecordedFrame> keyed(String key, String value) {
        SearchText needle = new SearchText(value);
        return switch (key) {
            case "from" -> {
                FrameSender from = oneOf(key, value, FrameSender.values());
                yield frame -> frame.from() == from;
            }
            case "kind" -> {
                RecordKind kind = oneOf(key, value, RecordKind.values());
                yield frame -> frame.kind() == kind;
            }
            case "method" -> frame -> needle.isIn(frame.method()) || needle.isIn(frame.update());
            case "id" -> frame -> frame.id().equals(value) || frame.id().equals('"' + value + '"');
            case "session" -> frame -> frame.session().startsWith(value);
            default ->
                oneOf(key, value, new String[] {"problem", "forgiven"}).equals("problem")
                        ? RecordedFrame::isProblem
                        : frame -> !frame.forgiven().isEmpty();
        };
    }

    /** The start of a word is enough, so that the list narrows while it is typed. */
    private static <T> T oneOf(String key, String typed, T[] choices) {
        List<String> words = new ArrayList<>();
        for (T choice : choices) {
            words.add(choice.toString().toLowerCase(Locale.ROOT));
            if (words.getLast().startsWith(typed.toLowerCase(Locale.ROOT))) {
                return choice;
            }
        }
        throw new UsageException(key + ": takes " + String.join(", ", words));
    }
}
