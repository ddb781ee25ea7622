package dev.reins.automation.report;

import dev.reins.changes.ChangeAuthor;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.changes.UncoveredPath;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Describes file changes and their undoing, in the words that all faces use. */
public final class ChangeText {
    public static final int NAMED_IN_PASSING = 3;
    public static final int NAMED_IN_A_WARNING = 20;

    public static final String MOVED_IN = "may have been moved here from elsewhere";

    private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");

    private ChangeText() {}

    /** "Changed 2 files (+3 −1): a.txt, b.txt" */
    public static String line(Changes changes) {
        return "Changed " + size(changes) + ": "
                + names(changes.files().stream().map(FileChange::path).toList(), NAMED_IN_PASSING);
    }

    /** "2 files (+3 −1)" */
    public static String size(Changes changes) {
        return size(changes.files().size(), changes.linesAdded(), changes.linesRemoved());
    }

    public static String size(int files, int added, int removed) {
        String lines = lines(added, removed);
        return Words.count(files, "file") + (lines.isEmpty() ? "" : " (" + lines + ")");
    }

    /** "added, +3" */
    public static String describe(FileChange file) {
        String kind = switch (file.kind()) {
            case ADDED -> "added";
            case MODIFIED -> "modified";
            case DELETED -> "deleted";
            case RENAMED -> "renamed from " + name(String.valueOf(file.oldPath()));
            case MODE -> "";
            case TYPE -> isLink(file.newMode()) ? "now a link" : "no longer a link";
        };
        List<String> parts = new ArrayList<>(List.of(kind));
        boolean hasBothModes = file.oldMode() != 0 && file.newMode() != 0;
        if (hasBothModes && file.oldMode() != file.newMode() && file.kind() != FileChange.ChangeKind.TYPE) {
            parts.add("mode " + permissions(file.oldMode()) + " → " + permissions(file.newMode()));
        }
        parts.add(file.binary() ? "binary" : lines(file.linesAdded(), file.linesRemoved()));
        parts.add(file.withheld() ? "content not shown" : "");
        parts.add(
                file.movedIn()
                        ? MOVED_IN
                        : file.author().isAgent() ? "" : file.author().description());
        parts.add(file.reverted() ? "reverted" : "");
        parts.removeIf(String::isEmpty);
        return String.join(", ", parts);
    }

    private static boolean isLink(int mode) {
        return (mode & 0170000) == 0120000;
    }

    private static String permissions(int mode) {
        return Integer.toOctalString(mode & 07777);
    }

    /** "+3 −1" */
    public static String lines(int added, int removed) {
        return ((added == 0 ? "" : "+" + added) + (removed == 0 ? "" : " −" + removed)).strip();
    }

    /** What a reader has to know to trust the diff, as sentences. */
    public static List<String> caveats(Changes changes) {
        List<String> caveats = new ArrayList<>(notCovered(changes.uncovered()));
        if (changes.shared() && changes.files().stream().anyMatch(file -> file.author() == ChangeAuthor.INFERRED)) {
            caveats.add("Another session was working in this folder at the same time, so the diff may hold the work"
                    + " of both.");
        }
        if (changes.interrupted()) {
            caveats.add("Reins did not see a turn end, so the diff may hold edits that were made after it.");
        }
        return caveats;
    }

    /** The files that changed meanwhile and are not the agent's, as one sentence or none. */
    public static List<String> others(Changes changes) {
        List<String> each = changes.others().stream()
                .filter(file -> !file.reverted())
                .map(file -> name(file.path()) + " (" + file.author().description() + ")")
                .toList();
        return each.isEmpty()
                ? List.of()
                : List.of("Also changed, and left out of diff and undo: " + some(each, NAMED_IN_A_WARNING) + ".");
    }

    /** The files of the agent's that a patch lacks, as one sentence or none. */
    public static List<String> notInPatch(Changes changes) {
        List<String> each = changes.files().stream()
                .filter(file -> file.withheld() || file.isOutside())
                .map(file -> name(file.path()) + (file.isOutside() ? " (outside the workspace)" : " (ignored by git)"))
                .toList();
        return each.isEmpty() ? List.of() : List.of("Not in the patch: " + some(each, NAMED_IN_A_WARNING) + ".");
    }

    /** One sentence, or none. */
    public static List<String> notCovered(List<UncoveredPath> uncovered) {
        List<String> each = uncovered.stream()
                .map(file -> name(file.path()) + " (" + file.reason().description() + ")")
                .toList();
        return each.isEmpty()
                ? List.of()
                : List.of("Not covered by diff and undo: " + some(each, NAMED_IN_A_WARNING) + ".");
    }

    public static String names(List<String> paths, int most) {
        return some(paths.stream().map(ChangeText::name).toList(), most);
    }

    public static String some(List<String> all, int most) {
        return String.join(", ", all.subList(0, Math.min(most, all.size())))
                + (all.size() > most ? " and " + (all.size() - most) + " more" : "");
    }

    /** A path on one line, where nothing can turn its letters round. */
    public static String name(String path) {
        if (!UNSEEN.matcher(path).find()) {
            return path;
        }
        String quoted = Json.of(path).toString();
        return UNSEEN.matcher(quoted).replaceAll(found -> "\\\\u%04X".formatted((int) quoted.charAt(found.start())));
    }
}
