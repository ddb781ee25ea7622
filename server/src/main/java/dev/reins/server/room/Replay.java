package dev.reins.server.room;

import dev.reins.client.Playback;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.server.peer.PeerConnection;
import dev.reins.sessions.host.OpenSession;
import dev.reins.store.history.History;
import dev.reins.store.journal.JournalReader;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Sends a peer what its room said before it joined, from the journal and as fast as it reads. */
final class Replay implements PeerConnection.MessageSource {
    /** The peers and the queue of an earlier room are gone, even if a killed hub could not record that. */
    private static final List<String> ENDS_WITH_ITS_ROOM = List.of(
            RoomMethods.AMUX + "peer_", RoomMethods.AMUX + "queue_item_", RoomMethods.AMUX + RoomMethods.SESSION_BUSY);

    /** Where a room's history is. {@code opening} marks the record with which this room began. */
    record ReplaySource(String room, String sessionId, OpenSession session, History history, long opening) {}

    private final ReplaySource source;
    private final long end;
    private final UnaryOperator<EncodedMessage> filter;
    private Instant time = Instant.EPOCH;
    private long count;
    private boolean inThisRoom;

    /** {@code end} marks the record at which the peer came in. */
    Replay(ReplaySource source, long end, UnaryOperator<EncodedMessage> filter) {
        this.source = source;
        this.end = end;
        this.filter = filter;
    }

    @Override
    public void writeTo(Consumer<EncodedMessage> out) {
        RoomMessages messages = new RoomMessages(source.room(), source.sessionId(), message -> {
            String method = message.json().get("method").string("");
            if (inThisRoom || ENDS_WITH_ITS_ROOM.stream().noneMatch(method::startsWith)) {
                out.accept(stamped(filter.apply(message).json()));
            }
        });
        String problem = "it could not be saved.";
        try {
            String id = source.session().savedNow();
            if (id != null) {
                source.history().visit(id, new ReplayVisitor(messages));
            }
        } catch (CaughtUp done) {
            return;
        } catch (AcpException e) {
            problem = e.reason();
        }
        if (inThisRoom || end != source.opening()) {
            out.accept(EncodedMessage.notice(
                    source.sessionId(), "warning", "Some of the room's history is missing: " + problem));
        }
    }

    private EncodedMessage stamped(Json message) {
        Json params = message.get("params");
        Json stamp = Json.object("recordedAt", time.toString(), "replaySeq", ++count);
        Json stamped = params.with("_meta", params.get("_meta").with("amux", stamp));
        return EncodedMessage.of(params.isObject() ? message.with("params", stamped) : message);
    }

    /** A playback finds the turns. It would also keep all that is said in them, so it is spared most of that. */
    private final class ReplayVisitor implements JournalReader.Visitor {
        private final RoomMessages messages;
        private final Playback playback;
        private int turnWithContent = -1;

        ReplayVisitor(RoomMessages messages) {
            this.messages = messages;
            this.playback = Playback.through(messages);
        }

        @Override
        public void record(Traffic traffic) {
            Long mark = Amux.markOf(traffic);
            if (mark != null && mark == end) {
                throw new CaughtUp();
            }
            inThisRoom |= mark != null && mark == source.opening();
            time = traffic.time();
            Json params = traffic.json().get("params");
            String kind = params.at("update", "sessionUpdate").string("");
            boolean content = kind.startsWith("agent_") || kind.startsWith("tool_call");
            if (content && turnWithContent == playback.turnNumber()) {
                messages.record(traffic);
                return;
            } else if (content
                    && source.sessionId().equals(params.get("sessionId").string())) {
                turnWithContent = playback.turnNumber();
            }
            playback.add(traffic);
        }
    }

    private static final class CaughtUp extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
