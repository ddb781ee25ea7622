package dev.reins.sandbox.backend;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The programs that a back end runs outside the sandbox. None is taken from a folder that the sandbox can write.
 *
 * @param searchPath the user's {@code PATH} without such folders
 */
public record SystemPrograms(String searchPath) {
    private static final String SYSTEM_FIRST = "/usr/bin:/bin:";

    public @Nullable Path git() {
        return Subprocess.findProgram("git", searchPath);
    }

    public Path perl() throws IOException {
        return require("perl", SYSTEM_FIRST + searchPath, "perl");
    }

    Path bubblewrap() throws IOException {
        return require("bwrap", searchPath, "bubblewrap");
    }

    Path nsenter() throws IOException {
        return require("nsenter", SYSTEM_FIRST + searchPath, "util-linux");
    }

    Path mount() throws IOException {
        return require("mount", SYSTEM_FIRST + searchPath, "mount");
    }

    private static Path require(String program, String folders, String packageName) throws IOException {
        Path found = Subprocess.findProgram(program, folders);
        if (found == null) {
            throw new IOException("The program " + program + " is not on the PATH. Install " + packageName
                    + ", as with `sudo apt install " + packageName + "`.");
        }
        return found;
    }
}
