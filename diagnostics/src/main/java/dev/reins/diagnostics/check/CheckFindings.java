package dev.reins.diagnostics.check;

import dev.reins.client.conventions.Words;
import dev.reins.diagnostics.check.CheckReport.CheckResult;
import dev.reins.diagnostics.check.CheckReport.RequirementRow;
import dev.reins.store.masking.Masker;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects the results of a check, by requirement. One breach outweighs any number of times that a requirement held. Any thread may use it. */
final class CheckFindings {
    private static final int QUOTED_CHARS = 240;

    /** Far enough past a quote's end that a secret which is cut there has been masked whole. */
    private static final int MASKED_CHARS = 64 << 10;

    private static final char OPEN = '\uE000';
    private static final char CLOSE = '\uE001';
    private static final Pattern QUOTE = Pattern.compile(OPEN + "([^" + CLOSE + "]*+)" + CLOSE);

    private record RequirementTally(
            CheckResult result, @Nullable String detail, long times) {}

    private final Map<Requirement, RequirementTally> found = new EnumMap<>(Requirement.class);

    /** Marks the agent's own words in a detail, which the report first masks and then shortens. */
    static String quote(Object words) {
        String text = words.toString();
        return OPEN + text.substring(0, Math.min(text.length(), MASKED_CHARS)).replace(CLOSE, ' ') + CLOSE;
    }

    static String render(String detail, Masker masker) {
        return QUOTE.matcher(masker.text(detail))
                .replaceAll(quoted ->
                        Matcher.quoteReplacement(Words.cut(quoted.group(1).strip(), QUOTED_CHARS)));
    }

    /** It holds if there is no complaint, and tells whether it did. */
    synchronized boolean judge(Requirement requirement, @Nullable String complaint) {
        RequirementTally earlier = found.get(requirement);
        if (earlier == null || earlier.result() != CheckResult.BROKEN) {
            CheckResult result = complaint == null ? CheckResult.HOLDS : CheckResult.BROKEN;
            found.put(requirement, new RequirementTally(result, complaint, 1));
        } else if (complaint != null) {
            found.put(requirement, new RequirementTally(CheckResult.BROKEN, earlier.detail(), earlier.times() + 1));
        }
        return complaint == null;
    }

    /** Gives the reason, for those that have no result by the end. */
    synchronized void skip(String reason, Requirement... requirements) {
        for (Requirement requirement : requirements) {
            found.putIfAbsent(requirement, new RequirementTally(CheckResult.SKIPPED, reason, 1));
        }
    }

    synchronized List<RequirementRow> rows(int version, Masker masker) {
        List<RequirementRow> rows = new ArrayList<>();
        found.forEach((requirement, finding) -> {
            Requirement.RequirementLevel level = requirement.level(version);
            String more = finding.times() > 1 ? " (and " + (finding.times() - 1) + " more)" : "";
            String detail = finding.detail() == null ? null : render(finding.detail(), masker) + more;
            if (level != null) {
                rows.add(new RequirementRow(requirement, level, finding.result(), detail));
            }
        });
        return rows;
    }
}
