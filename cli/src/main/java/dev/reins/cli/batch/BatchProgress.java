package dev.reins.cli.batch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.reins.automation.TaskResult;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.LogLevel;
import dev.reins.cli.console.SafeText;
import dev.reins.sessions.batch.BatchRun;
import dev.reins.sessions.batch.JobStatus;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Predicate;

/** Progress on stderr: a live table on a terminal, and otherwise a line when a job starts and when it ends. */
final class BatchProgress implements AutoCloseable {
    /** The table has to stay shorter than the screen. */
    private static final int MAX_ROWS = 14;

    private static final int CHECK_LINES = 5;

    private final BatchRun batch;
    private final Console console;
    private final ScheduledExecutorService painter = Executors.newSingleThreadScheduledExecutor();

    BatchProgress(BatchRun batch, Console console) {
        this.batch = batch;
        this.console = console;
        if (console.canShowStatus() && console.shows(LogLevel.WARNING)) {
            var _ = painter.scheduleWithFixedDelay(this::paint, 0, 200, MILLISECONDS);
        }
    }

    private void paint() {
        List<JobStatus> all = batch.rows();
        Predicate<JobStatus> running = row -> row.phase() != JobStatus.JobPhase.WAITING && row.result() == null;
        List<JobStatus> shown = all.size() <= MAX_ROWS
                ? all
                : all.stream().filter(running).limit(MAX_ROWS).toList();
        console.status(Console.Color.PLAIN, JobTable.table(shown) + JobTable.tally(all));
    }

    /** A failure is told in any case, since the table has no room for its cause. */
    void report(JobStatus row) {
        String name = JobTable.id(row) + " (" + JobTable.agent(row) + ") ";
        TaskResult result = row.result();
        TaskResult.Failure error = result == null ? null : result.error();
        String earlier = row.skipped() ? " in an earlier run" : "";
        if (result != null && result.status() == TaskResult.Status.INTERRUPTED) {
            return;
        } else if (error != null) {
            console.line(Console.Color.BAD, "✗", name + JobTable.status(row) + earlier + ": " + cause(row, error));
        } else if (!console.canShowStatus() && console.shows(LogLevel.WARNING)) {
            String news = result == null ? "started" : "succeeded" + earlier;
            console.line(Console.Color.PLAIN, result == null ? "·" : "✓", name + news);
        }
        if (result != null && !row.skipped()) {
            result.warnings().forEach(warning -> console.warning(name.strip() + ": " + warning));
            int declined = row.field("declined").items().size();
            if (declined > 0 && (error == null || !error.code().equals("declined"))) {
                console.warning(name.strip() + ": " + (declined == 1 ? "A request was" : declined + " requests were")
                        + " declined, so the work may not be done. See --approve.");
            }
        }
    }

    private static String cause(JobStatus row, TaskResult.Failure error) {
        List<String> output =
                row.field("check").get("output").string("").lines().toList();
        StringBuilder text = new StringBuilder(error.message());
        for (String line : output.subList(Math.max(0, output.size() - CHECK_LINES), output.size())) {
            text.append('\n').append(SafeText.label(line, 200));
        }
        return text.toString().replace("\n", "\n  ");
    }

    @Override
    public void close() {
        painter.close();
        console.clearStatus();
    }
}
