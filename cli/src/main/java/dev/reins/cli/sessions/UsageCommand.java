package dev.reins.cli.sessions;

import dev.reins.automation.report.ModelJson;
import dev.reins.automation.report.TimeText;
import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Table;
import dev.reins.cli.console.TableCells;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.client.model.TokenUsage;
import dev.reins.present.wording.UsageText;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.usage.UsageReport;
import dev.reins.sessions.usage.UsageReport.Grouping;
import dev.reins.sessions.usage.UsageReport.UsageRow;
import dev.reins.sessions.usage.UsageReport.UsageRows;
import dev.reins.store.outcome.UsageJson;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** {@code reins usage}. */
public final class UsageCommand implements Subcommand {
    private static final String NOT_REPORTED = "not reported";

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "usage",
                "[FLAGS]",
                "Add up what the saved sessions have cost, and their tokens",
                """
                The figures are the agents' own. Some report no cost, and those sessions are counted apart.
                  reins usage --since 7d --by day
                """,
                Set.of(Flag.SINCE, Flag.BY, Flag.JSON));
    }

    @Override
    public List<String> choices(Flag flag) {
        return flag == Flag.BY ? Arguments.spellings(Grouping.class) : List.of();
    }

    @Override
    public int run(Invocation call) {
        call.arguments().allowNoOperands();
        Grouping by = call.arguments().choice(Flag.BY, Grouping.AGENT);
        ZoneId zone = ZoneId.systemDefault();
        UsageRows usage = new UsageReport(call.workbench(), zone).of(since(call, zone), by);
        if (call.has(Flag.JSON)) {
            List<Json> rows = usage.rows().stream()
                    .map(row -> toJson(Json.object(Words.of(by), row.key()), row))
                    .toList();
            call.console()
                    .data(Json.object("by", Words.of(by), "rows", rows, "total", toJson(Json.object(), usage.total())));
        } else if (usage.rows().isEmpty()) {
            call.console()
                    .note(
                            call.has(Flag.SINCE)
                                    ? "No saved session was used in that time."
                                    : "No session is saved yet.");
        } else {
            Table table = new Table().row(by.name(), "SESSIONS", "TOKENS", "COST");
            for (UsageRow row : usage.rows()) {
                add(
                        table,
                        by == Grouping.PROJECT
                                ? TableCells.folder(row.key(), call.environment())
                                : TableCells.agent(row.key()),
                        row);
            }
            call.console().data(add(table, "Total", usage.total()).toString());
        }
        return ExitCode.OK;
    }

    private static Instant since(Invocation call, ZoneId zone) {
        String typed = call.value(Flag.SINCE);
        if (typed == null) {
            return Instant.MIN;
        }
        String text = typed.strip();
        Duration ago = text.matches("0*[1-9]\\d{0,4}[dw]")
                ? Duration.ofDays(Long.parseLong(text.substring(0, text.length() - 1)) * (text.endsWith("w") ? 7 : 1))
                : text.matches(".*[a-z]") ? TimeText.duration(text) : null;
        try {
            return ago != null
                    ? call.clock().instant().minus(ago)
                    : LocalDate.parse(text).atStartOfDay(zone).toInstant();
        } catch (DateTimeParseException e) {
            throw call.arguments()
                    .refusal(Flag.SINCE, "must be a time such as 12h, 7d or 4w, or a date such as 2027-01-31");
        }
    }

    private static Json toJson(Json key, UsageRow row) {
        return UsageJson.withCost(key.with("sessions", row.sessions()), row.usage())
                .with("tokens", ModelJson.of(row.usage().tokens()))
                .with("sessions_without_cost", row.withoutCost())
                .with("sessions_without_tokens", row.withoutTokens());
    }

    private static Table add(Table table, String label, UsageRow row) {
        TokenUsage tokens = row.usage().tokens();
        String counted = tokens == null ? "" : String.format(Locale.ROOT, "%,d", tokens.total());
        return table.row(
                label,
                String.valueOf(row.sessions()),
                figure(counted, row.withoutTokens()),
                figure(UsageText.cost(row.usage()), row.withoutCost()));
    }

    private static String figure(String reported, int without) {
        if (reported.isEmpty()) {
            return NOT_REPORTED;
        }
        return without == 0 ? reported : reported + " (" + without + " " + NOT_REPORTED + ")";
    }
}
