package dev.reins.agents;

import dev.reins.agents.machine.CacheFiles;
import dev.reins.agents.machine.FailureCauses;
import dev.reins.agents.machine.Machine;
import dev.reins.agents.registry.AgentFolder;
import dev.reins.agents.registry.ArchiveInstall;
import dev.reins.agents.registry.Distribution;
import dev.reins.agents.registry.InstallManifest;
import dev.reins.agents.registry.JsonCache;
import dev.reins.agents.registry.NpmInstall;
import dev.reins.agents.web.DownloadUrls;
import dev.reins.agents.web.HttpFetcher;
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

    final HttpFetcher http;
    final boolean offline;
    final Consumer<String> warnings;
    private final Path root;
    private final Consumer<Download> progress;

    /** For each version that could not be had, until when another stands in without a new attempt or warning. */
    private final Map<Path, Instant> postponed = new ConcurrentHashMap<>();

    Installer(Path root, HttpFetcher http, boolean offline, Consumer<Download> progress, Consumer<String> warnings) {
        this.root = root;
        this.http = http;
        this.offline = offline;
        this.progress = progress;
        this.warnings = warnings;
    }

    boolean has(String id, Distribution distribution) {
        return InstallManifest.in(folder(id, distribution)) != null;
    }

    /** Whether npm has installed this version before, so that npm's own cache may have it. */
    boolean isRepairableOffline(String id, Distribution distribution) {
        return distribution instanceof Distribution.Packaged && Files.exists(folder(id, distribution));
    }

    /** The other installed version that was started last; null if there is none. */
    @Nullable
    InstallManifest otherVersion(String id, Distribution distribution) {
        Path wanted = folder(id, distribution);
        return AgentFolder.of(root, id)
                .versions()
                .filter(other ->
                        !other.folder().equals(wanted) && other.source().equals(source(distribution)))
                .max(Comparator.comparingLong(other -> other.folder().toFile().lastModified()))
                .orElse(null);
    }

    /**
     * The program to start: this version's or, with a warning, another's if Reins is offline or npm fails.
     *
     * @param machine has the agent's variables, which npm gets too
     */
    Path program(String id, Distribution distribution, Machine machine) {
        boolean mayFallBack = offline || distribution instanceof Distribution.Packaged;
        InstallManifest other = !has(id, distribution) && mayFallBack ? otherVersion(id, distribution) : null;
        if (other == null || !other.isIntact()) {
            return install(id, distribution, machine);
        } else if (postponed.getOrDefault(folder(id, distribution), Instant.MIN).isAfter(Instant.now())) {
            return other.program();
        }
        String why = id + " " + distribution.version() + " is not installed, and Reins is offline.";
        if (!offline) {
            try {
                // Without a network npm would go on trying for over a minute.
                return install(id, distribution, machine, List.of("--fetch-retries=0"));
            } catch (AcpException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                why = failure(id, distribution, e.getCause() instanceof IOException cause ? cause : e);
            }
        }
        postponed.put(folder(id, distribution), Instant.now().plus(RETRY_AFTER));
        warnings.accept(why + " The installed " + other.version() + " starts instead.");
        return other.program();
    }

    /** Makes sure that this version is there and whole, deletes those that nothing needs, and gives its program. */
    Path install(String id, Distribution distribution, Machine machine) {
        return install(id, distribution, machine, offline ? List.of("--offline") : List.of());
    }

    private Path install(String id, Distribution distribution, Machine machine, List<String> npmFlags) {
        InstallManifest installed = intact(id, distribution);
        if (installed == null && offline && !isRepairableOffline(id, distribution)) {
            throw new AcpException("The cache has no whole copy of " + id + " " + distribution.version()
                    + ", and Reins is offline. Install it when you are online.");
        } else if (installed == null) {
            installed = fetch(id, distribution, machine, npmFlags);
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
            throw new AcpException("Cannot start uvx in the cache folder: " + FailureCauses.of(e) + ".", e);
        }
    }

    private @Nullable InstallManifest intact(String id, Distribution distribution) {
        InstallManifest manifest = InstallManifest.in(folder(id, distribution));
        return manifest != null && manifest.isIntact() ? manifest : null;
    }

    private Path folder(String id, Distribution distribution) {
        String content = distribution instanceof Distribution.Native download
                ? download.archive() + " " + download.sha256() + " " + download.program()
                : source(distribution);
        return AgentFolder.of(root, id).path().resolve(distribution.version() + "-" + JsonCache.shortHash(content));
    }

    /** Two kinds of computer may share a home folder, and npm installs for one. */
    private String source(Distribution distribution) {
        return (distribution instanceof Distribution.Packaged packaged ? packaged.name() : "download") + " "
                + http.machine().platform();
    }

    private InstallManifest fetch(String id, Distribution distribution, Machine machine, List<String> npmFlags) {
        try {
            return AgentFolder.of(root, id).locked(() -> report(id, distribution, Download.Stage.WAITING), () -> {
                InstallManifest meanwhile = intact(id, distribution);
                return meanwhile != null ? meanwhile : attempt(id, distribution, machine, npmFlags);
            });
        } catch (IOException e) {
            String advice = "Try again" + (offline ? " when you are online" : "") + ", or install it by other means.";
            throw new AcpException(failure(id, distribution, e) + " Nothing was installed. " + advice, e);
        } finally {
            report(id, distribution, Download.Stage.ENDED);
        }
    }

    private InstallManifest attempt(String id, Distribution distribution, Machine machine, List<String> npmFlags)
            throws IOException {
        Path folder = folder(id, distribution);
        if (has(id, distribution)) {
            warnings.accept("The files of " + id + " " + distribution.version() + " in the cache have changed or are"
                    + " missing, so it is installed again.");
        }
        return AgentFolder.replace(folder, files -> {
            Path program = fill(files, id, distribution, machine, npmFlags);
            return new InstallManifest(folder, source(distribution), distribution.version(), program);
        });
    }

    private Path fill(Path files, String id, Distribution distribution, Machine machine, List<String> npmFlags)
            throws IOException {
        HttpFetcher.ByteProgress meter = (bytes, total) ->
                progress.accept(new Download(id, distribution.version(), Download.Stage.DOWNLOADING, bytes, total));
        meter.at(0, -1);
        return switch (distribution) {
            case Distribution.Native download -> {
                ArchiveInstall install = new ArchiveInstall(download, files);
                install.fetch(http, meter);
                report(id, distribution, Download.Stage.UNPACKING);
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

    private static String failure(String id, Distribution distribution, Exception cause) {
        String from = switch (distribution) {
            case Distribution.Native download -> DownloadUrls.shown(download.archive());
            case Distribution.Packaged packaged -> "the package " + packaged.name();
        };
        return "Cannot install " + id + " " + distribution.version() + " from " + from + ": " + FailureCauses.of(cause)
                + ".";
    }

    private void report(String id, Distribution distribution, Download.Stage stage) {
        progress.accept(new Download(id, distribution.version(), stage, 0, -1));
    }
}
