package dev.reins.server.view;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.ToolContent;
import dev.reins.present.diff.Diffs;
import dev.reins.present.wording.ShortPaths;
import dev.reins.server.view.PageJson.Tuple;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a unified diff into files, each with its counts and its first lines. */
public final class DiffView {
    /** A file's part of a diff. It has so many {@code more} lines than are listed. */
    public record DiffFile(String path, int added, int removed, List<DiffLine> lines, int more) {}

    @Tuple
    public record DiffLine(String sign, String text, int number) {}

    public static final int MAX_LINES = 3000;

    private static final int MAX_LINE_CHARS = 4000;
    private static final Pattern HUNK =
            Pattern.compile("@@ -(\\d{1,9})(?:,(\\d{1,9}))? \\+(\\d{1,9})(?:,(\\d{1,9}))? @@");

    private final List<DiffFile> files = new ArrayList<>();
    private final List<DiffLine> lines = new ArrayList<>();
    private final UnaryOperator<String> shown;
    private int room;
    private String path;
    private int added;
    private int removed;
    private int more;
    private int oldLine;
    private int newLine;
    private int oldLeft;
    private int newLeft;

    private DiffView(String path, int room, UnaryOperator<String> shown) {
        this.path = path;
        this.room = room;
        this.shown = shown;
    }

    /** The files of a tool's content. {@code shown} is applied to each text. */
    static List<DiffFile> of(List<ToolContent> content, Path workspace, int most, UnaryOperator<String> shown) {
        List<DiffFile> files = new ArrayList<>();
        for (ToolContent piece : content) {
            if (piece instanceof ToolContent.Diff diff && diff.patch() != null) {
                String named =
                        diff.changes().size() == 1 ? diff.changes().getFirst().path() : "";
                files.addAll(read(diff.patch(), named, most, shown));
            } else if (piece instanceof ToolContent.Diff diff) {
                for (ToolContent.Change change : diff.changes()) {
                    String text = Diffs.unified(new ToolContent.Diff(List.of(change), null));
                    // The lines before the first hunk hold the path, which could pass for anything.
                    String hunks = text.substring(
                            text.indexOf("\n@@ ", 2 * change.path().length()) + 1);
                    files.addAll(read(hunks.startsWith("@@") ? hunks : change.operation(), change.path(), most, shown));
                }
            }
        }
        return files.stream()
                .map(file -> new DiffFile(
                        shown.apply(ShortPaths.in(file.path(), workspace)),
                        file.added(),
                        file.removed(),
                        file.lines(),
                        file.more()))
                .toList();
    }

    /** {@code path} names the file, unless it is empty and the diff does. */
    public static List<DiffFile> read(String unified, String path, int most, UnaryOperator<String> shown) {
        DiffView view = new DiffView(path, most, shown);
        for (String line : unified.split("\r?\n", -1)) {
            view.take(line, path.isEmpty());
        }
        view.endFile();
        return view.files;
    }

    private void take(String line, boolean naming) {
        Matcher hunk = HUNK.matcher(line);
        boolean inHunk = oldLeft > 0 || newLeft > 0;
        if (hunk.lookingAt()) {
            oldLine = Integer.parseInt(hunk.group(1));
            oldLeft = Integer.parseInt(requireNonNullElse(hunk.group(2), "1"));
            newLine = Integer.parseInt(hunk.group(3));
            newLeft = Integer.parseInt(requireNonNullElse(hunk.group(4), "1"));
            if (added + removed > 0) {
                show("@", "", 0);
            }
        } else if (!inHunk && line.matches("(?s)(---|\\+\\+\\+|diff --git) .*")) {
            heading(line, naming);
        } else if (line.startsWith("+")) {
            added++;
            newLeft--;
            show("+", line.substring(1), newLine++);
        } else if (line.startsWith("-")) {
            removed++;
            oldLeft--;
            show("-", line.substring(1), oldLine++);
        } else if (line.startsWith(" ")) {
            oldLeft--;
            newLeft--;
            oldLine++;
            show(" ", line.substring(1), newLine++);
        } else if (!line.isEmpty() && !line.matches("(index|new file mode|deleted file mode) [\\w. ]*")) {
            show("@", line.replaceFirst("^\\\\ ", ""), 0);
        }
    }

    private void heading(String line, boolean naming) {
        if (added + removed > 0 || (line.startsWith("diff") && !lines.isEmpty())) {
            endFile();
        }
        String name = line.startsWith("diff") ? line.substring(line.lastIndexOf(' ') + 1) : line.substring(4);
        if ((naming || !files.isEmpty()) && !name.equals("/dev/null")) {
            path = name.replaceFirst("^[ab]/", "");
        }
    }

    private void show(String sign, String text, int number) {
        if (room-- > 0) {
            lines.add(new DiffLine(sign, shown.apply(PageText.cut(text, MAX_LINE_CHARS)), number));
        } else {
            more++;
        }
    }

    private void endFile() {
        files.add(new DiffFile(path, added, removed, List.copyOf(lines), more));
        lines.clear();
        added = 0;
        removed = 0;
        more = 0;
    }
}
