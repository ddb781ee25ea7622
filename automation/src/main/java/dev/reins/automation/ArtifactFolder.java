package dev.reins.automation;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.Sha256;
import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder of one run, which only its owner can open. */
record ArtifactFolder(Path folder) {
    @FunctionalInterface
    interface ArtifactContent {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Its name shows as much of the id as is safe in any path. */
    static ArtifactFolder in(Path parent, String id) throws IOException {
        String name = id.substring(0, Math.min(id.length(), 40)).replaceAll("[^A-Za-z0-9]+", "-");
        return new ArtifactFolder(Files.createTempDirectory(Files.createDirectories(parent), "task-" + name + "-"));
    }

    /** What is no part of a workspace: the folder of all runs or, if the workspace lies in that, this run's. */
    Path excludedFrom(Path workspace) {
        Path all = requireNonNull(folder.getParent());
        return PrivateFiles.realPath(workspace).startsWith(PrivateFiles.realPath(all)) ? folder : all;
    }

    Path snapshots() {
        return folder.resolve("snapshots");
    }

    /** Writes a file, and describes it as a {@link TaskResult.Artifact}. */
    Json write(String name, ArtifactContent content) throws IOException {
        Path file = folder.resolve(name);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            content.writeTo(out);
        }
        return Json.object("path", file.toString(), "sha256", Sha256.hex(file), "bytes", Files.size(file));
    }
}
