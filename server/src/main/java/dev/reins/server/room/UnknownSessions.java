package dev.reins.server.room;

import dev.reins.client.AcpClient;
import dev.reins.client.Session;
import dev.reins.client.json.Json;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Traffic;
import java.util.HashSet;
import java.util.Set;

/**
 * Records the agent's notifications about a session that it has not named, such as a subagent's. The client keeps those from
 * the room's session, and the peers are to hear them all the same. It runs under the client's lock.
 */
final class UnknownSessions {
    private final AcpClient client;
    private final Session session;

    /** The room's session and its subagents, and the sessions that Reins opens for tasks of its own. */
    private final Set<String> named = new HashSet<>();

    UnknownSessions(AcpClient client, Session session) {
        this.client = client;
        this.session = session;
    }

    void observe(Traffic traffic) {
        Json frame = traffic.json();
        String about = frame.at("params", "sessionId").string();
        if (about == null || named.contains(about)) {
            return;
        } else if (client.sessions().stream()
                .anyMatch(open -> open.id().equals(about) || started(open.state(), about))) {
            named.add(about);
        } else if (traffic.source() == Traffic.Source.AGENT && frame.get("id").isAbsent()) {
            Amux.record(session, Amux.UNKNOWN_SESSION, Json.object("message", frame));
        }
    }

    private static boolean started(SessionState parent, String id) {
        return parent.subagents().containsKey(id)
                || parent.subagents().values().stream().anyMatch(child -> started(child, id));
    }
}
