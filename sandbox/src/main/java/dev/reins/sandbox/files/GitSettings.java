package dev.reins.sandbox.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.confinement.FileAccess;
import dev.reins.client.pattern.Glob;
import dev.reins.client.system.GitLayout;
import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Git's settings as they hold in a workspace. The user's own file may hold tokens, so a sandbox gets one with a few of its keys. */
public final class GitSettings {
    private static final Pattern CARRIED = Pattern.compile(
            "user\\.(name|email)|core\\.(autocrlf|eol|safecrlf)|init\\.defaultbranch|safe\\.directory|filter\\.lfs\\.\\w+");
    private static final String FROM_FILE = "file:";

    private record GitSetting(String scope, String origin, String key, String value) {}

    private final List<GitSetting> settings = new ArrayList<>();
    private final Path top;
    private final @Nullable Path git;
    private final Map<String, String> environment;
    private final Path home;
    private final Path usualIgnoreFile;

    /** Asks git, if there is one. In a repository it fails if git does, since the settings say what has to be protected. */
    public GitSettings(@Nullable Path git, Path top, Path home, Map<String, String> environment) throws IOException {
        this.top = top;
        this.git = git;
        this.environment = environment;
        this.home = home;
        this.usualIgnoreFile = home.resolve(environment.getOrDefault("XDG_CONFIG_HOME", ".config"))
                .resolve("git/ignore");
        if (git == null) {
            return;
        }
        GitLayout repository = GitLayout.of(top);
        list(git, List.of(), repository != null);
        Path own = repository == null ? null : repository.common().resolve("config");
        // Git passes over a repository whose HEAD is damaged, which an agent could do in one session and mend in the
        // next.
        if (own != null && Files.exists(own) && settings.stream().noneMatch(each -> each.scope.equals("local"))) {
            list(git, List.of("--includes", "--file", own.toString()), true);
        }
    }

    private void list(Path program, List<String> options, boolean required) throws IOException {
        List<String> words =
                new ArrayList<>(List.of(program.toString(), "config", "--list", "--show-scope", "--show-origin", "-z"));
        words.addAll(options);
        ProcessBuilder list = Subprocess.builder(words, environment).directory(top.toFile());
        Subprocess.ProcessResult result = Subprocess.run(list, "", Duration.ofSeconds(30));
        String[] fields = new String(required ? result.checked() : result.output(), UTF_8).split("\0", -1);
        for (int i = 0; i + 2 < fields.length; i += 3) {
            String[] pair = fields[i + 2].split("\n", 2);
            settings.add(new GitSetting(fields[i], fields[i + 1], pair[0], pair.length > 1 ? pair[1] : "true"));
        }
    }

    /** The files that the settings come from. */
    Set<Path> sources() {
        Set<Path> paths = new LinkedHashSet<>();
        for (GitSetting setting : settings) {
            if (setting.origin.startsWith(FROM_FILE)) {
                paths.add(top.resolve(setting.origin.substring(FROM_FILE.length())));
            }
        }
        return paths;
    }

    /** The folder of hooks that they name, if any. */
    @Nullable
    Path hooks() {
        return lastPath(settings, "core.hookspath");
    }

    private @Nullable Path lastPath(List<GitSetting> among, String key) {
        Path found = null;
        for (GitSetting setting : among) {
            if (setting.key.equals(key)) {
                found = setting.value.startsWith("~/")
                        ? home.resolve(setting.value.substring(2))
                        : top.resolve(setting.value);
            }
        }
        return found;
    }

    /** Readies the index for git inside, as {@link GitIndexRefresh} says. Git runs outside for that, so it may run no command. */
    public void refreshIndex(FileRules files) throws IOException {
        GitLayout repository = GitLayout.of(top);
        if (git == null || repository == null) {
            return;
        }
        Map<String, String> overrides = new HashMap<>(Map.of("core.fsmonitor", "", "core.hooksPath", "/dev/null"));
        settings.stream().filter(each -> each.key.startsWith("filter.")).forEach(each -> overrides.put(each.key, ""));
        Map<String, String> variables = new HashMap<>(environment);
        int count = 0;
        for (Map.Entry<String, String> override : overrides.entrySet()) {
            variables.put("GIT_CONFIG_KEY_" + count, override.getKey());
            variables.put("GIT_CONFIG_VALUE_" + count++, override.getValue());
        }
        variables.putAll(Map.of("GIT_CONFIG_COUNT", "" + count, "GIT_ALLOW_PROTOCOL", ""));
        GitIndexRefresh.refresh(git, repository, files.hidden(), variables);
    }

    /** Writes the sandbox's file into a folder, and gives it. It has git ignore what {@code add}, {@code clean} and {@code stash} would fail on. */
    public Path write(Path folder, FileRules files) throws IOException {
        Set<Path> ignored = new TreeSet<>(files.hidden());
        files.placeholders().stream()
                .map(Placeholder::path)
                .filter(path -> files.access(path) == FileAccess.READ)
                .forEach(ignored::add);
        // An agent may have written a repository's settings, and could name any file there.
        List<GitSetting> users = settings.stream()
                .filter(each -> each.scope.matches("system|global"))
                .toList();
        Path own = requireNonNullElse(lastPath(users, "core.excludesfile"), usualIgnoreFile);
        boolean usable = Files.isRegularFile(own) && Files.isReadable(own) && !own.startsWith(top);
        Path ignore = Files.write(folder.resolve("gitignore"), usable ? Files.readAllBytes(own) : new byte[0]);
        List<String> lines = new ArrayList<>(List.of(""));
        ignored.stream()
                .filter(path -> path.startsWith(top))
                .forEach(path -> lines.add("/" + Glob.quote(top.relativize(path).toString())));
        Files.write(ignore, lines, StandardOpenOption.APPEND);

        StringBuilder text = new StringBuilder(entry("core.excludesfile", ignore.toString()));
        if (files.hidden().stream().anyMatch(path -> path.startsWith(top))) {
            // What stands in for a hidden file has its size and time, but not its inode.
            text.append(entry("core.checkstat", "minimal")).append(entry("core.trustctime", "false"));
        }
        users.stream()
                .filter(each -> CARRIED.matcher(each.key).matches())
                .forEach(each -> text.append(entry(each.key, each.value)));
        return Files.writeString(folder.resolve("gitconfig"), text);
    }

    private static String entry(String key, String value) {
        int dot = key.lastIndexOf('.');
        String quoted = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
        return "[" + key.substring(0, dot) + "]\n" + key.substring(dot + 1) + " = \"" + quoted + "\"\n";
    }
}
