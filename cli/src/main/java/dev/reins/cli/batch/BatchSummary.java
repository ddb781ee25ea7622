package dev.reins.cli.batch;

import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SignInAdvice;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.LogLevel;
import dev.reins.cli.console.Table;
import dev.reins.sessions.batch.JobStatus;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The last words of a batch on stderr: every job, the agents side by side, and what to do next. */
final class BatchSummary {
    private BatchSummary() {}

    static void print(List<JobStatus> rows, Path folder, Invocation call) {
        Console console = call.console();
        if (console.shows(LogLevel.WARNING)) {
            long skipped = count(rows, JobStatus::skipped);
            console.block("\n" + JobTable.table(rows) + comparison(rows) + "\n" + JobTable.tally(rows)
                    + (skipped == 0 ? "" : "; " + skipped + " from an earlier run, which --rerun would repeat")
                    + ".\nThe patches are under " + folder + "\n");
        }
        long declined = count(rows, row -> !row.field("declined").items().isEmpty());
        if (declined > 0) {
            console.warning("Requests were declined in " + declined + " of " + rows.size() + "; see `declined` in the"
                    + " results. A batch has nobody to ask, so only --approve and the rules grant any.");
        }
        rows.stream()
                .filter(row -> row.field("error").get("code").string("").equals("sign_in"))
                .map(row -> row.job().agent())
                .distinct()
                .forEach(agent -> console.error(SignInAdvice.of(call.arguments(), agent, List.of())));
        if (rows.stream().anyMatch(row -> JobTable.status(row).equals("interrupted"))) {
            console.line(Console.Color.WARNING, "■", "Interrupted. Run the same command again to go on.");
        }
    }

    /** Totals over the tasks that ran on several agents; empty if none did. */
    private static String comparison(List<JobStatus> rows) {
        Map<String, Long> runs = rows.stream()
                .collect(Collectors.groupingBy(row -> row.job().task().id(), Collectors.counting()));
        Map<String, List<JobStatus>> byAgent = rows.stream()
                .filter(row -> runs.getOrDefault(row.job().task().id(), 0L) > 1)
                .collect(Collectors.groupingBy(JobStatus::agent, LinkedHashMap::new, Collectors.toList()));
        Table table = new Table().row("COMPARED", "SUCCEEDED", "CHECKS PASSED", "TIME", "COST", "CHANGES");
        for (List<JobStatus> own : byAgent.values()) {
            long checks = count(own, row -> row.job().check() != null);
            String succeeded =
                    count(own, row -> row.result() != null && row.result().succeeded()) + " of " + own.size();
            String passed =
                    checks == 0 ? "-" : count(own, row -> JobTable.check(row).equals("passed")) + " of " + checks;
            String agent = JobTable.agent(own.getFirst());
            table.row(agent, succeeded, passed, JobTable.time(own), JobTable.cost(own), JobTable.diff(own));
        }
        return byAgent.isEmpty() ? "" : "\n" + table;
    }

    private static long count(List<JobStatus> rows, Predicate<JobStatus> which) {
        return rows.stream().filter(which).count();
    }
}
