package dev.reins.sessions.undo;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.LineRequest;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.client.conventions.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the faces say of an undo or a redo. */
public final class RestoreText {
    private static final int MAX_LISTED = 200;

    private RestoreText() {}

    /** How it went. After conflicts, the face adds how to force it. */
    public static String outcome(RestoreRequest request, RestoreResult restored) {
        if (restored.turn() == 0 && restored.status() != RestoreResult.RestoreStatus.NOTHING) {
            return ofLines(false, "the reverted lines of ", restored);
        }
        boolean rewind = request.direction() == RestoreRequest.Direction.REWIND;
        return outcome(request, restored, "turn " + restored.turn() + (rewind ? " and later" : ""));
    }

    /** How it went with single lines. */
    public static String outcome(LineRequest request, RestoreResult restored) {
        String lines = Words.count(request.added().size() + request.removed().size(), "changed line");
        return ofLines(request.isUndo(), request.isWholeFile() ? "all changes to " : lines + " of ", restored);
    }

    private static String ofLines(boolean undo, String what, RestoreResult restored) {
        String names = ChangeText.names(restored.paths(), ChangeText.NAMED_IN_PASSING);
        return switch (restored.status()) {
            case DONE -> (undo ? "Reverted " : "Restored ") + what + names;
            case CONFLICTS ->
                "Nothing was " + (undo ? "reverted" : "restored") + ", because those lines of " + names
                        + " have been edited since.";
            case NOTHING, UNCONFIRMED -> "There is nothing to " + (undo ? "revert" : "restore") + " there.";
        };
    }

    /** The same, with a name for what was undone in place of "turn 2". */
    public static String outcome(RestoreRequest request, RestoreResult restored, String subject) {
        boolean undo = request.isUndo();
        List<String> conflicts = restored.conflicts();
        String named = ChangeText.names(conflicts, ChangeText.NAMED_IN_A_WARNING);
        String overwritten = ". That overwrote later changes to " + named
                + (undo ? ", which a redo brings back." : ", which an undo brings back.");
        String merged = ". Kept the later edits to " + ChangeText.names(restored.merged(), ChangeText.NAMED_IN_PASSING);
        Set<String> conflicting = Set.copyOf(conflicts);
        boolean editedInTurn = restored.left().stream().anyMatch(file -> conflicting.contains(file.path()));
        return switch (restored.status()) {
            case NOTHING ->
                "There is nothing to " + (undo ? "undo" : "redo")
                        + (restored.turn() == 0 ? "." : " in " + subject + ".");
            case CONFLICTS ->
                "Nothing was " + (undo ? "undone" : "redone") + ", because " + named
                        + (conflicts.size() == 1 ? " has" : " have")
                        + (editedInTurn
                                ? " edits that are not the agent's."
                                : " changed since " + (undo ? subject.replace(" and later", "") : "the undo") + ".");
            case UNCONFIRMED -> inferred("cancel and revert the other files one by one");
            case DONE ->
                (undo ? "Reverted " : "Restored ")
                        + Words.count(restored.paths().size(), "file") + " of " + subject
                        + ": " + ChangeText.names(restored.paths(), ChangeText.NAMED_IN_PASSING)
                        + (restored.merged().isEmpty() ? "" : merged)
                        + (conflicts.isEmpty() ? "" : overwritten);
        };
    }

    /** Explains the mark of an inferred change in a listing. */
    public static String inferred(String remedy) {
        return "A file marked ? changed while a command of the agent's ran. If that was your own edit, " + remedy + ".";
    }

    /** The heading of the question for an unconfirmed undo. */
    public static String question(RestoreResult unconfirmed) {
        return "Revert " + Words.count(unconfirmed.paths().size(), "file") + " of turn " + unconfirmed.turn() + "?";
    }

    /** What an unconfirmed undo would revert, a file on each line and the inferred ones first. */
    public static List<String> listing(RestoreResult unconfirmed) {
        List<String> named = new ArrayList<>(unconfirmed.paths());
        named.removeAll(new HashSet<>(unconfirmed.inferred()));
        List<String> lines = new ArrayList<>();
        unconfirmed.inferred().forEach(path -> lines.add("? " + ChangeText.name(path)));
        named.forEach(path -> lines.add("  " + ChangeText.name(path)));
        if (lines.size() > MAX_LISTED) {
            int more = lines.size() - MAX_LISTED;
            lines.subList(MAX_LISTED, lines.size()).clear();
            lines.add("  and " + more + " more");
        }
        return lines;
    }

    /** What an undo leaves as it is, as sentences. */
    public static List<String> caveats(RestoreResult restored) {
        List<String> caveats = new ArrayList<>();
        Set<String> reverted = Set.copyOf(restored.paths());
        List<String> left = restored.left().stream()
                .map(file -> (reverted.contains(file.path()) ? "the other changes to " : "")
                        + ChangeText.name(file.path()) + " ("
                        + (file.author().isAgent()
                                ? ChangeText.MOVED_IN
                                : file.author().description()) + ")")
                .toList();
        if (!left.isEmpty()) {
            boolean byName = restored.left().stream().anyMatch(file -> !reverted.contains(file.path()));
            caveats.add("Left as it is: " + ChangeText.some(left, ChangeText.NAMED_IN_A_WARNING)
                    + (byName ? ". To revert such a file, give its path." : "."));
        }
        if (restored.shared() && !restored.inferred().isEmpty()) {
            caveats.add("Another session was working in this folder at the same time, and may have written "
                    + ChangeText.names(restored.inferred(), ChangeText.NAMED_IN_A_WARNING) + ".");
        }
        caveats.addAll(ChangeText.notCovered(restored.uncovered()));
        return caveats;
    }
}
