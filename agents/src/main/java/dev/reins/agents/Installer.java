package dev.reins.agents;

import dev.reins.agents.install.AgentFolder;
import dev.reins.agents.install.ArchiveInstall;
import dev.reins.agents.install.InstallManifest;
import dev.reins.agents.install.NpmInstall;
import dev.reins.agents.machine.CacheFiles;
import dev.reins.agents.machine.Causes;
import dev.reins.agents.machine.Machine;
import dev.reins.agents.registry.Distribution;
import dev.reins.agents.registry.Shelf;
import dev.reins.agents.web.Addresses;
import dev.reins.agents.web.Web;
import dev.reins.client.failure.AcpException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Installs native agents and packages of npm in the cache, and chooses the copy that starts. Any thread may use it. */
final class Installer {
    /** One start may ask for its command twice, and a batch starts many agents. */
    private static final Duration RETRY_AFTER = Duration.ofMinutes(1);

    private final Path root;
    private final Web web;
    private final boolean offline;
    private final Consumer<Download> progress;
    private final Consumer<String> warnings;

    /** For each version that could not be had, until when another stands in without a new attempt or warning. */
    private final Map<Path, Instant> postponed = new ConcurrentHashMap<>();

    Installer(Path root, Web web, boolean offline, Consumer<Download> progress, Consumer<String> warnings) {
        this.root = root;
        this.web = web;
        this.offline = offline;
        this.progress = progress;
        this.warnings = warnings;
    }

    Web web() {
        return web;
    }

    boolean offline() {
        return offline;
    }

    boolean has(String id, Distribution way) {
        return InstallManifest.in(folder(id, way)) != null;
    }

    /** Whether npm has installed this version before, so that npm's own cache may have it. */
    boolean isRepairableOffline(String id, Distribution way) {
        return way instanceof Distribution.Packaged && Files.exists(folder(id, way));
    }

    /** The other installed version that was started last; null if there is none. */
    @Nullable
    InstallManifest otherVersion(String id, Distribution way) {
        Path wanted = folder(id, way);
        return AgentFolder.of(root, id)
                .versions()
                .filter(other ->
                        !other.folder().equals(wanted) && other.source().equals(source(way)))
                .max(Comparator.comparingLong(other -> other.folder().toFile().lastModified()))
                .orElse(null);
    }

    /**
     * The program to start: this version's or, with a warning, another's if Reins is offline or npm fails.
     *
     * @param machine has the agent's variables, which npm gets too
     */
    Path program(String id, Distribution way, Machine machine) {
        InstallManifest other =
                has(id, way) || !(offline || way instanceof Distribution.Packaged) ? null : otherVersion(id, way);
        if (other == null || !other.isIntact()) {
            return install(id, way, machine);
        } else if (postponed.getOrDefault(folder(id, way), Instant.MIN).isAfter(Instant.now())) {
            return other.program();
        }
        String why = id + " " + way.version() + " is not installed, and Reins is offline.";
        if (!offline) {
            try {
                // Without a network npm would go on trying for over a minute.
                return install(id, way, machine, List.of("--fetch-retries=0"));
            } catch (AcpException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                why = failure(id, way, e.getCause() instanceof IOException cause ? cause : e);
            }
        }
        postponed.put(folder(id, way), Instant.now().plus(RETRY_AFTER));
        warnings.accept(why + " The installed " + other.version() + " starts instead.");
        return other.program();
    }

    /** Makes sure that this version is there and whole, deletes those that nothing needs, and gives its program. */
    Path install(String id, Distribution way, Machine machine) {
        return install(id, way, machine, offline ? List.of("--offline") : List.of());
    }

    private Path install(String id, Distribution way, Machine machine, List<String> npmFlags) {
        InstallManifest installed = intact(id, way);
        if (installed == null && offline && !isRepairableOffline(id, way)) {
            throw new AcpException("The cache has no whole copy of " + id + " " + way.version()
                    + ", and Reins is offline. Install it when you are online.");
        } else if (installed == null) {
            installed = fetch(id, way, machine, npmFlags);
        }
        try {
            AgentFolder.of(root, id).prune(installed.folder());
        } catch (IOException ignored) {
            // An old version only takes room, and the next start tries again.
        }
        return installed.program();
    }

    /** The folder in which uvx starts, so that it finds nothing of the user's project. */
    Path runnerFolder() {
        try {
            CacheFiles.createFolder(root);
            return CacheFiles.createFolder(root.resolve(".uvx"));
        } catch (IOException e) {
            throw new AcpException("Cannot start uvx in the cache folder: " + Causes.of(e) + ".", e);
        }
    }

    private @Nullable InstallManifest intact(String id, Distribution way) {
        InstallManifest manifest = InstallManifest.in(folder(id, way));
        return manifest != null && manifest.isIntact() ? manifest : null;
    }

    private Path folder(String id, Distribution way) {
        String content = way instanceof Distribution.Native download
                ? download.archive() + " " + download.sha256() + " " + download.program()
                : source(way);
        return AgentFolder.of(root, id).path().resolve(way.version() + "-" + Shelf.tag(content));
    }

    /** Two kinds of computer may share a home folder, and npm installs for one. */
    private String source(Distribution way) {
        return (way instanceof Distribution.Packaged packaged ? packaged.name() : "download") + " "
                + web.machine().platform();
    }

    private InstallManifest fetch(String id, Distribution way, Machine machine, List<String> npmFlags) {
        try {
            return AgentFolder.of(root, id).locked(() -> report(id, way, Download.Stage.WAITING), () -> {
                InstallManifest meanwhile = intact(id, way);
                return meanwhile != null ? meanwhile : attempt(id, way, machine, npmFlags);
            });
        } catch (IOException e) {
            throw new AcpException(
                    failure(id, way, e) + " Nothing was installed. Try again" + (offline ? " when you are online" : "")
                            + ", or install it by other means.",
                    e);
        } finally {
            report(id, way, Download.Stage.ENDED);
        }
    }

    private InstallManifest attempt(String id, Distribution way, Machine machine, List<String> npmFlags)
            throws IOException {
        Path folder = folder(id, way);
        if (has(id, way)) {
            warnings.accept("The files of " + id + " " + way.version() + " in the cache have changed or are"
                    + " missing, so it is installed again.");
        }
        return AgentFolder.replace(
                folder,
                files -> new InstallManifest(
                        folder, source(way), way.version(), fill(files, id, way, machine, npmFlags)));
    }

    private Path fill(Path files, String id, Distribution way, Machine machine, List<String> npmFlags)
            throws IOException {
        Web.Meter meter = (bytes, total) ->
                progress.accept(new Download(id, way.version(), Download.Stage.DOWNLOADING, bytes, total));
        meter.at(0, -1);
        return switch (way) {
            case Distribution.Native download -> {
                ArchiveInstall install = new ArchiveInstall(download, files);
                install.fetch(web, meter);
                report(id, way, Download.Stage.UNPACKING);
                yield install.unpack();
            }
            case Distribution.Packaged packaged -> {
                NpmInstall install = new NpmInstall(packaged, files);
                install.fetch(machine, npmFlags, meter);
                Preset preset = Presets.named(id);
                List<String> names = new ArrayList<>(preset == null ? List.of() : preset.programs());
                names.add(id);
                yield install.program(names);
            }
        };
    }

    private static String failure(String id, Distribution way, Exception cause) {
        String from = switch (way) {
            case Distribution.Native download -> Addresses.shown(download.archive());
            case Distribution.Packaged packaged -> "the package " + packaged.name();
        };
        return "Cannot install " + id + " " + way.version() + " from " + from + ": " + Causes.of(cause) + ".";
    }

    private void report(String id, Distribution way, Download.Stage stage) {
        progress.accept(new Download(id, way.version(), stage, 0, -1));
    }
}
