package dev.reins.sessions.worktrees;

import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Keeps the build output of dropped worktrees for a while, since a command may have put work among it. */
record KeptBuildOutput(Workbench workbench) {
    static final String FOLDER = "dropped-output";
    static final int DAYS = 7;

    /** Where to move a worktree's. What is past its time goes now. */
    Path placeFor(String worktree) {
        Path all = workbench.folders().data().resolve(FOLDER);
        Instant limit = workbench.clock().instant().minus(Duration.ofDays(DAYS));
        try {
            for (Path kept : Files.isDirectory(all) ? PrivateFiles.list(all) : List.<Path>of()) {
                if (Files.getLastModifiedTime(kept).toInstant().isBefore(limit)) {
                    PrivateFiles.deleteTree(kept);
                }
            }
        } catch (IOException e) {
            workbench.warn("Old build output stays in " + all + ": " + PrivateFiles.cause(e) + ".");
        }
        return all.resolve(worktree);
    }
}
