package dev.reins.server.calls;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.machine.CacheFiles;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.PromptParts;
import dev.reins.store.input.UsageException;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Keeps the files that windows attach in the cache for a week, since an agent may only be given a link. */
record Uploads(Path folder, Clock clock) {
    private static final Duration KEPT = Duration.ofDays(7);

    static Uploads of(Workbench workbench) {
        return new Uploads(workbench.folders().cache().resolve("uploads"), workbench.clock());
    }

    /** Keeps a file of this machine that an earlier prompt had attached. */
    String keepCopy(URI address) throws IOException {
        Path file = "file".equals(address.getScheme()) ? Path.of(address) : null;
        if (file == null || !Files.isRegularFile(file) || Files.size(file) > Prompt.MAX_ATTACHMENT_BYTES) {
            throw new NoSuchFileException(address.toString());
        }
        return keep(String.valueOf(file.getFileName()), Files.readAllBytes(file));
    }

    /** Gives an id that cannot be guessed. */
    String keep(String name, byte[] bytes) {
        if (bytes.length > Prompt.MAX_ATTACHMENT_BYTES) {
            throw new UsageException("Cannot attach " + name + ": it is larger than the limit of 20 MiB.");
        }
        String plain = name.replaceAll("[\\p{C}/\\\\:*?\"<>|]", "_");
        String end =
                plain.substring(plain.offsetByCodePoints(0, Math.max(0, plain.codePointCount(0, plain.length()) - 50)));
        String id = UUID.randomUUID().toString();
        try {
            CacheFiles.createFolder(folder);
            dropOld();
            PrivateFiles.createFolders(folder.resolve(id));
            PrivateFiles.replace(folder.resolve(id).resolve(end.matches("[. ]*") ? "attachment" : end), bytes, false);
        } catch (IOException e) {
            throw new UsageException("Cannot attach " + name + ": " + PrivateFiles.cause(e) + ".");
        }
        return id;
    }

    Content read(String id) {
        List<File> files =
                id.matches("[\\p{XDigit}-]{36}") ? inside(folder.resolve(id).toFile()) : List.of();
        if (files.isEmpty()) {
            throw new UsageException("An attachment is no longer kept. Remove it, and attach it again.");
        }
        return PromptParts.file(files.getFirst().toPath());
    }

    private void dropOld() throws IOException {
        long limit = clock.instant().minus(KEPT).toEpochMilli();
        for (File upload : inside(folder.toFile())) {
            if (upload.lastModified() < limit) {
                PrivateFiles.deleteTree(upload.toPath());
            }
        }
    }

    private static List<File> inside(File folder) {
        return List.of(requireNonNullElse(folder.listFiles(), new File[0]));
    }
}
