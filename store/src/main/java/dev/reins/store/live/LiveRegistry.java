package dev.reins.store.live;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.FileFormat;
import dev.reins.store.home.Folders;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lists one user's live sessions without waking their owners. Each owner keeps a file of its sessions in one folder, and holds
 * a lock beside it. The system frees the lock of a process that dies, so a file counts only while its lock is held.
 */
public final class LiveRegistry {
    static final FileFormat FORMAT = new FileFormat("reins-live", 1);
    static final String LIST = ".json";

    private static final long START_MILLIS = 60_000;

    private final Path folder;

    public LiveRegistry(Folders folders) {
        folder = folders.live();
    }

    /** Those that wait come first, and within a state the latest. What a dead owner has left is removed, and a try to resume a session that is open is left out. */
    public List<LiveEntry> list() {
        List<LiveEntry> entries = new ArrayList<>();
        for (String file : requireNonNullElse(folder.toFile().list(), new String[0])) {
            if (file.endsWith(OwnerRegistration.LOCK)) {
                read(file.substring(0, file.length() - OwnerRegistration.LOCK.length()), entries);
            }
        }
        if (entries.size() > 1) {
            Set<String> opened = entries.stream()
                    .filter(LiveEntry::opened)
                    .map(LiveEntry::id)
                    .collect(Collectors.toSet());
            entries.removeIf(entry -> !entry.opened() && opened.contains(entry.id()));
            entries.sort((a, b) -> a.state() != b.state()
                    ? a.state().compareTo(b.state())
                    : b.usedAt().compareTo(a.usedAt()));
        }
        return entries;
    }

    private void read(String ownerId, List<LiveEntry> entries) {
        try {
            Json listed = FORMAT.readOrEmpty(folder.resolve(ownerId + LIST));
            Owner owner = Owner.read(listed.get("owner"));
            Path lock = OwnerRegistration.lockOf(folder, ownerId);
            if (!LockFile.isHeld(lock)) {
                // One with no list yet may be about to take its lock.
                if (listed.get("owner").isObject()
                        || System.currentTimeMillis() - lock.toFile().lastModified() > START_MILLIS) {
                    OwnerRegistration.remove(folder, ownerId, owner.socket());
                }
                return;
            }
            for (Json session : listed.get("sessions").items()) {
                entries.add(LiveEntry.read(session, owner));
            }
        } catch (IOException goneOrTooNew) {
            // Its sessions still show as open, by their own locks.
        }
    }

    /** The session with exactly this id, or with this key. */
    public @Nullable LiveEntry find(String id) {
        for (LiveEntry entry : list()) {
            if (entry.id().equals(id) || entry.key().equals(id)) {
                return entry;
            }
        }
        return null;
    }

    /** The session of this name, or with exactly this id or key. */
    public @Nullable LiveEntry named(String typed) {
        return list().stream()
                .filter(entry -> typed.equals(entry.name()) || typed.equals(entry.id()) || typed.equals(entry.key()))
                .findFirst()
                .orElse(null);
    }

    /** Throws a {@link UsageException} if a live session has this name. */
    public void requireFree(String name) {
        if (named(name) != null) {
            throw new UsageException("A live session is called " + name + " already. Choose another name, or go on"
                    + " with that one through `reins send`.");
        }
    }

    /** Has a session listed under a name that is free, while no other process does the same. */
    public void claim(String name, Runnable listing) {
        try (var _ = LockFile.acquire(folder.resolve("names"))) {
            requireFree(name);
            listing.run();
        } catch (IOException e) {
            throw new AcpException("The session cannot be named: " + PrivateFiles.cause(e) + ".", e);
        }
    }
}
