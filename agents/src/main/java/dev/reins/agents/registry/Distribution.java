package dev.reins.agents.registry;

import dev.reins.agents.archive.ArchiveFormat;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One way to get and start an exact version of an agent. */
public sealed interface Distribution {
    String version();

    List<String> args();

    Map<String, String> env();

    /** A package of npm or of Python. {@code spec} is its name with the version. */
    record Packaged(
            PackageRunner runner, String name, String spec, String version, List<String> args, Map<String, String> env)
            implements Distribution {
        /** This package of npm at another version. */
        public Packaged at(String other) {
            return new Packaged(runner, name, name + "@" + other, other, args, env);
        }
    }

    /** A download. {@code program} is a path inside it. */
    record Native(
            URI archive,
            ArchiveFormat format,
            @Nullable String sha256,
            String program,
            String version,
            List<String> args,
            Map<String, String> env)
            implements Distribution {}
}
