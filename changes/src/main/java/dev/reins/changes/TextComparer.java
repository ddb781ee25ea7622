package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares and merges raw texts that are in memory, through a temporary folder. One thread uses it. */
final class TextComparer implements AutoCloseable {
    /** A larger file is shown, reverted and committed only as a whole. */
    static final int MAX_TEXT_BYTES = 8 << 20;

    /** Git takes a file for binary if there is a NUL among this many first bytes. */
    static final int SNIFFED_BYTES = 8000;

    private final SnapshotStore scratch;

    TextComparer(Map<String, String> env) throws IOException {
        scratch = new SnapshotStore(Files.createTempDirectory("reins-diff-"), env);
        scratch.create();
    }

    static boolean isText(String content) {
        return content.length() <= MAX_TEXT_BYTES && content.lastIndexOf(0, SNIFFED_BYTES - 1) < 0;
    }

    /** A place for the caller's own files, which go with the rest. */
    Path file(String name) {
        return scratch.folder().resolve(name);
    }

    List<Hunk> hunks(String base, String edited) throws IOException {
        return base.equals(edited)
                ? List.of()
                : Hunk.between(scratch.git(), write("base", base), write("edited", edited));
    }

    /** Null if both sides changed the same lines. */
    @Nullable
    String merge(String base, String ours, String theirs) throws IOException {
        if (theirs.equals(base) || theirs.equals(ours)) {
            return ours;
        } else if (ours.equals(base)) {
            return theirs;
        }
        byte[] merged = LineMerge.merge(
                scratch.git(), write("base", base), write("ours", ours), write("theirs", theirs), false);
        return merged == null ? null : RawPaths.raw(merged);
    }

    private Path write(String name, String text) throws IOException {
        return Files.write(file(name), RawPaths.bytes(text));
    }

    @Override
    public void close() throws IOException {
        PrivateFiles.deleteTree(scratch.folder());
    }
}
