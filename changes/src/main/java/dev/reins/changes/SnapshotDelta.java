package dev.reins.changes;

import dev.reins.changes.SnapshotNode.Tracking;
import dev.reins.changes.Snapshots.SnapshotPair;
import dev.reins.changes.UncoveredPath.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The difference between the start of a turn and the disk as it is now, in all covered folders, by {@link PathNames name}. */
final class SnapshotDelta {
    final Map<String, VersionMove> moves = new TreeMap<>();
    final Map<String, UncoveredPath> uncovered = new TreeMap<>();
    /** For each move, the change time of its file or, if that is gone, of the nearest folder. */
    final Map<String, Long> changeTimes = new HashMap<>();
    /** The moves of ignored files, under their old names and their new. */
    final Set<String> withheld = new HashSet<>();
    /** The new or replaced files that are older than the turn, and come from no covered place. */
    final Set<String> movedIn = new HashSet<>();

    private final PathNames names;
    private final long turnBegan;
    /** What has left its place, by inode. */
    private final Map<Long, SnapshotNode> departed = new HashMap<>();

    private final List<String> added = new ArrayList<>();
    private final List<String> replaced = new ArrayList<>();
    private boolean rulesChanged;

    SnapshotDelta(List<SnapshotPair> pairs, PathNames names, long turnBegan) {
        this.names = names;
        this.turnBegan = turnBegan;
        pairs.forEach(pair -> SnapshotNode.compare(pair.start(), pair.end(), this::survey));
        for (SnapshotPair pair : pairs) {
            SnapshotNode.compare(pair.start(), pair.end(), (path, before, after) -> record(pair, path, before, after));
        }
        uncovered.keySet().removeAll(moves.keySet());
        if (!moves.isEmpty()) {
            withholdCopies(pairs);
            findMovedIn(pairs);
        }
    }

    private boolean survey(String path, @Nullable SnapshotNode before, @Nullable SnapshotNode after) {
        if (before != null && (after == null || after.stat.inode() != before.stat.inode())) {
            departed.put(before.stat.inode(), before);
        }
        rulesChanged |= (path.equals(".gitignore") || path.endsWith("/.gitignore"))
                && !version(before).blob().equals(version(after).blob());
        return true;
    }

    private boolean record(
            SnapshotPair pair, String path, @Nullable SnapshotNode before, @Nullable SnapshotNode after) {
        Reason was = before == null ? null : before.gap;
        Reason is = after == null ? null : after.gap;
        if (was != null || is != null) {
            Reason reason = Objects.requireNonNull(is == null || (is == Reason.IGNORED && was != null) ? was : is);
            if (isChange(path, reason, before, after)) {
                addUncovered(names.of(pair.folder(), path), reason);
            }
            return false;
        }
        FileVersion from = version(before);
        FileVersion to = version(after);
        if (path.isEmpty() || (from.mode() == to.mode() && from.blob().equals(to.blob()))) {
            return true;
        }
        String name = names.of(pair.folder(), path);
        if (before == null && after != null && wasUncovered(after, name)) {
            addUncovered(name, Reason.MOVED_IN);
            return false;
        }
        if (!RawPaths.isBase(name) && moves.putIfAbsent(name, new VersionMove(name, from, to)) == null) {
            changeTimes.put(name, (after != null ? after : pair.end().nearest(path)).stat.changed());
            if (is(before, Tracking.IGNORED)
                    || is(after, Tracking.IGNORED)
                    || (before == null && after != null && wasIgnored(after, name))) {
                withheld.add(name);
            }
            if (!from.hasContent() && to.hasContent()) {
                added.add(name);
            } else if (before != null
                    && after != null
                    && to.hasContent()
                    && before.stat.inode() != after.stat.inode()) {
                replaced.add(name);
            }
        }
        return true;
    }

    private void addUncovered(String name, Reason reason) {
        uncovered.putIfAbsent(name, new UncoveredPath(RawPaths.text(name), reason));
    }

    private static boolean is(@Nullable SnapshotNode node, Tracking tracking) {
        return node != null && node.tracking == tracking;
    }

    /** Whether this is an ignored file or folder under a new name, or is in one. */
    private boolean wasIgnored(SnapshotNode node, String name) {
        return withheld.contains(RawPaths.parent(name)) || is(sourceOf(node.stat, name), Tracking.IGNORED);
    }

    /** A copy of an ignored file is as secret as that, unless another file has shown the same content all along. */
    private void withholdCopies(List<SnapshotPair> pairs) {
        Set<String> secret = new HashSet<>();
        for (SnapshotPair pair : pairs) {
            pair.start().forEachDecoded(node -> secret.add(node.tracking == Tracking.IGNORED ? node.blob : ""));
        }
        secret.removeAll(List.of("", Blobs.EMPTY));
        List<VersionMove> copies = moves.values().stream()
                .filter(move -> secret.contains(move.to().blob()) && !withheld.contains(move.path()))
                .toList();
        for (SnapshotPair pair : copies.isEmpty() ? List.<SnapshotPair>of() : pairs) {
            pair.start().forEach(node -> secret.remove(node.tracking == Tracking.IGNORED ? "" : node.blob));
        }
        copies.stream().filter(move -> secret.contains(move.to().blob())).forEach(move -> withheld.add(move.path()));
    }

    /** Whether this is something uncovered under a new name. */
    private boolean wasUncovered(SnapshotNode node, String name) {
        SnapshotNode source = sourceOf(node.stat, name);
        return source != null && source.gap != null;
    }

    /** What a new entry was before it was renamed. A new file often gets the inode of a deleted one, so it must also be as old. */
    private @Nullable SnapshotNode sourceOf(FileStat stat, String name) {
        SnapshotNode source = departed.get(stat.inode());
        BasicFileAttributes times = source == null || source.stat.type() != stat.type() ? null : times(name);
        return source != null && times != null && nanos(times.creationTime()) <= source.stat.changed() ? source : null;
    }

    /**
     * A file that comes from another disk is born anew but keeps its modification time, as an unpacked one does. Either is left
     * alone unless its content is known from a covered file.
     */
    private void findMovedIn(List<SnapshotPair> pairs) {
        Set<String> deletedContent = new HashSet<>();
        moves.values().stream()
                .filter(move -> move.to().isAbsent())
                .forEach(move -> deletedContent.add(move.from().blob()));
        Map<String, List<String>> oldByBlob = new HashMap<>();
        for (String name : Stream.concat(added.stream(), replaced.stream().filter(this::wasBornEarlier))
                .toList()) {
            String blob = Objects.requireNonNull(moves.get(name)).to().blob();
            BasicFileAttributes times = times(name);
            if (times == null) {
                continue;
            }
            boolean old = isOld(times.creationTime()) || isOld(times.lastModifiedTime());
            if (old && !deletedContent.contains(blob) && renamedFrom(name) == null) {
                oldByBlob.computeIfAbsent(blob, key -> new ArrayList<>()).add(name);
            }
        }
        for (SnapshotPair pair : oldByBlob.isEmpty() ? List.<SnapshotPair>of() : pairs) {
            pair.start().forEach(node -> {
                List<String> copies = oldByBlob.get(node.blob);
                if (copies != null) {
                    copies.removeIf(name -> !wasBornEarlier(name));
                }
            });
        }
        oldByBlob.values().forEach(movedIn::addAll);
    }

    private @Nullable SnapshotNode renamedFrom(String name) {
        try {
            return sourceOf(FileStat.require(names.file(name)), name);
        } catch (IOException vanished) {
            return null;
        }
    }

    private boolean wasBornEarlier(String name) {
        BasicFileAttributes times = times(name);
        return times != null && isOld(times.creationTime());
    }

    private boolean isOld(FileTime time) {
        return nanos(time) < turnBegan - FileStat.lag(nanos(time));
    }

    private static long nanos(FileTime time) {
        return time.to(TimeUnit.NANOSECONDS);
    }

    private @Nullable BasicFileAttributes times(String name) {
        try {
            return Files.readAttributes(names.file(name), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        } catch (IOException vanished) {
            return null;
        }
    }

    private boolean isChange(String path, Reason reason, @Nullable SnapshotNode before, @Nullable SnapshotNode after) {
        if (is(before, Tracking.EXCLUDED) || is(after, Tracking.EXCLUDED)) {
            return false;
        } else if (before == null) {
            // Builds make ignored files all the time, but one that the turn's own rule hides is worth a word.
            return reason != Reason.IGNORED || (rulesChanged && !path.equals(".git"));
        }
        return after == null
                || switch (reason) {
                    case IGNORED -> before.gap != after.gap || isUnignored(before, after);
                    case REPOSITORY -> false;
                    default -> !before.stat.matches(after.stat);
                };
    }

    private static boolean isUnignored(SnapshotNode before, SnapshotNode after) {
        return before.tracking == Tracking.IGNORED && after.tracking != Tracking.IGNORED;
    }

    private static FileVersion version(@Nullable SnapshotNode node) {
        return node == null ? FileVersion.ABSENT : node.version();
    }
}
