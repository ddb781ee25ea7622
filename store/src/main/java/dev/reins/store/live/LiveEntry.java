package dev.reins.store.live;

import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.client.model.UsageTotal;
import dev.reins.store.outcome.UsageJson;
import dev.reins.store.outcome.WorkFailure;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A live session as its owner lists it. Texts are masked.
 *
 * @param id the saved session's, and otherwise its {@code key}
 * @param key the id that it had before it was saved
 * @param opened whether its owner has opened it. Any other process may only be trying to resume the same session
 * @param openedBy the face that opened it, in lower case
 * @param doing what it is doing or asking; empty if there is nothing to tell
 * @param changes what all its finished turns did to the files; null if that is not known
 * @param failure how its latest work failed, if it did
 * @param windows how many are attached
 * @param turns how many have ended since its owner opened it
 */
public record LiveEntry(
        String id,
        String key,
        @Nullable String name,
        LiveState state,
        boolean opened,
        String openedBy,
        String agent,
        String cwd,
        boolean sandboxed,
        String title,
        String doing,
        @Nullable ChangeCounts changes,
        UsageTotal usage,
        @Nullable WorkFailure failure,
        int windows,
        long turns,
        Instant usedAt,
        Owner owner) {
    /** In the order in which sessions are listed. */
    public enum LiveState {
        /** A question waits for a person. */
        WAITING,
        WORKING,
        STARTING,
        IDLE
    }

    public boolean isSaved() {
        return !id.startsWith("new-");
    }

    /** What a user can type for it. */
    public String label() {
        return name != null ? name : isSaved() ? id.substring(0, Math.min(8, id.length())) : id;
    }

    Json toJson() {
        return Json.object("id", id, "key", key, "name", name, "state", Words.of(state), "opened_by", openedBy)
                .with("opened", opened)
                .with("agent", agent)
                .with("cwd", cwd)
                .with("sandbox", sandboxed)
                .with("title", title)
                .with("doing", doing)
                .with("changes", changes == null ? null : changes.toJson())
                .with("usage", UsageJson.of(usage))
                .with("failure", failure == null ? null : failure.toJson())
                .with("windows", windows)
                .with("turns", turns)
                .with("used_at", usedAt.toEpochMilli());
    }

    /** A state that only a later release knows counts as work. */
    static LiveEntry read(Json json, Owner owner) {
        LiveState state = switch (json.get("state").string("")) {
            case "waiting" -> LiveState.WAITING;
            case "starting" -> LiveState.STARTING;
            case "idle" -> LiveState.IDLE;
            default -> LiveState.WORKING;
        };
        return new LiveEntry(
                json.get("id").string(""),
                json.get("key").string(""),
                json.get("name").string(),
                state,
                json.get("opened").isTrue(),
                json.get("opened_by").string(""),
                json.get("agent").string(""),
                json.get("cwd").string(""),
                json.get("sandbox").isTrue(),
                json.get("title").string(""),
                json.get("doing").string(""),
                ChangeCounts.read(json.get("changes")),
                UsageJson.read(json.get("usage")),
                WorkFailure.read(json.get("failure")),
                (int) json.get("windows").integer(0),
                json.get("turns").integer(0),
                Instant.ofEpochMilli(json.get("used_at").integer(0)),
                owner);
    }
}
