package dev.reins.sessions.usage;

import dev.reins.client.model.UsageTotal;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.worktrees.WorktreePlaces;
import dev.reins.store.history.SavedSession;
import dev.reins.store.home.ProjectRoot;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds up the cost and the tokens of the saved sessions. */
public record UsageReport(Workbench workbench, ZoneId zone) {
    public enum Grouping {
        AGENT,
        PROJECT,
        DAY
    }

    /**
     * One group of sessions, or all of them.
     *
     * @param withoutCost how many of its sessions have reported no cost
     * @param withoutTokens likewise
     */
    public record UsageRow(String key, int sessions, UsageTotal usage, int withoutCost, int withoutTokens) {
        static UsageRow of(String key, UsageTotal one) {
            return new UsageRow(key, 1, one, one.costs().isEmpty() ? 1 : 0, one.tokens() == null ? 1 : 0);
        }

        UsageRow plus(UsageRow more) {
            return new UsageRow(
                    key,
                    sessions + more.sessions,
                    usage.plus(more.usage),
                    withoutCost + more.withoutCost,
                    withoutTokens + more.withoutTokens);
        }
    }

    /** In the {@code total}, a session counts once, however many days it spans. */
    public record UsageRows(List<UsageRow> rows, UsageRow total) {}

    public UsageRows of(Instant since, Grouping by) {
        Map<String, UsageRow> rows = new TreeMap<>();
        UsageRow total = new UsageRow("", 0, UsageTotal.NONE, 0, 0);
        Map<String, String> projects = new HashMap<>();
        for (SavedSession session : workbench.history().list()) {
            if (session.empty() || session.updatedAt().isBefore(since)) {
                continue;
            }
            UsageTotal whole = UsageTotal.NONE;
            for (Map.Entry<LocalDate, UsageTotal> day :
                    byDay(session, since, by).entrySet()) {
                whole = whole.plus(day.getValue());
                if (by == Grouping.DAY) {
                    rows.merge(
                            day.getKey().toString(),
                            UsageRow.of(day.getKey().toString(), day.getValue()),
                            UsageRow::plus);
                }
            }
            if (by != Grouping.DAY) {
                String key = by == Grouping.AGENT
                        ? session.agent()
                        : projects.computeIfAbsent(session.header().cwd(), this::projectOf);
                rows.merge(key, UsageRow.of(key, whole), UsageRow::plus);
            }
            total = total.plus(UsageRow.of("", whole));
        }
        return new UsageRows(List.copyOf(rows.values()), total);
    }

    /** Only a journal that crosses a boundary is read. A session that has reported nothing counts on its last day. */
    private Map<LocalDate, UsageTotal> byDay(SavedSession session, Instant since, Grouping by) {
        LocalDate last = LocalDate.ofInstant(session.updatedAt(), zone);
        boolean oneDay = by != Grouping.DAY
                || LocalDate.ofInstant(session.createdAt(), zone).equals(last);
        if (session.usage().equals(UsageTotal.NONE)
                || (oneDay && !session.createdAt().isBefore(since))) {
            return Map.of(last, session.usage());
        }
        Map<LocalDate, UsageTotal> days = new HashMap<>();
        workbench.history().visitUsage(session.id(), (time, added) -> {
            if (!time.isBefore(since)) {
                days.merge(LocalDate.ofInstant(time, zone), added, UsageTotal::plus);
            }
        });
        return days.isEmpty() ? Map.of(last, UsageTotal.NONE) : days;
    }

    /** A worktree's sessions belong to its repository, also once it has been dropped. */
    private String projectOf(String cwd) {
        String folder = new WorktreePlaces(workbench.folders()).projectFolder(cwd);
        return folder.isEmpty()
                ? ""
                : ProjectRoot.of(Path.of(folder), workbench.environment().userHome())
                        .toString();
    }
}
