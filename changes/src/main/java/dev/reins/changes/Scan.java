package dev.reins.changes;

import dev.reins.changes.Uncovered.Reason;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Takes one snapshot. While git lists the files, every entry of the previous snapshot is checked
 * against the disk. Then only the folders that changed are listed, and only the files that changed are read.
 *
 * <p>An ignored file or folder gets a node too, without content. That is how a file that is no longer ignored is told from
 * a new one.
 */
final class Scan {
    private static final int READ_ATTEMPTS = 3;

    private final Path workspace;
    private final Ledger.Options options;
    private final Set<String> excluded;
    private final Store store;
    private final Map<String, Listing> listings;
    private final boolean endsTurn;
    private final long began = Stat.now();
    private final List<Found> unread = new ArrayList<>();
    private Map<Listing, List<Found>> unlisted = new LinkedHashMap<>();
    private Survey survey = new Survey(null);

    private record Found(Node node, @Nullable Node old, Node parent) {}

    /**
     * Starts nothing yet.
     *
     * @param listings the latest listing of each repository, which this updates
     * @param endsTurn whatever the previous snapshot covered stays covered, even if it is ignored by now
     */
    Scan(
            Path workspace,
            Ledger.Options options,
            Set<String> excluded,
            Store store,
            Map<String, Listing> listings,
            boolean endsTurn) {
        this.workspace = workspace;
        this.options = options;
        this.excluded = excluded;
        this.store = store;
        this.listings = listings;
        this.endsTurn = endsTurn;
    }

    /** Finds what is there. New and changed files have no content until {@link #read} is called. */
    Node walk(@Nullable Node previous) throws IOException {
        Stat stat = Stat.of(workspace);
        if (stat == null || stat.type() != Version.FOLDER) {
            throw new NoSuchFileException(workspace.toString());
        }
        Listing earlier = listings.get("");
        survey = new Survey(previous);
        int expected = survey.entries();
        FutureTask<Listing> asked = new FutureTask<>(() -> list(earlier, expected));
        Thread.ofPlatform().daemon().name("reins-git").start(asked);
        survey.checkDisk();
        Listing listing = await(asked);
        if (!endsTurn) {
            survey.checkCover(node -> listing.has(node.path)
                    && !excluded.contains(node.path)
                    && (node.isOpenFolder() || node.stat.size() <= options.maxFileBytes()));
        }
        listings.put("", listing);
        Node root = node("", workspace, stat);
        enter(root, previous, listing);
        if (root.gap != null) {
            throw new AccessDeniedException(workspace.toString());
        }
        while (!unlisted.isEmpty()) {
            coverUnlisted();
        }
        return root;
    }

    private Listing list(@Nullable Listing earlier, int expected) throws IOException {
        Git git = Git.in(workspace, options.env());
        if (Ledger.inRepository(workspace)) {
            Listing listing = listOrMakeDo(git, "", earlier, expected);
            // The rules of a repository that ignores the whole workspace would leave nothing to cover.
            if (!listing.isEmpty()
                    || git.attempt("check-ignore", "-q", ".").status() != 0
                    || Files.exists(workspace.resolve(".git"))) {
                return listing;
            }
        }
        return new Listing(withoutRepository(git), "", earlier, 0);
    }

    /** A turn that broke the repository is the one that most needs an undo, so then the ignore files alone decide. */
    private Listing listOrMakeDo(Git git, String folder, @Nullable Listing earlier, int expected) throws IOException {
        try {
            return new Listing(git, folder, earlier, expected);
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException broken) {
            return new Listing(withoutRepository(git), folder, earlier, 0);
        }
    }

    private Git withoutRepository(Git git) {
        return git.with("GIT_DIR", store.folder().toString()).with("GIT_WORK_TREE", ".");
    }

    private Node node(String path, Path file, Stat stat) {
        return new Node(path, file, stat, stat.isRecent(began));
    }

    private void enter(Node folder, @Nullable Node old, Listing outer) throws IOException {
        Disk.checkInterrupt();
        List<Node> known = old == null ? List.of() : old.children;
        Listing listing = listingIn(folder, outer);
        folder.children = new ArrayList<>(known.size());
        if (old != null && old.isOpenFolder() && survey.isUntouched(old)) {
            for (Node child : known) {
                add(folder, child.path, child.file, child, listing);
            }
            return;
        }
        Map<String, Path> entries = new TreeMap<>();
        try {
            for (Path entry : PrivateFiles.list(folder.file)) {
                entries.put(Names.child(folder.path, Names.raw(entry.getFileName())), entry);
            }
        } catch (NoSuchFileException vanished) {
            return;
        } catch (IOException e) {
            folder.gap = Reason.UNREADABLE;
            return;
        }
        Map<String, Node> before = new HashMap<>();
        known.forEach(child -> before.put(child.path, child));
        for (Map.Entry<String, Path> entry : entries.entrySet()) {
            add(folder, entry.getKey(), entry.getValue(), before.get(entry.getKey()), listing);
        }
    }

    /** A submodule or a nested repository has rules of its own. */
    private Listing listingIn(Node folder, Listing outer) throws IOException {
        if (folder.path.isEmpty() || !folder.file.resolve(".git").toFile().exists()) {
            return outer;
        }
        Listing listing = listOrMakeDo(Git.in(folder.file, options.env()), folder.path, listings.get(folder.path), 0);
        listings.put(folder.path, listing);
        return listing;
    }

    private void add(Node parent, String path, Path file, @Nullable Node old, Listing listing) throws IOException {
        if (excluded.contains(path)) {
            return;
        }
        boolean wanted = listing.has(path) || (endsTurn && old != null && old.gap == null);
        if (old != null && wanted && (survey.isSettled(old) || holdsContent(old))) {
            parent.children.add(old);
            return;
        }
        Stat stat;
        try {
            stat = old != null && survey.isUntouched(old) ? old.stat : Stat.of(file);
        } catch (IOException e) {
            Node node = new Node(path, file, new Stat(0, 0, 0, 0), true);
            node.gap = Reason.UNREADABLE;
            parent.children.add(node);
            return;
        }
        if (stat == null) {
            return;
        }
        Node node = node(path, file, stat);
        parent.children.add(node);
        if (path.equals(".git")) {
            node.gap = Reason.IGNORED;
        } else if (path.endsWith("/.git")) {
            node.gap = Reason.REPOSITORY;
        } else if (wanted) {
            cover(new Found(node, old, parent), listing);
        } else if (listing.isComplete() && stat.type() != Version.FOLDER && old != null && old.gap == Reason.IGNORED) {
            node.gap = Reason.IGNORED;
        } else {
            unlisted.computeIfAbsent(listing, key -> new ArrayList<>()).add(new Found(node, old, parent));
        }
    }

    private boolean holdsContent(Node old) {
        return !old.blob.isEmpty() && survey.isUntouched(old) && old.stat.size() <= options.maxFileBytes();
    }

    private void cover(Found found, Listing listing) throws IOException {
        Stat stat = found.node.stat;
        Node old = found.old;
        if (stat.type() == Version.FOLDER) {
            enter(found.node, old, listing);
        } else if (stat.type() != Version.FILE && stat.type() != Version.LINK) {
            found.node.gap = Reason.SPECIAL;
        } else if (stat.size() > options.maxFileBytes()) {
            found.node.gap = Reason.TOO_LARGE;
        } else if (old != null && holdsContent(old)) {
            found.node.blob = old.blob;
        } else {
            unread.add(found);
        }
    }

    private void coverUnlisted() throws IOException {
        Map<Listing, List<Found>> round = unlisted;
        unlisted = new LinkedHashMap<>();
        for (Map.Entry<Listing, List<Found>> entries : round.entrySet()) {
            Set<String> ignored = entries.getKey()
                    .ignored(entries.getValue().stream()
                            .map(each -> each.node.path)
                            .toList());
            for (Found found : entries.getValue()) {
                if (ignored.contains(found.node.path)) {
                    found.node.gap = Reason.IGNORED;
                } else {
                    cover(found, entries.getKey());
                }
            }
        }
    }

    /** How many of the files to read are new, or have been written since the previous snapshot. */
    long changed() {
        return unread.stream()
                .filter(file -> file.old == null || !file.old.stat.matches(file.node.stat))
                .count();
    }

    /** Puts the content of every new or changed file into the store. */
    void read(Progress progress) throws IOException {
        try (Blobs blobs = store.blobs()) {
            int done = 0;
            for (Found file : unread) {
                Disk.checkInterrupt();
                read(file, blobs);
                progress.files(++done, unread.size());
            }
            blobs.commit();
        }
    }

    private void read(Found file, Blobs blobs) throws IOException {
        Node node = file.node;
        for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
            try {
                Stat stat = Stat.of(node.file);
                if (stat == null) {
                    file.parent.children.remove(node);
                    return;
                }
                node.stat = stat;
                node.recent = stat.isRecent(began);
                if ((stat.type() != Version.FILE && stat.type() != Version.LINK)
                        || stat.size() > options.maxFileBytes()) {
                    break;
                }
                Node old = file.old;
                boolean same =
                        old != null && old.stat.size() == stat.size() && old.blob.equals(blobs.hash(node.file, stat));
                node.blob = old != null && same ? old.blob : blobs.put(node.file, stat);
                return;
            } catch (FileSystemException changedOrUnreadable) {
                // Tried again, in case it was being replaced.
            }
        }
        node.gap = node.stat.size() > options.maxFileBytes() ? Reason.TOO_LARGE : Reason.UNREADABLE;
    }

    /** Waits for work, and interrupts it if the wait is interrupted. */
    private static <T> T await(Future<T> work) throws IOException {
        try {
            return work.get();
        } catch (InterruptedException e) {
            work.cancel(true);
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        }
    }
}
