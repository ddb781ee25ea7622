package dev.reins.sandbox.files;

import static java.util.Objects.requireNonNull;

import dev.reins.client.confinement.FileAccess;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what has to be readable for programs to run: the system, and the installation that each of the others belongs to. */
public final class Toolchains {
    private static final List<String> SYSTEM = List.of(
            "/usr",
            "/bin",
            "/sbin",
            "/lib",
            "/lib32",
            "/lib64",
            "/etc",
            "/opt",
            "/sys",
            "/nix/store",
            "/gnu/store",
            "/snap",
            "/var/lib/ca-certificates",
            "/System/Library",
            "/System/Cryptexes",
            "/Library",
            "/Applications",
            "/private/var/db/timezone",
            "/private/var/select");
    /** What only root can read there, for the sake of a user who is root. */
    private static final List<String> SYSTEM_SECRETS =
            List.of("/etc/shadow", "/etc/shadow-", "/etc/gshadow", "/etc/gshadow-", "/etc/ssh", "/etc/ssl/private");

    private static final List<String> LOCATION_VARIABLES = List.of(
            "JAVA_HOME",
            "GOROOT",
            "RUSTUP_HOME",
            "SSL_CERT_FILE",
            "SSL_CERT_DIR",
            "NODE_EXTRA_CA_CERTS",
            "REQUESTS_CA_BUNDLE",
            "CURL_CA_BUNDLE",
            "GIT_SSL_CAINFO");
    private static final Pattern SCRIPT = Pattern.compile("(?s).*\\.([cm]?[jt]s|py|rb|pl|sh|jar)");
    private static final int LEVELS_TO_PROJECT = 3;

    private final FileRulesBuilder files;
    private final Path home;
    private final List<Path> personal;

    /** A folder that holds one of the {@code personal} paths, or the home folder, is never taken for an installation. */
    public Toolchains(FileRulesBuilder files, Path home, List<Path> personal) {
        this.files = files;
        this.home = PrivateFiles.realPath(home);
        this.personal = Stream.concat(
                        personal.stream(),
                        Stream.of(
                                home,
                                home.resolve(".local/share"),
                                Path.of("/tmp"),
                                Path.of("/var/tmp"),
                                Path.of("/run")))
                .map(PrivateFiles::realPath)
                .toList();
    }

    /** The absolute folders of a search path. */
    public static List<Path> foldersOf(String searchPath) {
        Set<Path> folders = new LinkedHashSet<>();
        for (String each : searchPath.split(":", -1)) {
            if (each.startsWith("/")) {
                folders.add(Path.of(each));
            }
        }
        return List.copyOf(folders);
    }

    /** Grants the system, the Java that runs Reins, and what the variables name. */
    public void grant(Map<String, String> environment) {
        SYSTEM.forEach(folder -> files.grant(Path.of(folder), FileAccess.READ));
        SYSTEM_SECRETS.stream().map(Path::of).filter(Files::isWritable).forEach(files::hide);
        grantUnlessPersonal(Path.of(System.getProperty("java.home")));
        LOCATION_VARIABLES.forEach(
                name -> foldersOf(environment.getOrDefault(name, "")).forEach(this::grantUnlessPersonal));
        foldersOf(environment.getOrDefault("PATH", "")).stream()
                .sorted(Comparator.comparingInt(Path::getNameCount))
                .forEach(this::grantSearchFolder);
    }

    private void grantSearchFolder(Path folder) {
        if (!Files.isDirectory(folder)) {
            return;
        } else if (files.access(folder) == FileAccess.NONE) {
            Path installation = installationOf(PrivateFiles.realPath(folder));
            if (installation != null) {
                files.grant(installation, FileAccess.READ);
            } else if (grantUnlessPersonal(folder)) {
                grantLinkedPrograms(folder);
            }
        }
        if (files.access(folder) != FileAccess.NONE) {
            files.grant(folder, FileAccess.READ);
        }
    }

    /** For a folder such as {@code ~/.local/bin}, whose programs were installed one by one. */
    private void grantLinkedPrograms(Path folder) {
        grantUnlessPersonal(folder.resolveSibling("lib"));
        if (folder.endsWith(".cargo/bin")) {
            files.grant(home.resolve(".rustup"), FileAccess.READ);
        }
        try {
            for (Path program : PrivateFiles.list(folder)) {
                boolean leavesFolder = Files.isSymbolicLink(program)
                        && Files.readSymbolicLink(program).getParent() != null;
                if (leavesFolder && Files.isRegularFile(program) && Files.isExecutable(program)) {
                    grantInstalled(program);
                }
            }
        } catch (IOException unreadable) {
            // Its programs cannot be found by the PATH either.
        }
    }

    /** Grants a program with its installation, and says whether it belongs to one. */
    private boolean grantInstalled(Path program) {
        Path installation =
                installationOf(requireNonNull(PrivateFiles.realPath(program).getParent()));
        if (files.grant(program, FileAccess.READ) && installation != null) {
            files.grant(installation, FileAccess.READ);
        }
        return installation != null;
    }

    /** The packages of npm around a folder, or the prefix whose {@code bin} it is; null if it is part of neither. */
    private @Nullable Path installationOf(Path folder) {
        Path found = null;
        for (Path each = folder; each != null; each = each.getParent()) {
            found = each.endsWith("node_modules") ? each : found;
        }
        Path prefix = folder.getParent();
        if (found == null && prefix != null && (folder.endsWith("bin") || folder.endsWith("shims"))) {
            // A project has bin and lib too. Version managers are clones, but have shims or libexec.
            boolean installed = folder.endsWith("shims")
                    || Files.exists(prefix.resolve("libexec"))
                    || prefix.endsWith(".volta")
                    || (Files.exists(prefix.resolve("lib")) && !Files.exists(prefix.resolve(".git")));
            found = installed ? prefix : null;
        }
        return found == null || isPersonal(found) ? null : found;
    }

    /** Grants what a command of the user's own needs: its program, and the files that its arguments name. */
    public void grantCommand(List<String> argv, Path directory, String searchPath) {
        String name = argv.getFirst();
        Path program = Subprocess.findProgram(
                name.contains("/") ? Path.of(name).toAbsolutePath().toString() : name, searchPath);
        if (program != null) {
            grantProgram(program);
        }
        for (String argument : argv.subList(1, argv.size())) {
            File file = argument.startsWith("/") ? new File(argument) : new File(directory.toFile(), argument);
            if (file.isFile() && SCRIPT.matcher(argument).matches()) {
                grantProgram(file.toPath());
            } else if (file.isFile()) {
                files.grant(file.toPath(), FileAccess.READ);
            }
        }
    }

    /** A program that is not installed brings the project around it, or else its folder. */
    private void grantProgram(Path program) {
        boolean visible = files.access(program) != FileAccess.NONE;
        if (grantInstalled(program) || visible || files.access(program) == FileAccess.NONE) {
            return;
        }
        Path folder = requireNonNull(PrivateFiles.realPath(program).getParent());
        Path each = folder;
        for (int level = 0;
                level < LEVELS_TO_PROJECT && each != null && !isPersonal(each);
                level++, each = each.getParent()) {
            if (Files.exists(each.resolve("package.json")) || Files.exists(each.resolve("pyproject.toml"))) {
                files.grant(each, FileAccess.READ);
                return;
            }
        }
        if (!home.equals(folder.getParent())) {
            grantUnlessPersonal(folder);
        }
    }

    private boolean grantUnlessPersonal(Path path) {
        return !isPersonal(PrivateFiles.realPath(path)) && files.grant(path, FileAccess.READ);
    }

    private boolean isPersonal(Path real) {
        return personal.stream().anyMatch(each -> each.startsWith(real));
    }
}
