package dev.reins.sandbox.backend;

import dev.reins.client.confinement.FileAccess;
import dev.reins.sandbox.files.FileRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Turns the rules for files into bubblewrap's arguments.  */
final class BubblewrapArguments {
    /** A folder that only the sandbox's first process sees. */
    static final String OWN = "/.reins";

    /** What is mounted over a hidden folder. It cannot be opened. */
    static final String CLOSED_FOLDER = OWN + "/folder";

    /** What is mounted over a hidden socket or device. */
    static final String CLOSED_FILE = OWN + "/file";

    private final FileRules files;
    private final HiddenFileSubstitutes substitutes;
    private final List<String> arguments = new ArrayList<>();
    private final List<Path> readOnlyAtEnd = new ArrayList<>(List.of(Path.of("/")));

    private BubblewrapArguments(FileRules files, HiddenFileSubstitutes substitutes) {
        this.substitutes = substitutes;
        this.files = files;
    }

    /** For the first process, which makes the namespaces that all commands share. It is root in them, so that {@code mount} works. */
    static List<String> forFirstProcess(FileRules files, HiddenFileSubstitutes substitutes, boolean root)
            throws IOException {
        BubblewrapArguments built = new BubblewrapArguments(files, substitutes);
        built.add(
                "--unshare-user",
                "--unshare-net",
                "--unshare-pid",
                "--unshare-ipc",
                "--as-pid-1",
                "--uid",
                0,
                "--gid",
                0,
                "--cap-drop",
                "ALL",
                "--chdir",
                "/");
        built.add("--dev", "/dev", "--proc", "/proc");
        if (root) {
            // The kernel lets root's uid change these with no capability.
            built.add(
                    "--ro-bind",
                    "/proc/sys",
                    "/proc/sys",
                    "--ro-bind-try",
                    "/proc/sysrq-trigger",
                    "/proc/sysrq-trigger");
        }
        built.add(
                "--tmpfs",
                OWN,
                "--perms",
                "0000",
                "--tmpfs",
                CLOSED_FOLDER,
                "--remount-ro",
                CLOSED_FOLDER,
                "--ro-bind",
                "/dev/null",
                CLOSED_FILE);
        built.addMounts();
        return built.arguments;
    }

    /** For a command, which gets the user's own ids back in a user namespace below. From there it cannot undo a mount. */
    static List<String> forCommand(Path directory, int uid, int gid) {
        List<String> arguments =
                new ArrayList<>(List.of("--unshare-user", "--uid", "" + uid, "--gid", "" + gid, "--cap-drop", "ALL"));
        if (uid == 0) {
            // Without it root cannot start a sandbox within this one, as Codex does.
            arguments.addAll(List.of("--cap-add", "CAP_SETFCAP"));
        }
        arguments.addAll(
                List.of("--dev-bind", "/", "/", "--ro-bind", CLOSED_FOLDER, OWN, "--chdir", directory.toString()));
        return arguments;
    }

    private void addMounts() throws IOException {
        Set<Path> pinned = files.pinnedFolders();
        Set<Path> outerFirst = new TreeSet<>(files.rules().keySet());
        outerFirst.addAll(files.privateFolders());
        outerFirst.addAll(pinned);
        for (Path path : outerFirst) {
            FileAccess access =
                    pinned.contains(path) ? FileAccess.WRITE : files.rules().get(path);
            if (access == null) {
                add("--tmpfs", path);
            } else if (access != FileAccess.NONE) {
                add(access == FileAccess.WRITE ? "--bind-try" : "--ro-bind-try", path, path);
            } else if (files.access(path.getParent()) != FileAccess.NONE) {
                hide(path);
            }
        }
        files.emptyFolders().forEach(folder -> add("--dir", folder));
        files.links().forEach((link, target) -> {
            if (files.ruleFor(link) == null) {
                add("--symlink", target, link);
            }
        });
        readOnlyAtEnd.forEach(path -> add("--remount-ro", path));
    }

    /** A folder can be passed through only if something below it is visible. */
    private void hide(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            boolean passed = files.rules().entrySet().stream()
                    .anyMatch(rule -> rule.getKey().startsWith(path) && rule.getValue() != FileAccess.NONE);
            add("--perms", passed ? "0111" : "0000", "--tmpfs", path);
            readOnlyAtEnd.add(path);
        } else if (Files.exists(path)) {
            add("--ro-bind", Files.isRegularFile(path) ? substitutes.of(path) : "/dev/null", path);
        }
    }

    private void add(Object... words) {
        for (Object word : words) {
            arguments.add(word.toString());
        }
    }
}
