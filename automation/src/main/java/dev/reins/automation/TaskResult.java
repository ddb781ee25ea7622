package dev.reins.automation;

import dev.reins.automation.report.ModelJson;
import dev.reins.client.json.Json;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TokenUsage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a {@link Task} went. It is an immutable view of one JSON object, and keeps the keys that it does not know. */
public final class TaskResult {
    /** The outcome in a word. Every one but the first comes with an {@link #error()}. No release adds one. */
    public enum Status {
        /** The agent ended its turn normally, and the patch was written. */
        SUCCEEDED,
        /** An error, the cost cap, or a stop reason such as a refusal or a limit of tokens. */
        FAILED,
        /** The agent cancelled its own turn, as some do when they are refused a permission. */
        CANCELLED,
        /** One of the task's time limits passed. */
        TIMED_OUT,
        /** The caller stopped it. */
        INTERRUPTED
    }

    /**
     * A file that the task left, which is the caller's to delete.
     *
     * @param sha256 of its content, in lower-case hexadecimal
     */
    public record Artifact(Path path, String sha256, long bytes) {}

    /**
     * Why a task did not succeed.
     *
     * @param code {@code stop_reason}, {@code cost_limit}, {@code declined}, {@code timeout}, {@code interrupted}, {@code sign_in},
     *     {@code agent_error}, {@code agent_gone}, {@code option}, {@code setup} or {@code patch}; there may come to be more
     * @param retryable whether the same task, with nothing changed, may succeed on another try. This try may have changed
     *     files
     */
    public record Failure(String code, String message, boolean retryable) {}

    private final Json json;
    private final Status status;

    private TaskResult(Json json, Status status) {
        this.json = json;
        this.status = status;
    }

    /**
     * Reads what {@link #toJson} gave.
     *
     * @throws IllegalArgumentException if it lacks an id or a known status
     */
    public static TaskResult fromJson(Json json) {
        for (Status status : Status.values()) {
            if (json.get("id").isString() && ModelJson.of(status).equals(json.get("status"))) {
                return new TaskResult(json, status);
            }
        }
        throw new IllegalArgumentException("A result needs an \"id\" and a known \"status\".");
    }

    /** The whole result, which has more than the other methods give, such as {@code changes} and {@code declined}. */
    public Json toJson() {
        return json;
    }

    /** The task's id. */
    public String id() {
        return json.get("id").string("");
    }

    /** The outcome. */
    public Status status() {
        return status;
    }

    /** Whether the status is {@link Status#SUCCEEDED}. */
    public boolean succeeded() {
        return status == Status.SUCCEEDED;
    }

    /** Why the turn ended. If there was none, it is {@code cancelled} after a stop and otherwise {@code error}. */
    public StopReason stopReason() {
        return new StopReason(json.get("stop_reason").string("error"));
    }

    /** The agent's answer, as far as it came. */
    public String text() {
        return json.get("text").string("");
    }

    /**
     * What changed on the disk, for {@code git apply}, whatever the status. The file is empty if nothing did. Null only
     * if it could not be written.
     */
    public @Nullable Artifact patch() {
        return artifact(json.get("patch"));
    }

    /** The conversation, as JSON Lines with one entry each. Null only if it could not be written. */
    public @Nullable Artifact transcript() {
        return artifact(json.get("transcript"));
    }

    private static @Nullable Artifact artifact(Json file) {
        String path = file.get("path").string();
        String sha256 = file.get("sha256").string("");
        return path == null ? null : new Artifact(Path.of(path), sha256, count(file, "bytes"));
    }

    /** The tool calls as they ended, each with {@code id}, {@code title}, {@code kind}, {@code status} and {@code locations}. */
    public List<Json> toolEvents() {
        return json.get("tool_events").items();
    }

    /** What was asked, allowed and changed, in order. A change that no permission accounts for is {@code flagged}. */
    public List<Json> audit() {
        return json.get("audit").items();
    }

    /** What limits the trust in this result, such as a file that the patch leaves out. */
    public List<String> warnings() {
        return json.get("warnings").items().stream()
                .map(each -> each.string(""))
                .toList();
    }

    /** The turn's tokens; null if the agent reported none. */
    public @Nullable TokenUsage usage() {
        Json usage = json.get("usage");
        return !usage.isObject()
                ? null
                : new TokenUsage(
                        count(usage, "total"),
                        count(usage, "input"),
                        count(usage, "output"),
                        count(usage, "thought"),
                        count(usage, "cached_read"),
                        count(usage, "cached_write"));
    }

    /** The size of the context and the cost; null if the agent reported neither. */
    public @Nullable ContextUsage context() {
        Json context = json.get("context");
        Double cost = context.get("cost").number();
        String currency = context.get("currency").string();
        return context.isObject()
                ? new ContextUsage(count(context, "used"), count(context, "size"), cost, currency)
                : null;
    }

    /** From the agent's start to the end of its turn. */
    public Duration duration() {
        return Duration.ofMillis(count(json, "duration_ms"));
    }

    /** Null if the task succeeded. */
    public @Nullable Failure error() {
        Json error = json.get("error");
        String code = error.get("code").string("");
        String message = error.get("message").string("");
        boolean retryable = error.get("retryable").isTrue();
        return error.isObject() ? new Failure(code, message, retryable) : null;
    }

    private static long count(Json object, String key) {
        return object.get(key).integer(0);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TaskResult result && json.equals(result.json);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    @Override
    public String toString() {
        return json.toString();
    }
}
