package dev.reins.agents.registry;

import dev.reins.agents.machine.Machine;
import dev.reins.agents.web.HttpFetcher;
import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Installs a package of npm into an empty folder, in two steps. After a failure the caller removes the folder. */
public record NpmInstall(Distribution.Packaged packaged, Path folder) {
    private static final Duration POLL = Duration.ofMillis(500);

    /** Long enough for an install script that compiles or downloads elsewhere. */
    private static final Duration STALL = Duration.ofMinutes(10);

    /** These override the user's settings, under which npm would leave nothing to start. */
    private static final List<String> FLAGS = List.of(
            "--bin-links=true", "--dry-run=false", "--package-lock-only=false", "--audit=false", "--fund=false");

    /** Runs npm with these further flags. npm tells no progress, so the meter gets the size of the folder. */
    public void fetch(Machine machine, List<String> flags, HttpFetcher.ByteProgress meter) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("install", packaged.spec()));
        arguments.addAll(FLAGS);
        arguments.addAll(flags);
        try (NpmProcess npm = new NpmProcess(machine, folder, arguments)) {
            long bytes = 0;
            long changed = System.nanoTime();
            while (!npm.await(POLL)) {
                long now = size();
                if (now != bytes) {
                    bytes = now;
                    changed = System.nanoTime();
                } else if (System.nanoTime() - changed > STALL.toNanos()) {
                    throw new IOException("npm has written nothing for " + STALL.toMinutes() + " minutes");
                }
                meter.at(bytes, -1);
            }
        }
    }

    private long size() {
        long[] total = {0};
        PrivateFiles.forEachFile(folder, (file, attributes) -> total[0] += attributes.size());
        return total[0];
    }

    /**
     * The package's program. As for npx, it is the one with the package's name, or else the only one. Failing that, it is
     * the first of {@code known} that the package has.
     */
    public Path program(List<String> known) throws IOException {
        String unscoped = packaged.name().substring(packaged.name().indexOf('/') + 1);
        Map<String, String> programs = programs(unscoped);
        List<String> names = new ArrayList<>(known);
        names.addFirst(unscoped);
        if (Set.copyOf(programs.values()).size() == 1) {
            names.addAll(programs.keySet());
        }
        for (String name : names) {
            Path link = folder.resolve("node_modules/.bin").resolve(name);
            if (programs.containsKey(name) && Files.isRegularFile(link)) {
                return link;
            }
        }
        String several = "it has several programs (" + String.join(", ", programs.keySet()) + "), and none is called ";
        throw new IOException(programs.size() > 1 ? several + unscoped : "it has no program");
    }

    /** The files of its programs, by the names under which npm links them. */
    private Map<String, String> programs(String unscoped) throws IOException {
        Path home = folder.resolve("node_modules").resolve(packaged.name());
        Json description;
        try {
            description =
                    Json.parse(Files.readString(home.resolve("package.json")).replaceFirst("^\uFEFF", ""));
        } catch (IllegalArgumentException e) {
            throw new IOException("its package.json is not JSON", e);
        }
        Map<String, String> programs = new TreeMap<>();
        Json bin = description.get("bin");
        String binFolder = description.at("directories", "bin").string("");
        if (bin.isString()) {
            programs.put(unscoped, bin.string(""));
        } else if (bin.hasValue() || binFolder.isEmpty()) {
            bin.fields()
                    .forEach((name, file) -> programs.put(
                            name.substring(name.lastIndexOf('/') + 1),
                            file.string("").replaceFirst("^\\./", "")));
        } else {
            try (var files = Files.list(home.resolve(binFolder))) {
                files.map(file -> String.valueOf(file.getFileName())).forEach(name -> programs.put(name, name));
            }
        }
        return programs;
    }
}
