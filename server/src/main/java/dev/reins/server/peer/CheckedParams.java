package dev.reins.server.peer;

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
        String cwd = workspace == null ? null : workspace.toString();
        Json changes = Json.object("cwd", cwd, "leftOutDirectories", leftOut.isEmpty() ? null : leftOut);
        return result.with("_meta", result.get("_meta").with("reins", changes));
    }

    /** The changes, for a person. */
    public String sentence() {
        String moved = "The hub works in " + workspace + ", not in the folder that was asked for. ";
        String dropped = "It left out what is not among its folders: " + String.join(", ", leftOut) + ".";
        return ((workspace == null ? "" : moved) + (leftOut.isEmpty() ? "" : dropped)).strip();
    }
}
