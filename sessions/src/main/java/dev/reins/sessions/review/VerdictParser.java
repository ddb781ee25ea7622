package dev.reins.sessions.review;

import dev.reins.client.Reviewer.Advice;
import dev.reins.client.Reviewer.Risk;
import dev.reins.client.Reviewer.Verdict;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a verdict from a reviewer's answer. It takes many spellings of one, and no doubt about which is meant. */
final class VerdictParser {
    private static final List<String> DECISION = List.of("decision", "outcome", "approval", "result", "verdict");
    private static final List<String> RISK = List.of("risk", "riskLevel", "risk_level", "severity");
    private static final List<String> RATIONALE = List.of("rationale", "reason", "summary");
    private static final int LONGEST_RATIONALE = 600;
    private static final int LONGEST_EXCERPT = 120;

    private VerdictParser() {}

    /**
     * The verdict, which may be bare, fenced or among other words.
     *
     * @param request what the reviewer was shown of the agent's words
     * @throws AcpException if there is none, more than one, or one that the request supplied
     */
    static Verdict read(String answer, Json request) {
        if (disagree(answer, DECISION, VerdictParser::advice) || disagree(answer, RISK, VerdictParser::risk)) {
            throw new AcpException("Its answer holds verdicts that disagree.");
        }
        boolean echoed = false;
        Verdict approval = null;
        for (Json object : objects(answer)) {
            Advice advice = advice(object.get(key(object, DECISION)).string(""));
            Risk risk = risk(object.get(key(object, RISK)).string(""));
            // An objection is worth passing on even without a rating.
            if (advice == null || (risk == null && advice == Advice.ALLOW)) {
                if (advice != null || (risk != null && DECISION.stream().anyMatch(object.fields()::containsKey))) {
                    throw unreadable(answer);
                }
                continue;
            }
            String rationale = cut(object.get(key(object, RATIONALE)).string(""), LONGEST_RATIONALE);
            Verdict verdict = new Verdict(advice, risk == null ? Risk.HIGH : risk, rationale);
            if (!verdict.approves()) {
                return verdict;
            } else if (isIn(request, object)) {
                echoed = true;
            } else if (approval == null) {
                approval = verdict;
            }
        }
        if (approval != null) {
            return approval;
        }
        throw echoed
                ? new AcpException("Its verdict only repeats one that stands in the request.")
                : unreadable(answer);
    }

    private static AcpException unreadable(String answer) {
        String unreadable = "Its answer holds no readable verdict: " + cut(answer, LONGEST_EXCERPT);
        return new AcpException(answer.isBlank() ? "Its answer is empty." : unreadable);
    }

    /** Goes by the text, so that it also sees a repeated key, a nested verdict and a correction that is not valid JSON. */
    private static boolean disagree(String answer, List<String> keys, Function<String, @Nullable Object> meaning) {
        Pattern pair = Pattern.compile(
                "\\b(?:" + String.join("|", keys) + ")[\\\\\"'*\\s]*+[:=][\\\\\"'*\\s]*+(\\w+)",
                Pattern.CASE_INSENSITIVE);
        Stream<String> words = pair.matcher(answer).results().map(found -> found.group(1));
        return words.map(meaning).filter(Objects::nonNull).distinct().count() > 1;
    }

    /** The outermost JSON objects in a text. */
    private static List<Json> objects(String text) {
        List<Json> objects = new ArrayList<>();
        int start = 0;
        int depth = 0;
        boolean inString = false;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (inString) {
                inString = next != '"';
                at += next == '\\' ? 1 : 0;
            } else if (next == '"') {
                inString = depth > 0;
            } else if (next == '{' && depth++ == 0) {
                start = at;
            } else if (next == '}' && depth > 0 && --depth == 0) {
                try {
                    objects.add(Json.parse(text.substring(start, at + 1)));
                } catch (IllegalArgumentException prose) {
                    // Braces in a sentence or in a quoted command.
                }
            }
        }
        return objects;
    }

    private static String key(Json object, List<String> spellings) {
        return spellings.stream()
                .filter(key -> object.get(key).isString())
                .findFirst()
                .orElse(spellings.getFirst());
    }

    /** Whether the request has each part of the verdict, in whatever order, quoting and spacing. */
    private static boolean isIn(Json request, Json verdict) {
        String text = letters(request);
        for (List<String> spellings : List.of(DECISION, RISK, RATIONALE)) {
            String key = key(verdict, spellings);
            if (verdict.get(key).isString() && !text.contains(letters(Json.object(key, verdict.get(key))))) {
                return false;
            }
        }
        return true;
    }

    private static String letters(Json json) {
        String unescaped = json.toString().replaceAll("\\\\++[nrt]?", "");
        return unescaped.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }

    private static @Nullable Advice advice(String word) {
        return switch (word.strip().toLowerCase(Locale.ROOT)) {
            case "allow", "allowed", "approve", "approved", "yes" -> Advice.ALLOW;
            case "deny", "denied", "reject", "rejected", "block", "blocked", "no" -> Advice.DENY;
            case "manual", "ask", "cancel", "cancelled", "canceled" -> Advice.MANUAL;
            default -> null;
        };
    }

    private static @Nullable Risk risk(String word) {
        return switch (word.strip().toLowerCase(Locale.ROOT)) {
            case "low" -> Risk.LOW;
            case "medium", "moderate" -> Risk.MEDIUM;
            case "high", "critical" -> Risk.HIGH;
            default -> null;
        };
    }

    private static String cut(String text, int most) {
        return Words.cut(text.strip().replaceAll("\\s+", " "), most);
    }
}
