package dev.reins.sandbox.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.confinement.FileAccess;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sandbox.files.FileRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Adds mounts to a bubblewrap that is running. They spread from its first process to each command. Its lock guards what is enforced. */
final class LiveMounts {
    /** Runs a command where the first process does, with the right to mount. */
    interface Runner {
        void run(List<String> command) throws IOException;
    }

    /** A mount fails if the user saves its file again meanwhile. */
    private static final int ATTEMPTS = 3;

    /** A mount reaches the commands with the flags that it has when it is made, so a read-only one is prepared out of their sight. */
    private static final String MOUNT_READ_ONLY = """
            if [ -d "$1" ]; then mkdir "$2"; else : >"$2"; fi && "$0" --rbind "$1" "$2" && "$0" --make-rprivate "$2" &&
            "$0" -o remount,bind,ro,nosuid,nodev "$2" && "$0" --rbind "$2" "$1"
            """;

    /** Mounts each link on itself, which keeps it from being replaced. Only a descriptor from O_PATH and O_NOFOLLOW names a link. */
    private static final String PIN_LINKS = """
            use Fcntl; $^F = 1000; $mount = shift; for (@ARGV) { sysopen $link, $_, 010000000 | O_NOFOLLOW or next;
            $self = "/proc/self/fd/" . fileno $link; system($mount, "--no-canonicalize", "--bind", $self, $self) == 0 or exit 1 }""";

    private final Runner runner;
    private final HiddenFileSubstitutes substitutes;
    private final String mount;
    private final Path mountInfo;
    private final Map<Path, FileAccess> enforced;
    private int staged;

    /** {@code files} is what the first process has been started with. */
    LiveMounts(
            ProcessHandle first,
            FileRules files,
            SystemPrograms programs,
            HiddenFileSubstitutes substitutes,
            Runner runner)
            throws IOException {
        this.substitutes = substitutes;
        this.runner = runner;
        mount = programs.mount().toString();
        mountInfo = Path.of("/proc/" + first.pid() + "/mountinfo");
        enforced = new HashMap<>(files.restrictions());
        runner.run(List.of(mount, "--make-rshared", "/"));
        if (!files.pinnedLinks().isEmpty()) {
            List<String> command = new ArrayList<>(List.of(programs.perl().toString(), "-e", PIN_LINKS, "--", mount));
            files.pinnedLinks().forEach(link -> command.add(link.toString()));
            runner.run(command);
        }
    }

    /**
     * Mounts each restriction that is new or has been lost. The kernel drops a mount when its file is replaced or deleted outside, as
     * editors and git do to save one. One that fails does not keep the others from being made.
     */
    synchronized void enforce(FileRules files) throws IOException {
        Set<String> mounted = mountPoints();
        IOException failure = null;
        for (Map.Entry<Path, FileAccess> rule : files.restrictions().entrySet()) {
            Path path = rule.getKey();
            if (mounted.contains(path.toString()) && rule.getValue() == enforced.get(path)) {
                continue;
            }
            try {
                mount(path, rule.getValue());
                // What was mounted below a folder has come along, with the access that it had.
                for (String below : mounted) {
                    if (below.startsWith(path + "/") && files.access(Path.of(below)) == FileAccess.READ) {
                        mount(Path.of(below), FileAccess.READ);
                    }
                }
                enforced.put(path, rule.getValue());
            } catch (IOException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private void mount(Path path, FileAccess access) throws IOException {
        for (int attempt = 1; Files.exists(path) && PrivateFiles.realPath(path).equals(path); attempt++) {
            try {
                runner.run(command(path, access));
                return;
            } catch (IOException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private List<String> command(Path path, FileAccess access) throws IOException {
        if (access == FileAccess.READ) {
            return List.of(
                    "/bin/sh", "-c", MOUNT_READ_ONLY, mount, path.toString(), BubblewrapArguments.OWN + "/" + ++staged);
        }
        String closed = Files.isDirectory(path) ? BubblewrapArguments.CLOSED_FOLDER : BubblewrapArguments.CLOSED_FILE;
        return List.of(
                mount,
                "--bind",
                Files.isRegularFile(path) ? substitutes.of(path).toString() : closed,
                path.toString());
    }

    private Set<String> mountPoints() throws IOException {
        Set<String> points = new TreeSet<>();
        // A space, a tab, a line break and a backslash are in octal.
        new String(Files.readAllBytes(mountInfo), UTF_8)
                .lines()
                .forEach(line -> points.add(line.split(" ", 6)[4].translateEscapes()));
        return points;
    }
}
