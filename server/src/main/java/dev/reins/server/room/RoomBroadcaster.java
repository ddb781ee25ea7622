package dev.reins.server.room;

import dev.reins.client.Session;
import dev.reins.client.Tap;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Event;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.Threads;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.store.masking.LiveMasker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Broadcasts a live session to a room's peers. It can be put around any {@link OpenSession}, at any moment, and never
 * closes it.
 *
 * <p>A peer comes in at a marked record: it is read the journal up to there, and hears live what follows, so that it
 * misses nothing and gets nothing twice. Whatever changes it runs under the room's lock, and the tap under the
 * session's.
 */
final class RoomBroadcaster {
    /** A client that has not been told of the session yet may refuse its questions. One that never asks is not waited for. */
    private static final Duration HANDSHAKE_GRACE = Duration.ofSeconds(1);

    final Session session;
    final TurnControls controls;

    private final AbstractRoom room;
    private final Replay.ReplaySource source;
    private final PeerPrompts prompts;
    private final PeerQuestions questions;
    private final RoomMessages messages;

    /** Stands before the messages, which are used only under its lock. */
    private final LiveMasker masker;

    /** What the live messages go through; null unless the peers are guests. */
    private final @Nullable GuestFilter guestFilter;

    private final List<RoomPeer> receivers = new CopyOnWriteArrayList<>();

    /** The peers that come in at the record that is being made. */
    private volatile List<RoomPeer> entering = List.of();

    RoomBroadcaster(AbstractRoom room, LocalSession controller, boolean forGuests) {
        OpenSession open = controller.open();
        boolean v2 = controller.process().client().agent().protocol() == 2;
        this.room = room;
        this.session = open.session();
        this.source = new Replay.ReplaySource(room.key, session.id(), open, room.workbench.history(), newMark());
        this.prompts = new PeerPrompts(session.turnNumber(), v2);
        this.controls = new TurnControls(room, controller, prompts, v2);
        this.guestFilter = forGuests ? new GuestFilter(session, room.workbench) : null;
        this.questions = new PeerQuestions(session, room.workbench.masker(), guestFilter);
        this.messages = new RoomMessages(room.key, session.id(), new BroadcastTap());
        this.masker = new LiveMasker(room.workbench.masker(), messages::record);
    }

    /** Begins, with peers that already know of each other. */
    void open(List<RoomPeer> first) {
        session.tap(new BroadcastTap());
        if (guestFilter != null) {
            guestFilter.beginAt(session.state());
        }
        session.questions().forEach(question -> messages.asked(question.id()));
        session.addHook(controls);
        List<Json> who = first.stream().map(RoomPeer::identity).toList();
        admit(first, Amux.OPENED, Json.object("mark", source.opening(), "peers", who));
        session.on(Event.QuestionAsked.class, _ -> {
            synchronized (room) {
                questions.refresh();
            }
        });
        questions.refresh();
    }

    void enter(RoomPeer peer) {
        admit(List.of(peer), RoomMethods.PEER_JOINED, peer.identity().with("mark", newMark()));
    }

    private void admit(List<RoomPeer> peers, String name, Json data) {
        entering = peers;
        Amux.record(session, name, data);
        entering = List.of();
        Threads.after(HANDSHAKE_GRACE, () -> peers.forEach(this::ask));
    }

    /** Puts the open questions, and those to come, to a peer. */
    void ask(RoomPeer peer) {
        synchronized (room) {
            if (receivers.contains(peer)) {
                questions.include(peer);
            }
        }
    }

    void answer(RoomPeer peer, Json response) {
        questions.answer(peer, response);
    }

    void leave(RoomPeer peer) {
        receivers.remove(peer);
        questions.exclude(peer);
        Amux.record(session, RoomMethods.PEER_LEFT, Json.object("peerId", peer.id()));
        controls.orphan(peer);
    }

    /** Whether a turn runs, or is about to. */
    boolean isBusy() {
        return prompts.active() != null;
    }

    /** The backlog of the peer that is furthest ahead. Any thread may ask. */
    long backlog() {
        long least = Long.MAX_VALUE;
        for (RoomPeer peer : receivers) {
            least = Math.min(least, peer.connection.backlog());
        }
        return least == Long.MAX_VALUE ? 0 : least;
    }

    private UnaryOperator<EncodedMessage> replayFilter() {
        return guestFilter == null ? UnaryOperator.identity() : new GuestFilter(session, room.workbench);
    }

    private static long newMark() {
        return ThreadLocalRandom.current().nextLong(1L << 53);
    }

    /** What happens under the session's lock, or under the masker's for a record that was held back. */
    private final class BroadcastTap implements Tap, RoomMessages.RoomOutput {
        /** Until the room's first record nobody listens, and the journal's masker is the one that knows the text so far. */
        private boolean opened;

        @Override
        public void turnBegan(int turn) {
            prompts.turnBegan(turn);
            synchronized (masker) {
                masker.flush();
                messages.turnBegan(turn);
            }
        }

        @Override
        public void record(Traffic traffic) {
            prompts.record(traffic);
            Long mark = Amux.markOf(traffic);
            if (mark != null && mark == source.opening()) {
                source.session().handOverMasking(masker);
                opened = true;
            }
            if (opened) {
                masker.accept(traffic);
            } else {
                messages.record(traffic);
            }
            if (mark != null) {
                for (RoomPeer peer : entering) {
                    if (peer.join.replay() || mark == source.opening()) {
                        peer.connection.send(new Replay(source, mark, replayFilter()));
                    }
                    receivers.add(peer);
                }
            }
        }

        @Override
        public void turnEnded(StopReason reason) {
            Runnable respond = prompts.turnEnded();
            synchronized (masker) {
                masker.flush();
                messages.turnEnded(reason);
            }
            respond.run();
        }

        @Override
        public void send(EncodedMessage message) {
            EncodedMessage shown = guestFilter == null ? message : guestFilter.apply(message);
            for (RoomPeer peer : receivers) {
                peer.connection.send(shown);
            }
        }

        @Override
        public void questionOpened(String question) {
            questions.opened(question);
        }

        @Override
        public void questionClosed(String question) {
            questions.closed(question);
        }
    }
}
