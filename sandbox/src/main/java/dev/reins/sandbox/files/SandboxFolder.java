package dev.reins.sandbox.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.reins.client.json.Json;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The folder of one running sandbox, with the list of the {@link Placeholder}s that it relies on. Sandboxes in one workspace share
 * those, so the last to end removes them, and the next to start or end removes what a killed one has left.
 */
public final class SandboxFolder implements Closeable {
    private static final String LOCK = "lock";
    private static final String LIST = "placeholders.json";

    private final Path running;
    private final Path folder;
    private final LockFile lock;

    /** Makes one in the folder that all of a user's sandboxes have theirs in. */
    public SandboxFolder(Path running) throws IOException {
        this.running = PrivateFiles.createFolders(running).toRealPath();
        this.folder = this.running.resolve(
                HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()));
        this.lock = underLock(() -> {
            sweep();
            PrivateFiles.createFolders(shared());
            return LockFile.acquire(folder.resolve(LOCK));
        });
    }

    /** What Reins puts here, the sandbox can read. */
    public Path shared() {
        return folder.resolve("shared");
    }

    /** The temporary folder, on a system that cannot give the sandbox a {@code /tmp} of its own. */
    public Path temporary() {
        return folder.resolve("tmp");
    }

    /** Creates the missing ones, and becomes a user of those that other sandboxes have made. */
    public void place(List<Placeholder> wanted) throws IOException {
        underLock(() -> {
            Set<Placeholder> made = new HashSet<>();
            for (Path each : folders()) {
                made.addAll(listIn(each));
            }
            List<Placeholder> used = wanted.stream()
                    .filter(each -> made.contains(each) || !Files.exists(each.path(), NOFOLLOW_LINKS))
                    .toList();
            List<Json> items = used.stream()
                    .map(each -> Json.object("path", each.path().toString(), "content", each.content()))
                    .toList();
            Json list = Json.object("format", "reins-placeholders", "version", 1, "placeholders", items);
            PrivateFiles.replace(folder.resolve(LIST), list.toString().getBytes(UTF_8), false);
            used.stream()
                    .filter(each -> !Files.exists(each.path(), NOFOLLOW_LINKS))
                    .forEach(Placeholder::create);
            return used;
        });
    }

    private void sweep() throws IOException {
        Set<Placeholder> needed = new HashSet<>();
        List<Path> ended = new ArrayList<>();
        for (Path each : folders()) {
            if (LockFile.isHeld(each.resolve(LOCK))) {
                needed.addAll(listIn(each));
            } else {
                ended.add(each);
            }
        }
        for (Path each : ended) {
            listIn(each).reversed().stream()
                    .filter(placeholder -> !needed.contains(placeholder))
                    .forEach(Placeholder::remove);
            PrivateFiles.deleteTree(each);
        }
    }

    private List<Path> folders() throws IOException {
        return PrivateFiles.list(running).stream().filter(Files::isDirectory).toList();
    }

    private static List<Placeholder> listIn(Path folder) throws IOException {
        Path file = folder.resolve(LIST);
        Json list = Files.exists(file) ? Json.parseOrAbsent(Files.readString(file)) : Json.ABSENT;
        return list.get("placeholders").items().stream()
                .map(item -> new Placeholder(
                        Path.of(item.get("path").string("")),
                        item.get("content").string()))
                .toList();
    }

    private <T> T underLock(PrivateFiles.FileWork<T> work) throws IOException {
        return LockFile.locked(running.resolve(LOCK), work);
    }

    @Override
    public void close() throws IOException {
        lock.close();
        underLock(() -> {
            sweep();
            return folder;
        });
    }
}
