package dev.reins.sessions.undo;

import dev.reins.automation.audit.AuditEntry;
import dev.reins.automation.audit.AuditEntry.AuditEntryType;
import dev.reins.automation.report.ChangeText;
import dev.reins.client.conventions.Words;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Acts as lines for a terminal. */
public final class ActivityLines {
    private static final int MAX_TEXT = 200;
    private static final int TYPE_COLUMN = 12;
    private static final ActivityLine GAP = new ActivityLine("", "", "", false);

    /**
     * One line.
     *
     * @param lead the mark, time and type, as wide on every row; empty for a heading or a gap
     * @param details may be empty
     */
    public record ActivityLine(String lead, String text, String details, boolean alarming) {}

    private ActivityLines() {}

    public static List<ActivityLine> of(List<AuditEntry> acts, ZoneId zone) {
        DateTimeFormatter clock = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
        List<ActivityLine> rows = new ArrayList<>();
        Set<String> flagged = new HashSet<>();
        int turn = -1;
        for (AuditEntry act : acts) {
            ZonedDateTime time = act.time().atZone(zone);
            if (act.turn() != turn) {
                if (turn >= 0) {
                    rows.add(GAP);
                }
                turn = act.turn();
                String heading = turn == 0 ? "Before the first turn" : "Turn " + turn;
                rows.add(new ActivityLine("", heading, time.toLocalDate().toString(), false));
            }
            String type = Words.of(act.type());
            String lead = (act.flagged() ? "! " : "  ") + clock.format(time) + "  " + type
                    + " ".repeat(TYPE_COLUMN - type.length());
            String text = act.type() == AuditEntryType.CHANGE
                    ? ChangeText.name(act.text())
                    : oneLine(act.text(), act.type() == AuditEntryType.PROMPT);
            boolean alarming = act.flagged() || act.type() == AuditEntryType.ERROR;
            rows.add(new ActivityLine(lead, text, oneLine(act.details(), false), alarming));
            if (act.flagged()) {
                flagged.add(act.text());
            }
        }

        if (!flagged.isEmpty()) {
            rows.add(GAP);
            String files = Words.count(flagged.size(), "file");
            rows.add(new ActivityLine("", "Flagged: " + files + " changed with no permission for it.", "", true));
        }
        return rows;
    }

    /** Only a prompt is cut, since the end of a command may be what matters. */
    private static String oneLine(String text, boolean cut) {
        String line = cut ? Words.cut(text.strip(), MAX_TEXT) : text.strip();
        return line.replace('\n', '⏎').replace('\t', ' ');
    }
}
