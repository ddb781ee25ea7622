package dev.reins.present.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.ToolContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Finds where in its file a tool's edit is. Many tools give only the old and the new piece, with no line number. */
@FunctionalInterface
public interface EditLocator {
    long MAX_FILE_BYTES = 4 << 20;

    /** For an edit that is long past, or on another machine. */
    EditLocator UNKNOWN = _ -> 0;

    /** The number of the line in which the piece begins; 0 if that cannot be told. */
    int firstLine(ToolContent.Change change);

    /** Looks in the file as it is now: for the new piece if the edit has been {@code made}, and else for the old one. */
    static EditLocator onDisk(Path workspace, boolean made) {
        return change -> {
            String piece = requireNonNullElse(made ? change.newText() : change.oldText(), "")
                    .replace("\r\n", "\n");
            try {
                Path file = workspace.resolve(change.path());
                if (piece.isEmpty() || !Files.isRegularFile(file) || Files.size(file) > MAX_FILE_BYTES) {
                    return 0;
                }
                String text = new String(Files.readAllBytes(file), UTF_8).replace("\r\n", "\n");
                int at = text.indexOf(piece);
                return at < 0 || text.indexOf(piece, at + 1) >= 0
                        ? 0
                        : 1
                                + (int) text.chars()
                                        .limit(at)
                                        .filter(next -> next == '\n')
                                        .count();
            } catch (IOException | InvalidPathException unreadable) {
                return 0;
            }
        };
    }
}
