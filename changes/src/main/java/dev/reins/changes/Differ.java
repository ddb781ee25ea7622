package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.reins.changes.FileChange.ChangeKind;
import dev.reins.client.system.Subprocess;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has git compare the two sides of some moves. The content of a withheld file never gets to git. Immutable. */
final class Differ {
    private static final Pattern AMBIGUOUS_HEADER =
            Pattern.compile("diff --git a/(.* /.*) b/\\1\n", Pattern.UNIX_LINES);

    private static final String WITHHELD = "\\ The content is not shown, since it may be secret.\n";

    private final SnapshotStore store;
    private final String prefix;
    private final Map<String, TurnMove> moves = new TreeMap<>();
    private final Set<String> reverted;
    private final Map<String, byte[]> contents;

    /**
     * @param prefix the workspace's raw path in its repository
     * @param contents by id, the blobs that the store lacks
     */
    Differ(
            SnapshotStore store,
            String prefix,
            List<TurnMove> moves,
            Set<String> reverted,
            Map<String, byte[]> contents) {
        this.store = store;
        this.prefix = prefix;
        this.reverted = reverted;
        this.contents = contents;
        moves.stream().filter(each -> each.move().hasContent()).forEach(each -> this.moves.put(each.path(), each));
    }

    /** The changed files of each. However many there are, git is run twice. */
    static List<List<FileChange>> files(SnapshotStore store, List<Differ> differs) throws IOException {
        List<Map<String, VersionMove>> trees = differs.stream()
                .map(each -> each.tree(each.moves.keySet(), true))
                .toList();
        Deque<String> numstat = new ArrayDeque<>();
        if (trees.stream().anyMatch(tree -> !tree.isEmpty())) {
            try (ScratchTrees scratch = new ScratchTrees(store)) {
                for (int i = 0; i < trees.size(); i++) {
                    if (!trees.get(i).isEmpty()) {
                        scratch.add(trees.get(i), differs.get(i).contents);
                    }
                }
                String counts = scratch.git()
                        .feed(scratch.write(), "diff-tree", "--stdin", "--always", "-r", "-M", "-z", "--numstat");
                numstat.addAll(RawPaths.fields(RawPaths.bytes(counts)));
            }
        }
        List<List<FileChange>> files = new ArrayList<>();
        for (int i = 0; i < trees.size(); i++) {
            files.add(differs.get(i).files(trees.get(i), numstat));
        }
        return files;
    }

    /**
     * The moves that may be shown, by their paths in a tree, which can neither be absolute nor go up. They start at the top of the
     * repository if that is asked for, or if any is outside the workspace.
     */
    private Map<String, VersionMove> tree(Collection<String> paths, boolean fromTop) {
        boolean goesUp = fromTop || paths.stream().anyMatch(path -> path.startsWith("../"));
        Map<String, VersionMove> tree = new TreeMap<>();
        for (String path : paths) {
            if (!get(path).withheld()) {
                String name = RawPaths.raw(RawPaths.locate(RawPaths.resolve(Path.of("/"), goesUp ? prefix : ""), path));
                String free = name.substring(1);
                while (tree.containsKey(free)) {
                    free = "_" + free;
                }
                tree.put(free, move(path));
            }
        }
        return tree;
    }

    /** Takes its own part of git's output, which starts with a commit's id. */
    private List<FileChange> files(Map<String, VersionMove> tree, Deque<String> numstat) {
        Map<String, FileChange> files = new TreeMap<>();
        Set<String> unseen = new TreeSet<>(moves.keySet());
        if (!tree.isEmpty()) {
            numstat.remove();
        }
        while (!tree.isEmpty() && !numstat.isEmpty() && numstat.element().contains("\t")) {
            String[] counts = numstat.remove().split("\t", 3);
            String oldPath = requireNonNull(tree.get(counts[2].isEmpty() ? numstat.remove() : counts[2]))
                    .path();
            String path = requireNonNull(tree.get(counts[2].isEmpty() ? numstat.remove() : counts[2]))
                    .path();
            files.put(path, change(oldPath, path, counts[0], counts[1]));
            unseen.remove(oldPath);
            unseen.remove(path);
        }
        // What remains is withheld, or differs only in permission bits that git does not keep.
        Map<String, String> deleted = new HashMap<>();
        for (String path : unseen) {
            files.put(path, change(path, path, "0", "0"));
            if (move(path).to().isAbsent()) {
                deleted.put(move(path).from().blob(), path);
            }
        }
        for (String path : unseen) {
            String oldPath = move(path).from().isAbsent()
                    ? deleted.remove(move(path).to().blob())
                    : null;
            if (oldPath != null) {
                files.remove(oldPath);
                files.put(path, change(oldPath, path, "0", "0"));
            }
        }
        return List.copyOf(files.values());
    }

    private FileChange change(String oldPath, String path, String added, String removed) {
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
                reverted.contains(path) && reverted.contains(oldPath),
                get(oldPath).author() == ChangeAuthor.INFERRED
                        ? ChangeAuthor.INFERRED
                        : get(path).author(),
                get(path).withheld(),
                get(path).movedIn());
    }

    private TurnMove get(String path) {
        return requireNonNull(moves.get(path));
    }

    /** One of its files as a change with nothing taken back. */
    PartialRevert change(FileChange file, int turn) {
        String path = RawPaths.fromText(file.path());
        String oldPath = file.oldPath() == null ? path : RawPaths.fromText(file.oldPath());
        return PartialRevert.none(
                turn, oldPath, path, move(oldPath).from(), move(path).to());
    }

    /** Those of a change's contents that the store lacks. */
    Map<String, byte[]> contentsOf(PartialRevert change) {
        return Stream.of(change.from().blob(), change.to().blob())
                .distinct()
                .filter(contents::containsKey)
                .collect(Collectors.toMap(blob -> blob, blob -> requireNonNull(contents.get(blob))));
    }

    private VersionMove move(String path) {
        return get(path).move();
    }

    void write(List<FileChange> files, boolean toApply, OutputStream out) throws IOException {
        List<String> paths = files.stream()
                .flatMap(file -> Stream.concat(Stream.of(file.path()), Stream.ofNullable(file.oldPath())))
                .map(RawPaths::fromText)
                .filter(path -> !toApply || !path.startsWith("/"))
                .toList();
        Map<String, VersionMove> tree = tree(paths, toApply);
        if (!tree.isEmpty()) {
            write(tree, toApply, out);
        }
        for (String path : toApply ? List.<String>of() : paths) {
            VersionMove move = move(path);
            FileVersion from = move.from();
            FileVersion to = move.to();
            String header = "diff --git " + header("a/", move) + " " + header("b/", move) + "\n";
            if (get(path).withheld()) {
                out.write(RawPaths.bytes(header + WITHHELD));
            } else if (from.blob().equals(to.blob()) && from.gitMode().equals(to.gitMode())) {
                out.write(RawPaths.bytes(header + "old mode %o\nnew mode %o\n".formatted(from.mode(), to.mode())));
            }
        }
    }

    private void write(Map<String, VersionMove> tree, boolean toApply, OutputStream out) throws IOException {
        // git apply fails on some renames in a patch that also swaps a file and a folder.
        boolean swaps = tree.values().stream()
                .anyMatch(move -> RawPaths.parents(move.path()).stream().anyMatch(moves::containsKey));
        String task = "write the diff";
        String renames = toApply && swaps ? "--no-renames" : "-M";
        String[] arguments = {"diff-tree", "-r", renames, toApply ? "--binary" : "--abbrev", "-p", "moves^", "moves"};
        try (ScratchTrees scratch = FileTasks.attempt(task, () -> new ScratchTrees(store));
                Subprocess diff = FileTasks.attempt(task, () -> {
                    scratch.add(tree, contents);
                    scratch.write();
                    return scratch.git().config("core.quotePath=" + toApply).start(arguments);
                })) {
            copy(diff.output(), out);
            FileTasks.attempt(task, () -> Git.finish(diff, new byte[0]).checked());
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
        String name = side + move.path().replaceFirst("^/", "");
        return name.chars().anyMatch(c -> c < ' ' || c == '"' || c == '\\') ? RawPaths.quoted(name) : name;
    }
}
