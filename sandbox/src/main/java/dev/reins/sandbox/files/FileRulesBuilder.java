package dev.reins.sandbox.files;

import static java.util.Objects.requireNonNull;

import dev.reins.client.confinement.FileAccess;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Collects the rules of a sandbox: first what is writable, then what is readable, and then what is taken away from both. */
public final class FileRulesBuilder {
    private static final int MAX_LINKS = 40;

    private final FileRules files;

    /** {@code privateFolders} are as in {@link FileRules}. */
    public FileRulesBuilder(Collection<Path> privateFolders) {
        files = new FileRules(
                new TreeMap<>(), new TreeSet<>(), new TreeSet<>(), new TreeMap<>(), new TreeSet<>(), new ArrayList<>());
        for (Path folder : privateFolders) {
            noteLinks(folder, files.links(), 0);
            files.privateFolders().add(PrivateFiles.realPath(folder));
        }
    }

    public FileAccess access(Path path) {
        return files.access(PrivateFiles.realPath(path));
    }

    /** Grants a folder that the user has named for this very session, wherever its links lead. */
    public void grantRoot(Path path, FileAccess access) {
        noteLinks(path, files.links(), 0);
        files.rules().put(PrivateFiles.realPath(path), access);
    }

    /**
     * Grants a path if it exists, and says whether it has. One that leads through a link in a writable folder is passed over, since an
     * agent may have laid that in an earlier session.
     */
    public boolean grant(Path path, FileAccess access) {
        if (!Files.exists(path)) {
            return false;
        }
        Path real = PrivateFiles.realPath(path);
        if (!real.equals(path)) {
            Map<Path, Path> links = new HashMap<>();
            noteLinks(path, links, 0);
            if (links.keySet().stream().anyMatch(this::isReplaceable)) {
                return false;
            }
            files.links().putAll(links);
        }
        if (!files.access(real).includes(access) || access == FileAccess.WRITE) {
            files.rules().put(real, access);
        }
        return true;
    }

    private boolean isReplaceable(Path link) {
        return files.access(link) == FileAccess.WRITE && !files.pinnedLinks().contains(link);
    }

    /** Makes a path read-only if it is there and would be writable, unless it has been granted by its own name. */
    public void protect(Path path) {
        pinIfLink(path);
        if (Files.exists(path) && needsProtection(PrivateFiles.realPath(path))) {
            files.rules().put(PrivateFiles.realPath(path), FileAccess.READ);
        }
    }

    /** As {@link #protect(Path)}, and keeps it from being created. */
    public void protect(Placeholder placeholder) {
        pinIfLink(placeholder.path());
        Path real = PrivateFiles.realPath(placeholder.path());
        if (needsProtection(real) && Files.isDirectory(requireNonNull(real.getParent()))) {
            files.rules().put(real, FileAccess.READ);
            files.placeholders().add(new Placeholder(real, placeholder.content()));
        }
    }

    /** As {@link #protect(Placeholder)}, for a folder whose parents may be missing too. Those stay writable. */
    public void protectFolder(Path folder) {
        Path real = PrivateFiles.realPath(folder);
        if (needsProtection(real) && Files.notExists(real)) {
            int first = files.placeholders().size();
            for (Path each = real; each != null && Files.notExists(each); each = each.getParent()) {
                files.placeholders().add(first, new Placeholder(each, null));
            }
            files.rules().put(real, FileAccess.READ);
        } else {
            protect(new Placeholder(folder, null));
        }
    }

    /** Has a file stand in a read-only folder while the sandbox runs, if it is missing. */
    public void supply(Placeholder file) {
        if (files.access(file.path()) == FileAccess.READ
                && PrivateFiles.realPath(file.path()).equals(file.path())) {
            files.placeholders().add(file);
        }
    }

    private void pinIfLink(Path path) {
        if (Files.isSymbolicLink(path)) {
            Path link = PrivateFiles.realPath(requireNonNull(path.getParent())).resolve(path.getFileName());
            if (files.access(link) == FileAccess.WRITE) {
                files.pinnedLinks().add(link);
            }
        }
    }

    private boolean needsProtection(Path real) {
        return files.access(real) == FileAccess.WRITE && !files.rules().containsKey(real);
    }

    /** Hides a path, but for what has been granted below it. */
    public void hide(Path path) {
        Path real = PrivateFiles.realPath(path);
        if (files.access(real) != FileAccess.NONE && Files.exists(real)) {
            files.rules().put(real, FileAccess.NONE);
        }
    }

    /** Has an empty folder stand at a path that is hidden, so that a process can start in it. */
    public void standIn(Path folder) {
        if (access(folder) == FileAccess.NONE && files.ruleFor(PrivateFiles.realPath(folder)) == null) {
            noteLinks(folder, files.links(), 0);
            files.emptyFolders().add(PrivateFiles.realPath(folder));
        }
    }

    public FileRules build() {
        return new FileRules(
                new TreeMap<>(files.rules()),
                files.privateFolders(),
                files.emptyFolders(),
                files.links(),
                Set.copyOf(files.pinnedLinks()),
                List.copyOf(files.placeholders()));
    }

    /** Notes each link on the way to a path, and on the way to where that leads. */
    private static void noteLinks(Path path, Map<Path, Path> links, int depth) {
        Path reached = requireNonNull(path.toAbsolutePath().getRoot());
        for (Path name : path.toAbsolutePath()) {
            Path next = reached.resolve(name).normalize();
            reached = next;
            try {
                if (depth < MAX_LINKS && Files.isSymbolicLink(next)) {
                    reached = next.toRealPath();
                    links.put(next, reached);
                    noteLinks(next.resolveSibling(Files.readSymbolicLink(next)), links, depth + 1);
                }
            } catch (IOException leadsNowhere) {
                return;
            }
        }
    }
}
