package dev.reins.changes;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Tells apart paths that differ only in letter case, which a Mac's disk takes for the same file. It lists each folder once, so it
 * holds for one look at the disk. Paths are raw.
 */
final class LetterCase {
    private final Path root;
    private final Map<String, Set<String>> spellings = new HashMap<>();
    private final Map<Path, Set<String>> listings = new HashMap<>();

    LetterCase(Path root) {
        this.root = root;
    }

    /** What all spellings of a path have in common. */
    static String folded(String path) {
        return RawPaths.text(path).toLowerCase(Locale.ROOT);
    }

    /** Notes paths that are about to be looked at, with their folders. */
    void add(Collection<String> paths) {
        for (String path : paths) {
            RawPaths.parents(path).forEach(this::add);
            add(path);
        }
    }

    private void add(String path) {
        spellings.computeIfAbsent(folded(path), key -> new HashSet<>()).add(path);
    }

    /** The other spellings of a path that were added. */
    List<String> otherSpellings(String path) {
        return spellings.getOrDefault(folded(path), Set.of()).stream()
                .filter(other -> !other.equals(path))
                .toList();
    }

    /** Whether several spellings of the path were added, and this is not the one on the disk. */
    boolean isMisspelled(String path) throws IOException {
        return !otherSpellings(path).isEmpty() && !exists(path);
    }

    /** Whether the disk has the path in just this spelling, and not behind a link. */
    boolean exists(String path) throws IOException {
        for (String parent : RawPaths.parents(path)) {
            if (!isListed(parent) || !Files.isDirectory(RawPaths.locate(root, parent), NOFOLLOW_LINKS)) {
                return false;
            }
        }
        return isListed(path);
    }

    private boolean isListed(String path) throws IOException {
        Path file = RawPaths.locate(root, path);
        if (!Files.exists(file, NOFOLLOW_LINKS)) {
            return false;
        }
        Path folder = requireNonNull(file.getParent());
        Set<String> names = listings.get(folder);
        if (names == null) {
            names = new HashSet<>();
            for (Path entry : PrivateFiles.list(folder)) {
                names.add(composed(entry));
            }
            listings.put(folder, names);
        }
        return names.contains(composed(file));
    }

    /** A Mac's disk may list an accented letter in another form than git has it. */
    private static String composed(Path file) {
        String name = RawPaths.text(RawPaths.raw(requireNonNull(file.getFileName())));
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }
}
