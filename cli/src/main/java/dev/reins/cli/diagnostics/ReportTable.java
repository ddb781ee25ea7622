package dev.reins.cli.diagnostics;

import static java.util.Objects.requireNonNullElse;

import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.cli.console.Table;
import dev.reins.client.conventions.Words;
import dev.reins.diagnostics.check.CheckReport;
import dev.reins.diagnostics.check.CheckReport.CheckResult;
import dev.reins.diagnostics.check.Requirement;
import dev.reins.diagnostics.check.Requirement.RequirementLevel;
import org.jspecify.annotations.Nullable;

/** A report for people: the table, the evidence for what is broken, and the sum. */
final class ReportTable {
    private static final int LINE_CHARS = 1000;

    private ReportTable() {}

    static void print(CheckReport report, Console console) {
        String agent = requireNonNullElse(report.agent(), "An agent with no name") + " "
                + requireNonNullElse(report.version(), "");
        console.data(oneLine(agent) + ", ACP v" + report.protocol() + "\n\n");
        Table table = new Table().row("RESULT", "LEVEL", "RULE", "THE AGENT");
        for (CheckReport.RequirementRow row : report.rows()) {
            CheckResult result = row.result();
            String why = result == CheckResult.SKIPPED ? " (" + oneLine(row.detail()) + ")" : "";
            String word = result == CheckResult.BROKEN ? "BROKEN" : Words.of(result);
            Requirement rule = row.requirement();
            table.row(word, row.level().name(), rule.id(), rule.text() + why);
        }
        table.toString().lines().forEach(line -> console.data(line + "\n", line.startsWith("BROKEN")));
        String gap = "\n";
        for (CheckReport.RequirementRow row : report.rows()) {
            if (row.result() == CheckResult.BROKEN) {
                console.data(gap + row.requirement().id() + ": ", true);
                console.data(oneLine(row.detail()) + "\n");
                gap = "";
            }
        }
        console.data("\n" + report.count(CheckResult.HOLDS) + " hold, " + report.count(CheckResult.SKIPPED)
                + " skipped. Broken: " + report.broken(RequirementLevel.MUST) + " MUST, "
                + report.broken(RequirementLevel.SHOULD) + " SHOULD.\n");
    }

    private static String oneLine(@Nullable String text) {
        return SafeText.label(SafeText.message(requireNonNullElse(text, "")), LINE_CHARS);
    }
}
