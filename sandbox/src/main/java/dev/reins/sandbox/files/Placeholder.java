package dev.reins.sandbox.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder that stands at a protected path while a sandbox runs. Linux can make only what exists read-only.
 *
 * @param content null for an empty folder, which git and snapshots do not see
 */
public record Placeholder(Path path, @Nullable String content) {
    /** Creates it, and says whether it has: not if something is there, or the user could not write there either. */
    public boolean create() {
        try {
            if (content == null) {
                Files.createDirectory(path);
            } else {
                createWhole(content);
            }
            return true;
        } catch (IOException notNeeded) {
            return false;
        }
    }

    /** Git may run beside this, and ends on a {@code commondir} that is still empty. */
    private void createWhole(String text) throws IOException {
        Path whole = Files.writeString(
                path.resolveSibling(path.getFileName() + "." + System.nanoTime()), text, StandardOpenOption.CREATE_NEW);
        try {
            Files.move(whole, path);
        } finally {
            Files.deleteIfExists(whole);
        }
    }

    /** Removes it, unless it has been put to use. */
    void remove() {
        try {
            if (content == null
                    ? Files.isDirectory(path, NOFOLLOW_LINKS)
                    : Files.isRegularFile(path, NOFOLLOW_LINKS)
                            && Files.readString(path).equals(content)) {
                Files.delete(path);
            }
        } catch (IOException inUse) {
            // It is the user's now.
        }
    }
}
