package dev.reins.server.room;

import dev.reins.client.Session;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.server.peer.EncodedMessage;
import org.jspecify.annotations.Nullable;

/**
 * The names and codes of the acp-mux dialect, and of the records in which a room keeps its own events. Both are kept
 * for good.
 */
final class Amux {

    /** A record of this name and a notification's holds that notification's parameters. */
    static final String RECORD = "hub/";

    /** The session became a room's: its {@code mark}, and the {@code peers} that were there. */
    static final String OPENED = "opened";

    /** Whose prompt goes out next. */
    static final String NEXT_TURN = "next_turn";

    /** Whose answer to a {@code question} is about to be tried. */
    static final String ANSWER = "answer";

    /** A {@code message} of the agent's about a session that it has not named. */
    static final String UNKNOWN_SESSION = "stray";

    static final String TURN = "amuxTurnId";

    /** Stands for a peer where the program that holds the session acted: its policy, or its own user. */
    static final String HOST = "hub:host";

    /** Stands for a peer in a turn that the agent began by itself. */
    static final String AGENT = "hub:agent";

    static final int NOT_NOW = -32002;
    static final int QUEUE_FULL = -32003;
    static final int NO_SUCH_ITEM = -32004;

    private Amux() {}

    static EncodedMessage notification(String room, String name, Json fields) {
        return EncodedMessage.notification(
                RoomMethods.AMUX + name, fields.with("sessionId", room).with("roomId", room));
    }

    static String turnId(int turn) {
        return "at-" + turn;
    }

    static void record(Session session, String name, Json data) {
        session.addRecord(RECORD + name, data);
    }

    /** The name under which a room made this record; empty if it is another kind. */
    static String nameOf(Traffic traffic) {
        boolean own = traffic.source() == Traffic.Source.REINS;
        String name = own ? traffic.json().get("name").string("") : "";
        return name.startsWith(RECORD) ? name.substring(RECORD.length()) : "";
    }

    /** What tells this place in the journal from every other, if it is one at which a peer came in; else null. */
    static @Nullable Long markOf(Traffic traffic) {
        boolean ofRoom = !nameOf(traffic).isEmpty();
        return ofRoom ? traffic.json().at("data", "mark").integer() : null;
    }

    static boolean isPrompt(Traffic traffic) {
        return traffic.source() == Traffic.Source.CLIENT
                && traffic.json().get("method").string("").equals(AcpMethods.SESSION_PROMPT);
    }
}
