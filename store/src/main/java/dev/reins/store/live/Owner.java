package dev.reins.store.live;

import dev.reins.client.json.Json;
import java.nio.file.Path;

/**
 * A process that holds live sessions.
 *
 * @param socket where it listens for windows
 * @param protocol the version of what it speaks with an attached window
 * @param version that of its Reins
 * @param detached whether it is a host, which has no window of its own and ends with its last session
 */
public record Owner(long pid, Path socket, int protocol, String version, boolean detached) {
    Json toJson() {
        return Json.object("pid", pid, "socket", socket.toString(), "protocol", protocol)
                .with("version", version)
                .with("detached", detached);
    }

    static Owner read(Json json) {
        return new Owner(
                json.get("pid").integer(0),
                Path.of(json.get("socket").string("")),
                (int) json.get("protocol").integer(0),
                json.get("version").string(""),
                json.get("detached").isTrue());
    }
}
