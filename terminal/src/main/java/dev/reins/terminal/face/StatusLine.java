package dev.reins.terminal.face;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.Words;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.Room;
import dev.reins.client.model.Room.Peer;
import dev.reins.client.model.UsageTotal;
import dev.reins.present.wording.Escapes;
import dev.reins.present.wording.UsageText;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.commands.ModeCycle;
import dev.reins.terminal.commands.OptionCommands;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The status line: the agent, the branch, the options, who approves, the context and the cost, in two rows at most. */
final class StatusLine {
    private static final String GAP = " · ";
    private static final int MAX_ROWS = 2;
    private static final int MAX_NAMES = 3;
    private static final int MAX_BRANCH_CELLS = 24;

    private StatusLine() {}

    static List<Line> of(Tab tab, List<Tab> all, String branch, int width) {
        List<Line> fields = new ArrayList<>();
        fields.add(Line.of(tab.agentName().isEmpty() ? "No agent" : tab.agentName(), Style.ACCENT));
        switch (tab.phase()) {
            case LOST -> fields.add(Line.of("disconnected", Style.BAD));
            case FAILED -> fields.add(Line.of("no session", Style.MUTED));
            default -> {}
        }
        if (!branch.isEmpty()) {
            fields.add(Line.of("on ", Style.MUTED).plus(Line.of(branch).cut(MAX_BRANCH_CELLS)));
        }
        Room room = tab.room();
        if (room != null && tab.phase() == SessionStatus.Phase.OPEN) {
            fields.add(peers(room));
        }
        if (tab.invitation() != null) {
            fields.add(Line.of("shared", Style.WARNING));
        }
        long others = all.stream()
                .filter(other -> !other.equals(tab) && other.invitation() != null)
                .count();
        if (others > 0) {
            fields.add(Line.of(Words.count(others, "other session") + " shared", Style.WARNING));
        }
        if (tab.sandbox() != SandboxMode.OFF) {
            fields.add(Line.of(tab.sandbox().label(), Style.GOOD));
        }
        ConfigOption.Select mode = ModeCycle.modeAmong(tab.options());
        AgentInfo agent = tab.agent();
        Line approval = approval(mode, tab.approval(), agent != null && agent.neverAsks());
        List<Line> approvals = agent == null && tab.approval().equals("ask") ? List.of() : List.of(approval);
        int fixed = fields.size();
        List<String> first = List.of(ConfigOption.MODEL, ConfigOption.EFFORT);
        tab.options().stream()
                .filter(option -> !(option instanceof ConfigOption.Unknown) && !option.equals(mode))
                .sorted(Comparator.comparingInt(option ->
                        Math.floorMod(first.indexOf(requireNonNullElse(option.category(), "")), first.size() + 1)))
                .forEach(option -> fields.add(field(option)));
        return fit(fields, fixed, approvals, usage(tab.usage(), tab.spent()), width);
    }

    /** Options give way from the last, and the first of them only after the count of the others. Who approves always stays. */
    static List<Line> fit(List<Line> fields, int fixed, List<Line> approval, List<Line> usage, int width) {
        for (int kept = fields.size(); kept >= fixed; kept--) {
            List<Line> shown = fields.subList(0, kept);
            int left = fields.size() - kept;
            Line more = left == 0 ? Line.EMPTY : Line.of("+" + left + " more" + GAP + "/config", Style.MUTED);
            List<Line> rows = flow(Line.concat(shown, more.unlessEmpty(), approval, usage), width);
            if (rows.size() > MAX_ROWS && kept <= fixed + 1) {
                rows = flow(Line.concat(shown, approval, usage), width);
            }
            if (rows.size() <= MAX_ROWS) {
                return rows;
            }
        }
        List<Line> all = Line.concat(fields.subList(0, 1), approval, fields.subList(1, fixed), usage);
        return flow(all, width).stream().limit(MAX_ROWS).toList();
    }

    private static List<Line> flow(List<Line> fields, int width) {
        return Line.flow(fields, Line.of("  "), Line.of(GAP, Style.MUTED), width);
    }

    /** The agent's mode decides what it asks about, and the approval mode what becomes of that. */
    static Line approval(ConfigOption.@Nullable Select mode, String approve, boolean neverAsks) {
        Line lead = mode == null ? Line.EMPTY : field(mode).plus(" → ", Style.MUTED);
        if (neverAsks || (mode != null && ModeCycle.asksNothing(mode.value()))) {
            return lead.plus("acts without asking", Style.WARNING);
        }
        Line decision = approve.equals("ask") ? Line.of("you decide") : Line.of("approve " + approve, Style.WARNING);
        return lead.plus("if it asks: ", Style.MUTED).plus(decision);
    }

    private static Line peers(Room room) {
        List<Peer> others = room.others();
        String names = others.stream()
                .limit(MAX_NAMES)
                .map(peer -> Line.of(Escapes.oneLine(peer.label())).cut(16).text())
                .collect(Collectors.joining(", "));
        String more = others.size() > MAX_NAMES ? " +" + (others.size() - MAX_NAMES) : "";
        Line company = Line.of("with ", Style.MUTED).plus(names).plus(more, Style.MUTED);
        return others.isEmpty() ? Line.of("alone in the room", Style.MUTED) : company;
    }

    private static Line field(ConfigOption option) {
        if (option instanceof ConfigOption.Toggle toggle) {
            Line mark = toggle.value() ? Line.of("✓ ", Style.GOOD) : Line.of("○ ", Style.MUTED);
            return mark.plus(option.name(), Style.MUTED).cut(32);
        }
        String value = OptionCommands.valueOf(option);
        if (ConfigOption.MODEL.equals(option.category())) {
            String name = value.replace(" (recommended)", "");
            // Such a name would not be taken for a model's.
            String lead = name.matches("(?i)default|auto|[\\d.]+") ? "model " : "";
            return Line.of(lead, Style.MUTED).plus(name).cut(32);
        }
        String kind = switch (option.category()) {
            case ConfigOption.EFFORT -> "effort";
            case ConfigOption.MODE -> "mode";
            case null, default -> option.name().toLowerCase(Locale.ROOT);
        };
        return Line.of(kind + " ", Style.MUTED).plus(value).cut(36);
    }

    private static List<Line> usage(@Nullable ContextUsage usage, UsageTotal spent) {
        List<Line> fields = new ArrayList<>();
        if (usage != null && usage.size() > 0) {
            long left = Math.clamp(Math.round(100 - 100.0 * usage.used() / usage.size()), 0, 100);
            fields.add(Line.of(
                    "context " + left + "% left", left <= 10 ? Style.BAD : left <= 25 ? Style.WARNING : Style.MUTED));
        }
        if (!spent.costs().isEmpty()) {
            fields.add(Line.of(UsageText.cost(spent), Style.MUTED));
        }
        return fields;
    }
}
