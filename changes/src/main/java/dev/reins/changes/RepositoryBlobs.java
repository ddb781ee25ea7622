package dev.reins.changes;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes the blobs and the index entries of the user's repository. Versions have git's modes, and paths are raw and start at the top. */
final class RepositoryBlobs implements AutoCloseable {
    private final Git git;
    private final TextComparer comparer;

    /** By id, the contents of the file at hand that the repository may lack. */
    private final Map<String, String> remembered = new HashMap<>();

    private @Nullable Subprocess reader;

    RepositoryBlobs(Git git, TextComparer comparer) {
        this.git = git;
        this.comparer = comparer;
    }

    Git git() {
        return git;
    }

    TextComparer comparer() {
        return comparer;
    }

    /** The entries of an index. */
    static Map<String, FileVersion> entries(Git index) throws IOException {
        Map<String, FileVersion> entries = new HashMap<>();
        for (String entry : index.fields("ls-files", "-z", "--stage")) {
            int tab = entry.indexOf('\t');
            String[] fields = entry.substring(0, tab).split(" ", -1);
            if (!fields[2].equals("0")) {
                throw new IOException(RawPaths.text(entry.substring(tab + 1)) + " has a conflict; resolve that first");
            }
            entries.put(entry.substring(tab + 1), new FileVersion(Integer.parseInt(fields[0], 8), fields[1]));
        }
        return entries;
    }

    /** Sets or removes entries of an index. */
    static void update(Git index, Map<String, FileVersion> entries) throws IOException {
        String none = "0 "
                + "0".repeat(index.feed("", "hash-object", "--stdin").strip().length());
        StringBuilder lines = new StringBuilder();
        entries.forEach((path, version) -> {
            String mode = WorktreeIndex.isSubmodule(version) ? WorktreeIndex.SUBMODULE_MODE : version.gitMode();
            lines.append(version.isAbsent() ? none : mode + " " + version.blob())
                    .append('\t')
                    .append(path)
                    .append('\0');
        });
        index.feed(lines, "update-index", "-z", "--index-info");
    }

    /** Git with an index of its own in the temporary folder, which holds a commit or a tree. */
    Git indexOf(String tree, String name) throws IOException {
        Git index = git.with("GIT_INDEX_FILE", comparer.file(name).toString())
                .config("core.splitIndex=false", "core.sparseCheckout=false");
        index.run("read-tree", tree);
        return index;
    }

    /** Null for what is no text file. An absent file reads as the empty text. */
    @Nullable
    String text(FileVersion version) throws IOException {
        if (!version.isFile()) {
            return version.isAbsent() ? "" : null;
        }
        String known = remembered.get(version.blob());
        String content = known != null ? known : read(version.blob());
        return TextComparer.isText(content) ? content : null;
    }

    /** Through one process for all. Of a blob that is too large for a text it gives only so much as shows that. */
    private String read(String blob) throws IOException {
        reader = reader != null ? reader : git.start("cat-file", "--batch=%(objectsize)");
        int size = (int) Math.min(Blobs.request(reader, blob), Integer.MAX_VALUE);
        if (size < 0) {
            throw new IOException("the repository lacks the object " + blob);
        }
        byte[] content = reader.output().readNBytes(Math.min(size, TextComparer.MAX_TEXT_BYTES + 1));
        if (content.length < size) {
            close();
        } else {
            reader.output().skipNBytes(1);
        }
        return RawPaths.raw(content);
    }

    /** Makes a content readable without storing it, until {@link #forget}. */
    FileVersion remember(FileVersion version, String content) {
        remembered.put(version.blob(), content);
        return version;
    }

    void forget() {
        remembered.clear();
    }

    /** Stores a content as it is. */
    FileVersion put(String content, int mode) throws IOException {
        return new FileVersion(
                mode, git.feed(content, "hash-object", "-w", "--stdin").strip());
    }

    /** Stores what a file of the working tree holds as {@code git add} would, through its filters and with its line ends converted. */
    FileVersion putFiltered(String content, int mode, String path) throws IOException {
        Git quiet = git.config("core.safecrlf=false");
        return new FileVersion(
                mode,
                quiet.feed(content, "hash-object", "-w", "--stdin", "--path=" + RawPaths.text(path))
                        .strip());
    }

    /** What the index is to hold once a commit has changed a file, so that what is staged stays so; null if the two conflict. */
    @Nullable
    FileVersion restaged(FileVersion head, FileVersion staged, FileVersion committed) throws IOException {
        if (staged.equals(head) || staged.equals(committed)) {
            return committed;
        } else if (staged.isAbsent()) {
            return staged;
        }
        String base = text(head);
        String ours = text(staged);
        String theirs = committed.isAbsent() ? null : text(committed);
        String merged = base == null || ours == null || theirs == null ? null : comparer.merge(base, ours, theirs);
        return merged == null ? null : put(merged, staged.mode() == head.mode() ? committed.mode() : staged.mode());
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}
