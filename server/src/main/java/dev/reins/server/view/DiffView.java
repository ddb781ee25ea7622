package dev.reins.server.view;

import dev.reins.client.model.ToolContent;
import dev.reins.present.diff.FileDiff;
import dev.reins.present.diff.PatchLine;
import dev.reins.present.diff.PatchLine.PatchLineKind;
import dev.reins.present.diff.PatchReader;
import dev.reins.server.view.PageJson.Tuple;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns diffs into the page's files, each with its counts and its first lines. */
public final class DiffView {
    /** A file's part of a diff. It has so many {@code more} lines than are listed. */
    public record DiffFile(String path, int added, int removed, List<DiffLine> lines, int more) {}

    @Tuple
    public record DiffLine(String sign, String text, int number) {}

    public static final int MAX_LINES = 3000;

    private static final int MAX_LINE_CHARS = 4000;

    private DiffView() {}

    /** The files of a tool's content. {@code shown} is applied to each text. */
    static List<DiffFile> of(List<ToolContent> content, Path workspace, int most, UnaryOperator<String> shown) {
        List<DiffFile> files = new ArrayList<>();
        for (ToolContent piece : content) {
            boolean isPatch = piece instanceof ToolContent.Diff diff && diff.patch() != null;
            int room = most;
            for (FileDiff file : FileDiff.of(List.of(piece), workspace)) {
                files.add(file(isPatch ? file : withOperationIfEmpty(file), shown.apply(file.path()), room, shown));
                // The files of one patch share the limit.
                room -= isPatch ? files.getLast().lines().size() : 0;
            }
        }
        return files;
    }

    /** {@code path} names the first file, unless it is empty and the diff does. At most so many lines are listed in all. */
    public static List<DiffFile> read(String unified, String path, int most, UnaryOperator<String> shown) {
        List<DiffFile> files = new ArrayList<>();
        int room = most;
        for (FileDiff file : PatchReader.read(unified)) {
            files.add(file(file, files.isEmpty() && !path.isEmpty() ? path : file.path(), room, shown));
            room -= files.getLast().lines().size();
        }
        return files;
    }

    private static FileDiff withOperationIfEmpty(FileDiff file) {
        List<PatchLine> note = List.of(new PatchLine(PatchLineKind.NOTE, file.operation(), 0));
        return file.lines().isEmpty() ? new FileDiff(file.operation(), file.path(), file.oldPath(), note) : file;
    }

    private static DiffFile file(FileDiff file, String path, int most, UnaryOperator<String> shown) {
        List<DiffLine> all = new ArrayList<>();
        boolean changed = false;
        for (PatchLine line : file.lines()) {
            changed |= line.kind() == PatchLineKind.ADDED || line.kind() == PatchLineKind.REMOVED;
            switch (line.kind()) {
                case ADDED -> all.add(new DiffLine("+", line.text(), line.number()));
                case REMOVED -> all.add(new DiffLine("-", line.text(), line.number()));
                case UNCHANGED -> all.add(new DiffLine(" ", line.text(), line.number()));
                case HUNK_HEADER -> {
                    if (changed) {
                        all.add(new DiffLine("@", "", 0));
                    }
                }
                case NOTE -> {
                    if (!line.text().isEmpty()) {
                        all.add(new DiffLine("@", line.text().replaceFirst("^\\\\ ", ""), 0));
                    }
                }
            }
        }
        List<DiffLine> listed = all.stream()
                .limit(most)
                .map(line -> new DiffLine(line.sign, shown.apply(PageText.cut(line.text, MAX_LINE_CHARS)), line.number))
                .toList();
        int more = all.size() - listed.size();
        return new DiffFile(path, file.count(PatchLineKind.ADDED), file.count(PatchLineKind.REMOVED), listed, more);
    }
}
