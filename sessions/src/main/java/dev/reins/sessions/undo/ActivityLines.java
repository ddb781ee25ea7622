package dev.reins.sessions.undo;

import dev.reins.automation.audit.AuditEntry;
import dev.reins.automation.report.ChangeText;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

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
        int turn = -1;
        for (AuditEntry act : acts) {
            if (act.turn() != turn) {
                if (turn >= 0) {
                    rows.add(GAP);
                }
                turn = act.turn();
                rows.add(new ActivityLine(
                        "",
                        turn == 0 ? "Before the first turn" : "Turn " + turn,
                        act.time().atZone(zone).toLocalDate().toString(),
                        false));
            }
            String type = act.type().name().toLowerCase(Locale.ROOT);
            rows.add(new ActivityLine(
                    (act.flagged() ? "! " : "  ") + clock.format(act.time().atZone(zone)) + "  " + type
                            + " ".repeat(TYPE_COLUMN - type.length()),
                    act.type() == AuditEntry.AuditEntryType.CHANGE
                            ? ChangeText.name(act.text())
                            : oneLine(act.text(), act.type() == AuditEntry.AuditEntryType.PROMPT),
                    oneLine(act.details(), false),
                    act.flagged() || act.type() == AuditEntry.AuditEntryType.ERROR));
        }
        int flagged = (int) acts.stream()
                .filter(AuditEntry::flagged)
                .map(AuditEntry::text)
                .distinct()
                .count();
        if (flagged > 0) {
            rows.add(GAP);
            rows.add(new ActivityLine(
                    "", "Flagged: " + ChangeText.files(flagged) + " changed with no permission for it.", "", true));
        }
        return rows;
    }

    /** Only a prompt is cut, since the end of a command may be what matters. */
    private static String oneLine(String text, boolean cut) {
        String line = text.strip();
        return (cut && line.codePointCount(0, line.length()) > MAX_TEXT
                        ? line.substring(0, line.offsetByCodePoints(0, MAX_TEXT)) + "…"
                        : line)
                .replace('\n', '⏎')
                .replace('\t', ' ');
    }
}
