package dev.reins.cli.run;

import dev.reins.cli.command.ExitCode;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.workbench.masking.Masker;
import dev.reins.workbench.report.ModelJson;
import dev.reins.workbench.session.OpenSession;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run went.
 *
 * @param result null if no prompt was sent
 * @param stop null if the turn ended normally
 */
record Outcome(
        String agent,
        @Nullable OpenSession opened,
        @Nullable SessionState state,
        @Nullable TurnResult result,
        @Nullable Stop stop,
        String stderrTail) {

    String text() {
        return result == null ? "" : result.text();
    }

    /** The entries that this run added. */
    List<Entry> newEntries() {
        return opened == null || state == null
                ? List.of()
                : state.entries().stream().skip(opened.inherited()).toList();
    }

    int exitCode() {
        return stop == null ? ExitCode.OK : stop.exitCode();
    }

    /** The object that {@code --format json} prints. */
    Json toJson(Masker masker) {
        StopReason unsent = exitCode() == ExitCode.TIMEOUT || exitCode() > ExitCode.OTHER_STOP
                ? StopReason.CANCELLED
                : StopReason.ERROR;
        return Json.object(
                "session", Json.of(opened == null ? null : opened.savedId()),
                "agent", agent,
                "stop_reason", (result == null ? unsent : result.stopReason()).value(),
                "text", text(),
                "usage", ModelJson.of(result == null ? null : result.usage()),
                "context", ModelJson.of(state == null ? null : state.usage()),
                "declined", ModelJson.of(result == null ? List.of() : result.declined()),
                "error", Json.of(stop == null ? null : masker.text(stop.reason())),
                "exit_code", exitCode());
    }
}
