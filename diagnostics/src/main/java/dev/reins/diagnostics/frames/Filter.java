package dev.reins.diagnostics.frames;

import dev.reins.store.input.UsageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses frames by terms that all have to hold. {@code docs/inspector.md} lists them. */
public final class Filter implements Predicate<Frame> {
    private static final Pattern TERM = Pattern.compile("(-?)(?:\"([^\"]++)\"(?!\\S)|(\\S+))");
    private static final List<String> FROM =
            Arrays.stream(Frame.From.values()).map(Frame.From::word).toList();
    private static final List<String> KINDS =
            Arrays.stream(Frame.Kind.values()).map(Frame.Kind::word).toList();

    private final List<Predicate<Frame>> terms = new ArrayList<>();

    /** @throws UsageException if a term has a value that cannot be */
    public Filter(String query) {
        for (Matcher term = TERM.matcher(query); term.find(); ) {
            Predicate<Frame> holds = term.group(2) != null ? new Needle(term.group(2))::isIn : term(term.group(3));
            terms.add(term.group(1).isEmpty() ? holds : holds.negate());
        }
    }

    @Override
    public boolean test(Frame frame) {
        for (Predicate<Frame> term : terms) {
            if (!term.test(frame)) {
                return false;
            }
        }
        return true;
    }

    private static Predicate<Frame> term(String term) {
        String[] parts = term.split(":", 2);
        if (parts.length < 2
                || !List.of("from", "kind", "method", "id", "session", "is").contains(parts[0])) {
            return new Needle(term)::isIn;
        }
        return Arrays.stream(parts[1].split(",", -1))
                .filter(value -> !value.isEmpty())
                .map(value -> keyed(parts[0], value))
                .reduce(Predicate::or)
                .orElse(_ -> true);
    }

    private static Predicate<Frame> keyed(String key, String value) {
        Needle needle = new Needle(value);
        return switch (key) {
            case "from" -> {
                Frame.From from = Frame.From.valueOf(oneOf(key, value, FROM).toUpperCase(Locale.ROOT));
                yield frame -> frame.from() == from;
            }
            case "kind" -> {
                Frame.Kind kind = Frame.Kind.valueOf(oneOf(key, value, KINDS).toUpperCase(Locale.ROOT));
                yield frame -> frame.kind() == kind;
            }
            case "method" -> frame -> needle.isIn(frame.method()) || needle.isIn(frame.update());
            case "id" -> frame -> frame.id().equals(value) || frame.id().equals('"' + value + '"');
            case "session" -> frame -> frame.session().startsWith(value);
            default ->
                oneOf(key, value, List.of("problem", "forgiven")).equals("problem")
                        ? Frame::isProblem
                        : frame -> !frame.forgiven().isEmpty();
        };
    }

    /** The start of a word is enough, so that the list narrows while it is typed. */
    private static String oneOf(String key, String typed, List<String> words) {
        return words.stream()
                .filter(word -> word.startsWith(typed.toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new UsageException(key + ": takes " + String.join(", ", words)));
    }
}
