package dev.reins.diagnostics.check;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a check found.
 *
 * @param protocol the version that was spoken
 * @param signIn the agent's words, if it refused to work without a sign-in
 * @param stopped why the check did not run to its end, if it was stopped from outside
 */
public record Report(
        @Nullable String agent,
        @Nullable String version,
        int protocol,
        @Nullable String signIn,
        @Nullable String stopped,
        List<Row> rows) {

    /** What became of a requirement. */
    public enum Result {
        HOLDS,
        BROKEN,
        SKIPPED;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The {@code detail} is the evidence, or the reason for a skip. */
    public record Row(
            Requirement requirement,
            Requirement.Level level,
            Result result,
            @Nullable String detail) {}

    public long count(Result result) {
        return rows.stream().filter(row -> row.result() == result).count();
    }

    public long broken(Requirement.Level level) {
        return rows.stream()
                .filter(row -> row.result() == Result.BROKEN && row.level() == level)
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
                .with("ok", broken(Requirement.Level.MUST) == 0 && signIn == null && stopped == null)
                .with("needs_sign_in", signIn != null)
                .with("rules", rules);
    }
}
