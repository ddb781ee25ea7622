package dev.reins.sessions.batch;

import dev.reins.automation.TaskResult;
import dev.reins.client.json.Json;
import dev.reins.client.model.ContextUsage;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A job at one moment.
 *
 * @param elapsed since it was taken up
 * @param tool the title of its latest tool call, or the last line of its set-up; may be empty
 * @param result null until it is done
 */
public record JobStatus(
        Job job,
        JobPhase phase,
        Duration elapsed,
        String tool,
        @Nullable ContextUsage usage,
        @Nullable TaskResult result) {

    public enum JobPhase {
        WAITING,
        STARTING,
        SETTING_UP,
        WORKING,
        CHECKING,
        DONE
    }

    /** What the agent is called, which for a bare command is known only once it has answered. */
    public String agent() {
        return field("agent").string(job.agent().label(""));
    }

    /** Whether the result is an earlier run's. */
    public boolean skipped() {
        return field("skipped").isTrue();
    }

    /** A field of its result; absent until it is done. */
    public Json field(String key) {
        return result == null ? Json.ABSENT : result.toJson().get(key);
    }
}
