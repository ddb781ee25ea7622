package dev.reins.cli.batch;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.TaskResult;
import dev.reins.automation.report.ChangeText;
import dev.reins.automation.report.StopReasonText;
import dev.reins.cli.command.Flag;
import dev.reins.cli.console.SafeText;
import dev.reins.cli.console.Table;
import dev.reins.client.json.Json;
import dev.reins.client.model.ContextUsage;
import dev.reins.sessions.batch.JobStatus;
import dev.reins.store.history.AgentIdentity;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Formats a batch's jobs as a table. A cell that is given several jobs shows their sum. */
final class JobTable {
    private static final String NONE = "-";

    private JobTable() {}

    static String table(List<JobStatus> rows) {
        Table table = new Table().row("TASK", "AGENT", "STATUS", "CHECK", "TIME", "COST", "CHANGES");
        for (JobStatus row : rows) {
            List<JobStatus> one = List.of(row);
            String changes = row.phase() == JobStatus.JobPhase.WORKING || row.phase() == JobStatus.JobPhase.SETTING_UP
                    ? label(row.tool(), 30)
                    : diff(one);
            table.row(id(row), agent(row), status(row), check(row), time(one), cost(one), changes);
        }
        return table.toString();
    }

    static String id(JobStatus row) {
        return label(row.job().task().id(), 40);
    }

    static String agent(JobStatus row) {
        return label(AgentIdentity.withoutScope(row.agent()), 24);
    }

    /** Escaped here already, so that the columns are measured as they are shown. */
    private static String label(String text, int length) {
        return SafeText.label(SafeText.message(SafeText.text(text)), length);
    }

    static String status(JobStatus row) {
        TaskResult result = row.result();
        return Flag.spelling(result == null ? row.phase() : result.status()).replace('-', ' ');
    }

    static String check(JobStatus row) {
        Json check = row.field("check");
        if (check.get("exit_code").hasValue()) {
            return check.get("passed").isTrue() ? "passed" : "failed";
        }
        return check.get("timed_out").isTrue() ? "timed out" : NONE;
    }

    static String time(List<JobStatus> rows) {
        Duration time = rows.stream().map(JobStatus::elapsed).reduce(Duration.ZERO, Duration::plus);
        if (time.isZero()) {
            return NONE;
        }
        return time.toMinutes() == 0
                ? String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0)
                : time.toMinutes() + " min " + time.toSecondsPart() + " s";
    }

    static String cost(List<JobStatus> rows) {
        Map<String, Double> sums = new TreeMap<>();
        for (JobStatus row : rows) {
            ContextUsage usage = row.usage();
            if (usage != null && usage.cost() != null) {
                sums.merge(label(requireNonNullElse(usage.currency(), ""), 8), usage.cost(), Double::sum);
            }
        }
        StringJoiner text = new StringJoiner(" + ").setEmptyValue(NONE);
        sums.forEach(
                (currency, sum) -> text.add(StopReasonText.cost(sum, currency).strip()));
        return text.toString();
    }

    static String diff(List<JobStatus> rows) {
        List<Json> files = rows.stream()
                .flatMap(row -> row.field("changes").get("files").items().stream())
                .toList();
        if (files.isEmpty()) {
            return rows.stream().anyMatch(row -> row.field("changes").hasValue()) ? "none" : NONE;
        }
        return ChangeText.size(files.size(), sum(files, "lines_added"), sum(files, "lines_removed"));
    }

    private static int sum(List<Json> files, String key) {
        Stream<Long> counts = files.stream().map(file -> file.get(key).integer());
        return counts.filter(Objects::nonNull).mapToInt(Long::intValue).sum();
    }

    /** "3 succeeded, 1 working, 8 waiting" */
    static String tally(List<JobStatus> rows) {
        Map<String, Integer> counts = new TreeMap<>();
        rows.forEach(row -> counts.merge(status(row), 1, Integer::sum));
        StringJoiner text = new StringJoiner(", ");
        counts.forEach((status, count) -> text.add(count + " " + status));
        return text.toString();
    }
}
