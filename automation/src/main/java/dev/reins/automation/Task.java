package dev.reins.automation;

import static java.util.Objects.requireNonNull;

import dev.reins.automation.report.TimeText;
import dev.reins.client.json.Json;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work for a {@link Driver}. Immutable, and equal to what {@link #fromJson} makes of its {@link #toJson}.
 *
 * {@snippet lang = json :
 * {"id": "fix-42", "prompt": "Fix the test", "cwd": "/src/app", "options": {"model": "large"}, "timeout": 600, "max_cost": 2}
 * }
 */
public final class Task {
    private static final List<String> KEYS =
            List.of("id", "prompt", "cwd", "options", "timeout", "idle_timeout", "max_cost");

    private final String id;
    private final String prompt;
    private final Path cwd;
    private final Map<String, String> options = new LinkedHashMap<>();
    private final @Nullable Duration timeout;
    private final @Nullable Duration idleTimeout;
    private final @Nullable Double maxCost;

    private Task(Json json) {
        id = text(json, "id");
        prompt = text(json, "prompt");
        cwd = Path.of(text(json, "cwd")).toAbsolutePath();
        Json given = json.get("options");
        require(given.isObject() || !given.hasValue(), "options", "an object");
        given.fields().forEach((option, value) -> {
            require(value.isString() || value.isBoolean(), "options." + option, "a string, true or false");
            options.put(option, value.string(value.toString()));
        });
        timeout = TimeText.duration(json, "timeout");
        idleTimeout = TimeText.duration(json, "idle_timeout");
        maxCost = json.get("max_cost").number();
        boolean valid = maxCost == null ? !json.get("max_cost").hasValue() : maxCost > 0 && Double.isFinite(maxCost);
        require(valid, "max_cost", "a number above zero");
    }

    private static String text(Json json, String key) {
        if (!json.get(key).hasValue()) {
            throw new IllegalArgumentException("\"" + key + "\" is missing.");
        }
        String text = json.get(key).string("");
        require(!text.isBlank(), key, "a string that is not blank");
        return text;
    }

    private static void require(boolean holds, String key, String what) {
        if (!holds) {
            throw new IllegalArgumentException("\"" + key + "\" must be " + what + ".");
        }
    }

    /**
     * A task with no limits.
     *
     * @param id the caller's name for it, which its result repeats
     * @param cwd the folder in which the agent works
     * @throws IllegalArgumentException if the id or the prompt is blank
     */
    public static Task of(String id, String prompt, Path cwd) {
        return new Task(Json.object(
                "id", id, "prompt", prompt, "cwd", cwd.toAbsolutePath().toString()));
    }

    /**
     * Reads a task. A time is a number of seconds, or a string such as {@code "10m"}; a null stands for a missing key.
     *
     * @throws IllegalArgumentException that names a key which is missing, unknown or of the wrong kind
     */
    public static Task fromJson(Json json) {
        if (!json.isObject()) {
            throw new IllegalArgumentException("A task must be a JSON object.");
        }
        for (String key : json.fields().keySet()) {
            if (!KEYS.contains(key)) {
                throw new IllegalArgumentException(
                        "A task has no key " + Json.of(key) + ". It has: " + String.join(", ", KEYS) + ".");
            }
        }
        return new Task(json);
    }

    /** The task as a JSON object, without what is not set. */
    public Json toJson() {
        return Json.object("id", id, "prompt", prompt, "cwd", cwd.toString())
                .with("options", options.isEmpty() ? null : options)
                .with("timeout", timeout == null ? null : seconds(timeout))
                .with("idle_timeout", idleTimeout == null ? null : seconds(idleTimeout))
                .with("max_cost", maxCost);
    }

    private static Json seconds(Duration time) {
        BigDecimal seconds = BigDecimal.valueOf(time.getSeconds()).add(BigDecimal.valueOf(time.getNano(), 9));
        return Json.parse(seconds.stripTrailingZeros().toPlainString());
    }

    /** This task with one of the agent's options set before the prompt, as {@link dev.reins.client.Session#setOption} does. */
    public Task withOption(String option, String value) {
        Json json = toJson();
        return new Task(json.with("options", json.get("options").with(option, requireNonNull(value))));
    }

    /** This task with a limit on the time from the agent's start to the end of its turn. */
    public Task withTimeout(Duration limit) {
        return new Task(toJson().with("timeout", seconds(limit)));
    }

    /** This task with a limit on how long the agent may be silent. */
    public Task withIdleTimeout(Duration limit) {
        return new Task(toJson().with("idle_timeout", seconds(limit)));
    }

    /** This task with a cap, in the agent's own currency. It is stopped, and fails, when the agent reports more. */
    public Task withMaxCost(double cap) {
        return new Task(toJson().with("max_cost", cap));
    }

    /** The caller's name for it. */
    public String id() {
        return id;
    }

    /** What the agent is told. */
    public String prompt() {
        return prompt;
    }

    /** Where the agent works; an absolute path. */
    public Path cwd() {
        return cwd;
    }

    /** The agent's options, in the order in which they are set. */
    public Map<String, String> options() {
        return Collections.unmodifiableMap(options);
    }

    /** Null if there is no limit. */
    public @Nullable Duration timeout() {
        return timeout;
    }

    /** Null if there is no limit. */
    public @Nullable Duration idleTimeout() {
        return idleTimeout;
    }

    /** Null if there is no cap. */
    public @Nullable Double maxCost() {
        return maxCost;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Task task && toJson().equals(task.toJson());
    }

    @Override
    public int hashCode() {
        return toJson().hashCode();
    }

    @Override
    public String toString() {
        return toJson().toString();
    }
}
