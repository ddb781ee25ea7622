package dev.reins.agents.registry;

import dev.reins.agents.machine.Machine;
import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Asks npm, in a folder of the cache, for a package's latest version. */
record NpmVersionSource(String name, Machine machine, Path folder) implements CachedLookup.LookupSource {
    private static final Duration LIMIT = Duration.ofSeconds(12);

    @Override
    public Json fetch(Json last) throws IOException {
        try (NpmProcess npm = new NpmProcess(machine, folder, List.of("view", name + "@latest", "version"))) {
            if (!npm.await(LIMIT)) {
                throw new IOException("`npm view` gave no answer");
            }
            return Json.object("content", npm.answer(), "time", Instant.now().getEpochSecond());
        }
    }

    @Override
    public boolean isValid(Json content) {
        return RegistryIndex.isExact(content.string(""));
    }
}
