package dev.reins.diagnostics.check;

import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.diagnostics.check.Requirement.RequirementLevel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a protocol check, with a row for each requirement.
 *
 * @param protocol the version that was spoken
 * @param signIn the agent's words, if it refused to work without a sign-in
 * @param stopped why the check did not run to its end, if it was stopped from outside
 */
public record CheckReport(
        @Nullable String agent,
        @Nullable String version,
        int protocol,
        @Nullable String signIn,
        @Nullable String stopped,
        List<RequirementRow> rows) {

    /** What became of a requirement. */
    public enum CheckResult {
        HOLDS,
        BROKEN,
        SKIPPED
    }

    /** The {@code detail} is the evidence, or the reason for a skip. */
    public record RequirementRow(
            Requirement requirement,
            RequirementLevel level,
            CheckResult result,
            @Nullable String detail) {
        private Json json() {
            return Json.object("id", requirement.id(), "level", level.name(), "rule", requirement.text())
                    .with("status", Words.of(result))
                    .with("detail", Json.of(detail));
        }
    }

    public long count(CheckResult result) {
        return rows.stream().filter(row -> row.result() == result).count();
    }

    public long broken(RequirementLevel level) {
        return rows.stream()
                .filter(row -> row.result() == CheckResult.BROKEN && row.level() == level)
                .count();
    }

    public Json json() {
        return Json.object("agent", Json.of(agent), "version", Json.of(version), "protocol", protocol)
                .with("ok", broken(RequirementLevel.MUST) == 0 && signIn == null && stopped == null)
                .with("needs_sign_in", signIn != null)
                .with("rules", rows.stream().map(RequirementRow::json).toList());
    }
}
