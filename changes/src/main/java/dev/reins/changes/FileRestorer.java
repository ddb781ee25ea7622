package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Brings some paths of the workspace to wanted versions. It first plans against the disk as it is, whatever the ignore
 * rules and the size limit say, and writes nothing until asked. It never reads or writes through a link.
 */
final class FileRestorer implements AutoCloseable {
    private static final FileVersion NEW_FOLDER = new FileVersion(FileVersion.FOLDER | 0755, "");

    private final Path workspace;
    private final SnapshotStore store;
    private final Blobs blobs;
    private final LetterCase spelling;
    private final Map<String, FileVersion> found = new HashMap<>();
    private final Map<String, FileStat> seen = new HashMap<>();
    /** From what is there to what is wanted. A folder sorts before what it holds. */
    private final NavigableMap<String, VersionMove> plan = new TreeMap<>();

    private final Set<String> conflicts = new TreeSet<>();

    FileRestorer(Path workspace, SnapshotStore store) throws IOException {
        if (!Files.isDirectory(workspace)) {
            throw new NoSuchFileException(workspace.toString());
        }
        this.workspace = workspace;
        this.store = store;
        this.blobs = new Blobs(store);
        this.spelling = new LetterCase(workspace);
    }

    /**
     * Has {@link #current} tell apart those of these paths that differ only in letter case, also on a disk that does not. A
     * rename in case is then a file that goes and one that comes, as on any other disk.
     */
    void distinguishCase(Collection<String> paths) {
        spelling.add(paths);
    }

    /** Plans the moves, and returns the paths that are neither as a move expects nor as it wants. */
    Set<String> plan(Collection<VersionMove> wanted) throws IOException {
        distinguishCase(wanted.stream().map(VersionMove::path).toList());
        for (VersionMove move : wanted) {
            FileVersion now = current(move.path());
            boolean expected = now.equals(move.from()) || now.equals(move.to());
            if (!move.hasContent()) {
                // A folder alone holds nobody's work, so it is no conflict: it is left if it is not as expected.
                if (expected || (now.isFolder() && move.to().isAbsent())) {
                    plan.put(move.path(), new VersionMove(move.path(), now, move.to()));
                }
                continue;
            }
            if (!expected
                    && !(now.isFolder() && (move.from().isFolder() || move.to().isFolder()))) {
                conflicts.add(move.path());
            }
            plan.put(move.path(), new VersionMove(move.path(), now, move.to()));
        }
        for (VersionMove move : List.copyOf(plan.values())) {
            boolean losesFolder = move.from().isFolder() && !move.to().isFolder();
            if (losesFolder && (move.to().hasContent() || conflicts.contains(move.path()))) {
                clear(move.path());
            }
            if (!move.to().isAbsent()) {
                makeWayFor(move.path());
            }
            if (move.to().hasContent()
                    && move.from().isAbsent()
                    && onDisk(move.path()).hasContent()) {
                removeOtherSpelling(move.path());
            }
        }
        return conflicts;
    }

    /** A file that is to be written would replace the one that the disk has under another spelling of its name. */
    private void removeOtherSpelling(String path) throws IOException {
        for (String other : spelling.otherSpellings(path)) {
            FileVersion now = current(other);
            VersionMove planned = plan.get(other);
            if (now.hasContent() && (planned == null || !planned.to().isAbsent())) {
                plan.put(other, new VersionMove(other, now, FileVersion.ABSENT));
                conflicts.add(other);
            }
        }
    }

    /** Plans to remove what is in a folder that has to go. */
    private void clear(String folder) throws IOException {
        for (Path entry : PrivateFiles.list(file(folder))) {
            String path = RawPaths.child(folder, RawPaths.raw(entry.getFileName()));
            FileVersion now = current(path);
            if (plan.putIfAbsent(path, new VersionMove(path, now, FileVersion.ABSENT)) == null && !now.isFolder()) {
                conflicts.add(path);
            }
            if (now.isFolder()) {
                clear(path);
            }
        }
    }

    private void makeWayFor(String path) throws IOException {
        for (String parent : RawPaths.parents(path)) {
            VersionMove planned = plan.get(parent);
            FileVersion now = current(parent);
            if (planned == null ? !now.isFolder() : !planned.to().isFolder()) {
                plan.put(parent, new VersionMove(parent, now, now.isFolder() ? now : NEW_FOLDER));
                if (!now.isFolder() && !now.isAbsent()) {
                    conflicts.add(parent);
                }
            }
        }
    }

    /** What was at a path when it was first looked at. Below a link there is nothing. */
    FileVersion current(String path) throws IOException {
        return spelling.isMisspelled(path) ? FileVersion.ABSENT : onDisk(path);
    }

    /** What the disk gives for a path, which may be a file whose name is in another letter case. */
    private FileVersion onDisk(String path) throws IOException {
        FileVersion version = found.get(path);
        if (version == null) {
            String parent = RawPaths.parent(path);
            FileStat stat = RawPaths.isBase(parent) || onDisk(parent).isFolder() ? FileStat.of(file(path)) : null;
            String blob = stat != null && stat.hasContent() ? blobs.hash(file(path), stat) : "";
            version = stat == null ? FileVersion.ABSENT : new FileVersion(stat.mode(), blob);
            found.put(path, version);
            if (stat != null) {
                seen.put(path, stat);
            }
        }
        return version;
    }

    /** Stores what the plan would overwrite, checks that the store has what it needs, and returns the plan. */
    List<VersionMove> backUp() throws IOException {
        for (String path : conflicts) {
            FileVersion now = current(path);
            FileStat stat = now.hasContent() ? FileStat.of(file(path)) : null;
            if (now.hasContent()
                    && (stat == null || !blobs.put(file(path), stat).equals(now.blob()))) {
                throw new IOException(RawPaths.text(path) + " is being written to");
            }
            if (!now.hasContent() && !now.isAbsent() && !now.isFolder()) {
                throw new IOException(RawPaths.text(path)
                        + " is a socket, pipe or device, which could not be brought back; remove it first");
            }
        }
        blobs.commit();
        Stream<FileVersion> wanted = plan.values().stream().map(VersionMove::to);
        blobs.require(
                wanted.filter(FileVersion::hasContent).map(FileVersion::blob).toList());
        return List.copyOf(plan.values());
    }

    /** Carries out the plan. Each file is replaced in one step. */
    void apply() throws IOException {
        Map<String, Integer> folderModes = unlockFolders();
        try {
            for (VersionMove move : plan.descendingMap().values()) {
                if (!move.from().isAbsent() && (move.to().isAbsent() || move.changesFolder())) {
                    remove(move, folderModes);
                }
            }
            for (VersionMove move : plan.values()) {
                if (move.to().isFolder()) {
                    if (isDue(move)) {
                        respell(move.path());
                        PrivateFiles.createFolders(file(move.path()));
                        chmod(file(move.path()), move.to().mode() | 0700);
                        folderModes.put(move.path(), move.to().mode());
                    }
                } else if (move.to().hasContent() && isDue(move)) {
                    write(move);
                }
            }
        } finally {
            for (Map.Entry<String, Integer> folder : folderModes.entrySet()) {
                chmod(file(folder.getKey()), folder.getValue());
            }
        }
    }

    /** Renames a folder that was to go under another spelling, and has stayed because it holds other files. */
    private void respell(String folder) throws IOException {
        for (String other : spelling.otherSpellings(folder)) {
            VersionMove planned = plan.get(other);
            if (planned != null
                    && planned.from().isFolder()
                    && planned.to().isAbsent()
                    && Files.isDirectory(file(folder), LinkOption.NOFOLLOW_LINKS)
                    && Files.isDirectory(file(other), LinkOption.NOFOLLOW_LINKS)
                    && Files.isSameFile(file(folder), file(other))) {
                PrivateFiles.rename(file(other), file(folder));
            }
        }
    }

    /** Where names are not case-sensitive, a path that was as wanted may just have been removed under another name. */
    private boolean isDue(VersionMove move) {
        return !move.from().equals(move.to()) || !Files.exists(file(move.path()), LinkOption.NOFOLLOW_LINKS);
    }

    /** Fails if a file was saved after the plan looked at it, since the store does not hold that content. */
    private void checkUntouched(VersionMove move) throws IOException {
        Path file = file(move.path());
        FileStat stat = FileStat.of(file);
        if (stat == null || stat.type() == FileVersion.FOLDER || stat.matches(seen.get(move.path()))) {
            return;
        }
        FileVersion from = move.from();
        if (stat.type() != from.type() || !blobs.hash(file, stat).equals(from.blob())) {
            throw new IOException(RawPaths.text(move.path()) + " changed meanwhile");
        }
    }

    /** Makes read-only folders writable for the time being, and returns their modes, innermost first. */
    private Map<String, Integer> unlockFolders() throws IOException {
        Map<String, Integer> modes = new TreeMap<>(Comparator.<String>reverseOrder());
        for (Map.Entry<String, FileVersion> entry : found.entrySet()) {
            int mode = entry.getValue().mode();
            if (entry.getValue().isFolder() && (mode & 0200) == 0) {
                chmod(file(entry.getKey()), mode | 0200);
                modes.put(entry.getKey(), mode);
            }
        }
        return modes;
    }

    private void remove(VersionMove move, Map<String, Integer> folderModes) throws IOException {
        checkUntouched(move);
        try {
            Files.deleteIfExists(file(move.path()));
            folderModes.remove(move.path());
        } catch (DirectoryNotEmptyException holdsOtherFiles) {
            if (!move.to().isAbsent()) {
                throw holdsOtherFiles;
            }
        }
    }

    private void write(VersionMove move) throws IOException {
        Path file = file(move.path());
        PrivateFiles.replace(file, file.resolveSibling(store.draftName()), draft -> {
            if (move.to().type() == FileVersion.LINK) {
                ByteArrayOutputStream target = new ByteArrayOutputStream();
                blobs.get(move.to().blob(), target);
                link(draft, RawPaths.raw(target.toByteArray()));
            } else {
                try (OutputStream out =
                        Files.newOutputStream(PrivateFiles.createFile(draft), LinkOption.NOFOLLOW_LINKS)) {
                    blobs.get(move.to().blob(), out);
                }
                chmod(draft, move.to().mode());
            }
            checkUntouched(move);
        });
    }

    private void link(Path link, String target) throws IOException {
        Path parsed = RawPaths.resolve(Path.of(target.startsWith("/") ? "/" : ""), target);
        if (RawPaths.raw(parsed).equals(target)) {
            Files.createSymbolicLink(link, parsed);
        } else {
            // The JDK drops doubled and trailing slashes from any path that it is given.
            Subprocess ln = store.git().program(List.of("xargs", "-0", "ln", "-s", "--"));
            Git.finish(ln, RawPaths.bytes(target + "\0" + RawPaths.raw(link) + "\0"))
                    .checked();
        }
    }

    private static void chmod(Path file, int mode) throws IOException {
        Files.setAttribute(file, "unix:mode", mode & ~FileVersion.TYPE);
    }

    /** For a plan that was cut short: removes its drafts, and returns the moves as far as they came. */
    List<VersionMove> recoverInterrupted(List<VersionMove> planned) throws IOException {
        distinguishCase(planned.stream().map(VersionMove::path).toList());
        List<VersionMove> done = new ArrayList<>();
        for (VersionMove move : planned) {
            String parent = RawPaths.parent(move.path());
            if (RawPaths.isBase(parent) || current(parent).isFolder()) {
                Files.deleteIfExists(file(move.path()).resolveSibling(store.draftName()));
            }
            FileVersion now = current(move.path());
            boolean halfSwapped = now.isAbsent() && !move.from().isAbsent() && move.changesFolder();
            boolean madeFolder = now.isFolder() && move.to().isFolder() && move.changesFolder();
            if (now.equals(move.to()) || halfSwapped || madeFolder) {
                done.add(new VersionMove(move.path(), move.from(), now));
            }
        }
        return done;
    }

    private Path file(String path) {
        return RawPaths.locate(workspace, path);
    }

    @Override
    public void close() {
        blobs.close();
    }
}
