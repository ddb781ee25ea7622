package dev.reins.sessions.plan;

import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The folders that a session works in. */
public final class SessionRoots {
    private SessionRoots() {}

    /** Throws a {@link UsageException} unless the folders that the request names are on this machine. */
    public static void require(SessionRequest request) {
        request.directories().forEach(folder -> requireFolder("The additional directory ", folder));
        if (request.cwd() != null) {
            requireFolder("The workspace ", request.cwd());
        }
    }

    private static void requireFolder(String role, Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new UsageException(role + folder + (Files.exists(folder) ? " is not a folder." : " does not exist."));
        }
    }

    /** The additional directories of the saved session, the settings and the request, whether or not they exist. */
    static Set<Path> wanted(SessionRequest request, @Nullable SavedSession saved, Settings settings, Path cwd) {
        Set<Path> directories = new LinkedHashSet<>();
        for (String kept : saved == null ? List.<String>of() : saved.header().additionalDirectories()) {
            directories.add(Path.of(kept));
        }
        for (Path configured : settings.additionalDirectories()) {
            directories.add(cwd.resolve(configured).normalize());
        }
        directories.addAll(request.directories());
        return directories;
    }

    static List<Path> present(Set<Path> wanted, Consumer<String> warnings) {
        List<Path> present = new ArrayList<>();
        for (Path directory : wanted) {
            if (Files.isDirectory(directory)) {
                present.add(directory);
            } else {
                warnings.accept("The additional directory " + directory + " is left out, because it is not a folder.");
            }
        }
        return present;
    }
}
