package dev.reins.store.history;

import dev.reins.client.system.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;

/** Keeps an open session's {@code meta.json} in memory, to write it again if it is removed. One thread uses it at a time. */
final class MetadataCopy {
    private final File file;
    private byte[] content = {};
    private long modified;

    MetadataCopy(File file) {
        this.file = file;
    }

    /** Reads the file if it has changed, since any Reins may rename or pin the session. */
    void update() {
        long now = file.lastModified();
        try {
            if (now != 0 && (now != modified || file.length() != content.length)) {
                content = Files.readAllBytes(file.toPath());
                modified = now;
            }
        } catch (IOException ignored) {
            // The earlier copy stays, and the journal is saved all the same.
        }
    }

    /** Writes the copy, unless there is a file. */
    void restore() throws IOException {
        if (content.length > 0 && !file.exists()) {
            PrivateFiles.replace(file.toPath(), content);
        }
    }
}
