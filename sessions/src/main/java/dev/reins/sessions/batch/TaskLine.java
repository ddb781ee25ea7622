package dev.reins.sessions.batch;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.Task;
import dev.reins.automation.report.TimeText;
import dev.reins.client.json.Json;
import dev.reins.client.model.ConfigOption;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.worktrees.ShellCommand;
import dev.reins.sessions.worktrees.WorktreeMaker;
import dev.reins.store.input.Spelling;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One line of a task file, with the default limits and workspace filled in. */
record TaskLine(
        Task task,
        List<String> agents,
        @Nullable String template,
        @Nullable ShellCommand check,
        @Nullable ShellCommand setup,
        @Nullable String base) {
    private static final List<String> OWN_KEYS =
            List.of("agent", "template", "model", "check", "check_timeout", "setup", "setup_timeout", "base");
    private static final List<String> KEYS = Stream.concat(
                    Stream.of("id", "prompt", "cwd", "options", "timeout", "idle_timeout", "max_cost"),
                    OWN_KEYS.stream())
            .toList();
    private static final Duration DEFAULT_CHECK_TIMEOUT = Duration.ofMinutes(10);

    /** Throws an {@link IllegalArgumentException} that names the first mistake. */
    static TaskLine read(Json json, Path folder, Workbench workbench, TaskDefaults defaults) {
        for (String key : json.fields().keySet()) {
            if (!KEYS.contains(key)) {
                String hint = Spelling.hint(key, KEYS);
                throw new IllegalArgumentException("A task has no key " + Json.of(key) + ". "
                        + (hint.isEmpty() ? "It has: " + String.join(", ", KEYS) + "." : hint.strip()));
            }
        }
        Duration usual = requireNonNullElse(defaults.checkTimeout(), DEFAULT_CHECK_TIMEOUT);
        Duration limit = requireNonNullElse(TimeText.duration(json, "check_timeout"), usual);
        Task task = task(json, folder, workbench.environment().userHome(), defaults);
        List<String> agents = agents(json.get("agent"));
        Duration ownLimit = TimeText.duration(json, "setup_timeout");
        ShellCommand setup = ShellCommand.read(
                json, "setup", requireNonNullElse(ownLimit, WorktreeMaker.setupLimit(task.cwd(), workbench)));
        if (ownLimit != null && setup == null) {
            throw new IllegalArgumentException(
                    "\"setup_timeout\" limits a task's own \"setup\", and this one has none.");
        }
        String base = text(json, "base");
        return new TaskLine(
                task,
                agents,
                text(json, "template"),
                ShellCommand.read(json, "check", limit),
                setup,
                base != null ? base : defaults.base());
    }

    /** The line as an object. */
    static Json parse(String text) {
        String start = text.strip();
        if (!start.startsWith("{")) {
            throw new IllegalArgumentException(
                    start.startsWith("#") || start.startsWith("//")
                            ? "JSON Lines has no comments. Remove this line."
                            : "This is no JSON object. Write each task as {…} on a line of its own, with no [ ] around them.");
        }
        try {
            return Json.parse(text);
        } catch (IllegalArgumentException e) {
            String advice = start.endsWith("},")
                    ? " Remove the comma at its end."
                    : start.endsWith("}") ? "" : " A task has to be on one line, and end with }.";
            throw new IllegalArgumentException(
                    String.valueOf(e.getMessage()).replace("line 1, ", "") + "." + advice, e);
        }
    }

    /** A number serves as an id too. */
    static Json id(Json line) {
        return line.get("id").isNumber() ? Json.of(line.get("id").toString()) : line.get("id");
    }

    private static Task task(Json json, Path folder, Path home, TaskDefaults defaults) {
        String cwd = text(json, "cwd");
        Path workspace = cwd != null
                ? (cwd + "/").startsWith("~/") ? home.resolve("." + cwd.substring(1)) : folder.resolve(cwd)
                : requireNonNullElse(defaults.request().cwd(), Path.of("").toAbsolutePath());
        Json rest = json.with("id", id(json)).with("cwd", workspace.toString());
        for (String key : OWN_KEYS) {
            rest = rest.with(key, null);
        }
        Task task = Task.fromJson(rest);
        String model = text(json, "model");
        if (model != null) {
            task = task.withOption(ConfigOption.MODEL, model);
        }
        if (task.timeout() == null && defaults.timeout() != null) {
            task = task.withTimeout(defaults.timeout());
        }
        if (task.idleTimeout() == null && defaults.idleTimeout() != null) {
            task = task.withIdleTimeout(defaults.idleTimeout());
        }
        return task.maxCost() == null && defaults.maxCost() != null ? task.withMaxCost(defaults.maxCost()) : task;
    }

    private static List<String> agents(Json given) {
        List<String> names = (given.isArray() ? given.items() : List.of(given))
                .stream().map(name -> name.string("").strip()).toList();
        if (given.hasValue() && (names.isEmpty() || names.contains(""))) {
            throw new IllegalArgumentException("\"agent\" must be an agent's id, or a list of them.");
        }
        return given.hasValue() ? names : List.of();
    }

    private static @Nullable String text(Json json, String key) {
        if (json.get(key).hasValue() && json.get(key).string("").isBlank()) {
            throw new IllegalArgumentException("\"" + key + "\" must be a string that is not blank.");
        }
        return json.get(key).string();
    }
}
