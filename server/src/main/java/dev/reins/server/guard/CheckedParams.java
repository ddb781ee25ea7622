package dev.reins.server.guard;

import dev.reins.client.json.Json;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request's parameters as {@link ParamsGuard} lets an agent see them, with the changes to report to the peer.
 *
 * @param workspace what took the place of the peer's {@code cwd}, if anything did
 * @param leftOut the additional directories that were taken out
 */
public record CheckedParams(Json params, @Nullable Path workspace, List<String> leftOut) {
    public boolean wasChanged() {
        return workspace != null || !leftOut.isEmpty();
    }

    /** The call's result, with the changes in {@code _meta.reins}. */
    public Json report(Json result) {
        if (!wasChanged()) {
            return result;
        }
        Json changes = Json.object(
                "cwd",
                workspace == null ? null : workspace.toString(),
                "leftOutDirectories",
                leftOut.isEmpty() ? null : leftOut);
        return result.with("_meta", result.get("_meta").with("reins", changes));
    }

    /** The changes, for a person. */
    public String sentence() {
        return ((workspace == null ? "" : "The hub works in " + workspace + ", not in the folder that was asked for. ")
                        + (leftOut.isEmpty()
                                ? ""
                                : "It left out what is not among its folders: " + String.join(", ", leftOut) + "."))
                .strip();
    }
}
