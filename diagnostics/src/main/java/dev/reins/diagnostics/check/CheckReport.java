package dev.reins.diagnostics.check;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Locale;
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
        SKIPPED;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The {@code detail} is the evidence, or the reason for a skip. */
    public record RequirementRow(
            Requirement requirement,
            Requirement.RequirementLevel level,
            CheckResult result,
            @Nullable String detail) {}

    public long count(CheckResult result) {
        return rows.stream().filter(row -> row.result() == result).count();
    }

    public long broken(Requirement.RequirementLevel level) {
        return rows.stream()
                .filter(row -> row.result() == CheckResult.BROKEN && row.level() == level)
                .count();
    }

    public Json json() {
        List<Json> rules = rows.stream()
                .map(row -> Json.object(
                                "id",
                                row.requirement().id(),
                                "level",
                                row.level().name())
                        .with("rule", row.requirement().text())
                        .with("status", row.result().word())
                        .with("detail", Json.of(row.detail())))
                .toList();
        return Json.object("agent", Json.of(agent), "version", Json.of(version), "protocol", protocol)
                .with("ok", broken(Requirement.RequirementLevel.MUST) == 0 && signIn == null && stopped == null)
                .with("needs_sign_in", signIn != null)
                .with("rules", rules);
    }
}
