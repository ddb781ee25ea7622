package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.reins.changes.FileChange.ChangeKind;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Has git compare the two sides of some moves. It builds two trees of only those files in a scratch repository that
 * borrows the store's blobs, so it costs what the changes do, and reading never writes to the store.
 */
final class Differ {
    private static final Pattern AMBIGUOUS_HEADER =
            Pattern.compile("diff --git a/(.* /.*) b/\\1\n", Pattern.UNIX_LINES);

    private final SnapshotStore store;
    private final String prefix;
    private final Map<String, VersionMove> moves = new TreeMap<>();

    Differ(SnapshotStore store, String prefix, List<VersionMove> moves) {
        this.store = store;
        this.prefix = prefix;
        moves.stream().filter(VersionMove::hasContent).forEach(move -> this.moves.put(move.path(), move));
    }

    List<FileChange> files(Set<String> reverted) throws IOException {
        Map<String, FileChange> files = new TreeMap<>();
        Set<String> unseen = new HashSet<>(moves.keySet());
        Iterator<String> fields = RawPaths.fields(numstat()).iterator();
        while (fields.hasNext()) {
            String[] counts = fields.next().split("\t", 3);
            String oldPath = counts[2].isEmpty() ? fields.next() : counts[2];
            String path = counts[2].isEmpty() ? fields.next() : counts[2];
            files.put(path, change(oldPath, path, counts[0], counts[1], reverted));
            unseen.remove(oldPath);
            unseen.remove(path);
        }
        // Git sees no change in permission bits other than the owner's execute bit.
        unseen.forEach(path -> files.put(path, change(path, path, "0", "0", reverted)));
        return List.copyOf(files.values());
    }

    private byte[] numstat() throws IOException {
        if (moves.isEmpty()) {
            return new byte[0];
        }
        try (Trees trees = new Trees()) {
            return trees.build(moves.values(), "").run("diff-tree", "-r", "-M", "-z", "--numstat", "before", "after");
        }
    }

    private FileChange change(String oldPath, String path, String added, String removed, Set<String> reverted) {
        FileVersion from = move(oldPath).from();
        FileVersion to = move(path).to();
        ChangeKind kind;
        if (!oldPath.equals(path)) {
            kind = ChangeKind.RENAMED;
        } else if (!from.hasContent() || !to.hasContent()) {
            kind = to.hasContent() ? ChangeKind.ADDED : ChangeKind.DELETED;
        } else if (from.type() != to.type()) {
            kind = ChangeKind.TYPE;
        } else {
            kind = from.blob().equals(to.blob()) ? ChangeKind.MODE : ChangeKind.MODIFIED;
        }
        boolean binary = added.equals("-");
        return new FileChange(
                kind,
                RawPaths.text(path),
                oldPath.equals(path) ? null : RawPaths.text(oldPath),
                from.hasContent() ? from.mode() : 0,
                to.hasContent() ? to.mode() : 0,
                binary,
                binary ? 0 : Integer.parseInt(added),
                binary ? 0 : Integer.parseInt(removed),
                reverted.contains(path) && reverted.contains(oldPath));
    }

    private VersionMove move(String path) {
        return Objects.requireNonNull(moves.get(path));
    }

    void write(List<FileChange> files, boolean toApply, OutputStream out) throws IOException {
        if (files.isEmpty()) {
            return;
        }
        List<VersionMove> chosen = new ArrayList<>();
        for (FileChange file : files) {
            chosen.add(move(RawPaths.fromText(file.path())));
            if (file.oldPath() != null) {
                chosen.add(move(RawPaths.fromText(file.oldPath())));
            }
        }
        // git apply fails on some renames in a patch that also swaps a file and a folder.
        boolean swaps = chosen.stream()
                .anyMatch(move -> RawPaths.parents(move.path()).stream().anyMatch(moves::containsKey));
        String task = "write the diff";
        String renames = toApply && swaps ? "--no-renames" : "-M";
        String[] arguments = {"diff-tree", "-r", renames, toApply ? "--binary" : "--abbrev", "-p", "before", "after"};
        try (Trees trees = FileTasks.attempt(task, Trees::new);
                Subprocess diff = FileTasks.attempt(
                        task,
                        () -> trees.build(chosen, toApply ? prefix : "")
                                .config("core.quotePath=" + toApply)
                                .start(arguments))) {
            copy(diff.output(), out);
            FileTasks.attempt(task, () -> Git.finish(diff, new byte[0]).checked());
        }
        for (VersionMove move : toApply ? List.<VersionMove>of() : chosen) {
            FileVersion from = move.from();
            FileVersion to = move.to();
            boolean sameContent = from.blob().equals(to.blob()) && from.type() == to.type();
            if (sameContent && from.gitMode().equals(to.gitMode())) {
                String header = "diff --git " + header("a/", move) + " " + header("b/", move);
                out.write(RawPaths.bytes(header + "\nold mode %o\nnew mode %o\n".formatted(from.mode(), to.mode())));
            }
        }
    }

    /** Git cannot read its own header for a path with a folder that ends in a space, unless the path is quoted. */
    private static void copy(InputStream diff, OutputStream out) throws IOException {
        OutputStream buffered = new BufferedOutputStream(out);
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] chunk = new byte[8192];
        for (int length; (length = diff.read(chunk)) >= 0; ) {
            int start = 0;
            for (int i = 0; i < length; i++) {
                if (chunk[i] == '\n') {
                    line.write(chunk, start, i + 1 - start);
                    start = i + 1;
                    String text = line.toString(ISO_8859_1);
                    Matcher header = AMBIGUOUS_HEADER.matcher(text);
                    buffered.write(RawPaths.bytes(
                            header.matches() ? header.replaceFirst("diff --git \"a/$1\" \"b/$1\"\n") : text));
                    line.reset();
                }
            }
            line.write(chunk, start, length - start);
        }
        buffered.flush();
    }

    private static String header(String side, VersionMove move) {
        String name = side + move.path();
        return name.chars().anyMatch(c -> c < ' ' || c == '"' || c == '\\') ? RawPaths.quoted(name) : name;
    }

    /** The scratch repository, with the branches "before" and "after". */
    private final class Trees implements AutoCloseable {
        private final SnapshotStore scratch;

        Trees() throws IOException {
            scratch = new SnapshotStore(Files.createTempDirectory("reins-diff-"), store.env());
        }

        Git build(Collection<VersionMove> chosen, String folder) throws IOException {
            scratch.create();
            StringBuilder script = new StringBuilder();
            for (String side : List.of("before", "after")) {
                script.append("commit refs/heads/").append(side).append("\ncommitter Reins <> 0 +0000\ndata 0\n");
                for (VersionMove move : chosen) {
                    FileVersion version = side.equals("before") ? move.from() : move.to();
                    if (version.hasContent()) {
                        script.append("M " + version.gitMode() + " " + version.blob() + " "
                                + RawPaths.quoted(RawPaths.child(folder, move.path())) + "\n");
                    }
                }
            }
            String objects = RawPaths.quoted(RawPaths.raw(store.folder().resolve("objects")));
            Git git = scratch.git().with("GIT_ALTERNATE_OBJECT_DIRECTORIES", objects);
            git.config("core.fsync=none").feed(script, "fast-import", "--quiet");
            return git;
        }

        @Override
        public void close() throws IOException {
            PrivateFiles.deleteTree(scratch.folder());
        }
    }
}
