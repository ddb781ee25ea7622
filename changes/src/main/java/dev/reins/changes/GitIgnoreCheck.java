package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Asks git which files it ignores, with one process for each repository. */
public final class GitIgnoreCheck {
    private GitIgnoreCheck() {}

    /** Those of these absolute paths that lead to an untracked file which is ignored. A repository that fails ignores none. */
    public static Set<Path> among(Collection<Path> files, Map<String, String> env) {
        Map<Path, Map<String, List<Path>>> byRepository = new HashMap<>();
        for (Path file : files) {
            Path real = PrivateFiles.realPath(file);
            Path top = CoveredFolder.repositoryTop(real);
            if (top != null && !top.equals(real)) {
                byRepository
                        .computeIfAbsent(top, key -> new HashMap<>())
                        // The dot keeps a leading colon from being read as pathspec magic.
                        .computeIfAbsent("./" + RawPaths.raw(top.relativize(real)), key -> new ArrayList<>())
                        .add(file);
            }
        }
        Set<Path> ignored = new HashSet<>();
        byRepository.forEach((top, names) -> {
            try {
                byte[] input = RawPaths.bytes(String.join("\0", names.keySet()) + "\0");
                byte[] output = Git.finish(Git.in(top, env).offline().start("check-ignore", "-z", "--stdin"), input)
                        .output();
                RawPaths.fields(output).forEach(name -> ignored.addAll(names.getOrDefault(name, List.of())));
            } catch (IOException noGit) {
                // Then there are no rules to go by.
            }
        });
        return ignored;
    }
}
