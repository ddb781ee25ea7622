package dev.reins.diagnostics.check;

import dev.reins.client.failure.AcpException;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folders of a check, which are removed with it. */
final class CheckFolders implements AutoCloseable {
    private final Path root;

    CheckFolders() {
        try {
            root = Files.createTempDirectory("reins-check-").toRealPath();
            Files.createDirectory(workspace());
            Files.createDirectory(unused());
            Files.writeString(file(), "A note for the protocol check.\n");
        } catch (IOException e) {
            throw new AcpException("Cannot make a scratch workspace: " + PrivateFiles.cause(e) + ".", e);
        }
    }

    Path workspace() {
        return root.resolve("workspace");
    }

    /** A folder in which no session is opened. */
    Path unused() {
        return root.resolve("unused");
    }

    Path file() {
        return workspace().resolve("note.txt");
    }

    @Override
    public void close() {
        try {
            PrivateFiles.deleteTree(root);
        } catch (IOException lockedByTheAgent) {
            // What is left is in the system's temporary folder, and no reason to lose the report.
        }
    }
}
