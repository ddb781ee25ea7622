package dev.reins.cli.batch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.reins.automation.TaskResult;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.Harmless;
import dev.reins.cli.console.LogLevel;
import dev.reins.sessions.batch.Batch;
import dev.reins.sessions.batch.Row;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** Progress on stderr: a live table on a terminal, and otherwise a line when a job starts and when it ends. */
final class Board implements AutoCloseable {
    /** The table has to stay shorter than the screen. */
    private static final int MAX_ROWS = 14;

    private static final int CHECK_LINES = 5;

    private final Batch batch;
    private final Console console;
    private final ScheduledExecutorService painter = Executors.newSingleThreadScheduledExecutor();

    Board(Batch batch, Console console) {
        this.batch = batch;
        this.console = console;
        if (console.canShowStatus() && console.shows(LogLevel.WARNING)) {
            var _ = painter.scheduleWithFixedDelay(this::paint, 0, 200, MILLISECONDS);
        }
    }

    private void paint() {
        List<Row> all = batch.rows();
        List<Row> shown = all.stream()
                .filter(row -> all.size() <= MAX_ROWS || (row.phase() != Row.Phase.WAITING && row.result() == null))
                .limit(MAX_ROWS)
                .toList();
        console.status(Console.Tone.PLAIN, RowWords.table(shown) + RowWords.tally(all));
    }

    /** A failure is told in any case, since the table has no room for its cause. */
    void tell(Row row) {
        String name = RowWords.id(row) + " (" + RowWords.agent(row) + ") ";
        TaskResult result = row.result();
        TaskResult.Failure error = result == null ? null : result.error();
        String earlier = row.skipped() ? " in an earlier run" : "";
        if (result != null && result.status() == TaskResult.Status.INTERRUPTED) {
            return;
        } else if (error != null) {
            console.line(Console.Tone.BAD, "✗", name + RowWords.status(row) + earlier + ": " + cause(row, error));
        } else if (!console.canShowStatus() && console.shows(LogLevel.WARNING)) {
            console.line(
                    Console.Tone.PLAIN,
                    result == null ? "·" : "✓",
                    name + (result == null ? "started" : "succeeded" + earlier));
        }
        if (result != null && !row.skipped()) {
            result.warnings().forEach(warning -> console.warning(name.strip() + ": " + warning));
            int declined = RowWords.field(row, "declined").items().size();
            if (declined > 0 && (error == null || !error.code().equals("declined"))) {
                console.warning(name.strip() + ": " + (declined == 1 ? "A request was" : declined + " requests were")
                        + " declined, so the work may not be done. See --approve.");
            }
        }
    }

    private static String cause(Row row, TaskResult.Failure error) {
        List<String> output =
                RowWords.field(row, "check").get("output").string("").lines().toList();
        StringBuilder text = new StringBuilder(error.message());
        for (String line : output.subList(Math.max(0, output.size() - CHECK_LINES), output.size())) {
            text.append('\n').append(Harmless.label(line, 200));
        }
        return text.toString().replace("\n", "\n  ");
    }

    @Override
    public void close() {
        painter.close();
        console.clearStatus();
    }
}
