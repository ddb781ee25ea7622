package dev.reins.server.room;

import dev.reins.client.Session;
import dev.reins.client.Tap;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Event;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Traffic;
import dev.reins.server.line.EncodedMessage;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.store.masking.LiveMasker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * A live session before its peers. It can be put around any {@link OpenSession}, at any moment, and never closes it.
 *
 * <p>A peer comes in at a marked record: it is read the journal up to there, and hears live what follows, so that it misses
 * nothing and gets nothing twice. Whatever changes the stage runs under the room's lock, and the tap under the session's.
 */
final class Stage {
    /** A client that has not been told of the session yet may refuse its questions. One that never asks is not waited for. */
    private static final Duration HANDSHAKE_GRACE = Duration.ofSeconds(1);

    final Session session;
    final Controls controls;

    private final Object room;
    private final Replay.Source source;
    private final Orders orders;
    private final Polls polls;
    private final Narrator narrator;

    /** Stands before the narrator, which is used only under its lock. */
    private final LiveMasker masker;

    private final List<Peer> audience = new CopyOnWriteArrayList<>();

    /** The peers that come in at the record that is being made. */
    private volatile List<Peer> entering = List.of();

    Stage(String key, Object room, LocalSession controller, Workbench workbench, boolean forGuests) {
        OpenSession open = controller.open();
        AgentInfo agent = controller.process().client().agent();
        this.room = room;
        this.session = open.session();
        this.source = new Replay.Source(key, session.id(), open, workbench.history(), newMark());
        this.orders = new Orders(session.turnNumber(), agent.protocol() == 2);
        this.controls = new Controls(room, controller, orders, agent.protocol() == 2);
        this.polls = new Polls(session, workbench.masker(), forGuests);
        this.narrator = new Narrator(key, session.id(), new Live());
        this.masker = new LiveMasker(workbench.masker(), narrator::record);
    }

    /** Begins, with peers that already know of each other. */
    void open(List<Peer> first) {
        session.tap(new Live());
        session.questions().forEach(question -> narrator.asked(question.id()));
        session.addHook(controls);
        List<Json> who = first.stream().map(peer -> peer.ticket.who()).toList();
        admit(first, Amux.OPENED, Json.object("mark", source.opening(), "peers", who));
        session.on(Event.QuestionAsked.class, _ -> {
            synchronized (room) {
                polls.refresh();
            }
        });
        polls.refresh();
    }

    void enter(Peer peer) {
        admit(List.of(peer), RoomMethods.PEER_JOINED, peer.ticket.who().with("mark", newMark()));
    }

    private void admit(List<Peer> peers, String name, Json data) {
        entering = peers;
        Amux.record(session, name, data);
        entering = List.of();
        CompletableFuture.delayedExecutor(HANDSHAKE_GRACE.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> peers.forEach(this::ask));
    }

    /** Puts the open questions, and those to come, to a peer. */
    void ask(Peer peer) {
        synchronized (room) {
            if (audience.contains(peer)) {
                polls.include(peer);
            }
        }
    }

    void answer(Peer peer, Json response) {
        polls.answer(peer, response);
    }

    void leave(Peer peer) {
        audience.remove(peer);
        polls.exclude(peer);
        Amux.record(session, RoomMethods.PEER_LEFT, Json.object("peerId", peer.id()));
        controls.orphan(peer);
    }

    /** Whether a turn runs, or is about to. */
    boolean isBusy() {
        return orders.active() != null;
    }

    /** The backlog of the peer that is furthest ahead. Any thread may ask. */
    long backlog() {
        long least = Long.MAX_VALUE;
        for (Peer peer : audience) {
            least = Math.min(least, peer.line.backlog());
        }
        return least == Long.MAX_VALUE ? 0 : least;
    }

    private static long newMark() {
        return ThreadLocalRandom.current().nextLong(1L << 53);
    }

    /** What happens under the session's lock, or under the masker's for a record that was held back. */
    private final class Live implements Tap, Narrator.Audience {
        /** Until the room's first record nobody listens, and the journal's masker is the one that knows the text so far. */
        private boolean opened;

        @Override
        public void turnBegan(int turn) {
            orders.turnBegan(turn);
            synchronized (masker) {
                masker.flush();
                narrator.turnBegan(turn);
            }
        }

        @Override
        public void record(Traffic traffic) {
            orders.record(traffic);
            Long mark = Amux.markOf(traffic);
            if (mark != null && mark == source.opening()) {
                source.session().handOverMasking(masker);
                opened = true;
            }
            if (opened) {
                masker.accept(traffic);
            } else {
                narrator.record(traffic);
            }
            if (mark != null) {
                for (Peer peer : entering) {
                    if (peer.ticket.replay() || mark == source.opening()) {
                        peer.line.send(new Replay(source, mark));
                    }
                    audience.add(peer);
                }
            }
        }

        @Override
        public void turnEnded(StopReason reason) {
            Runnable respond = orders.turnEnded();
            synchronized (masker) {
                masker.flush();
                narrator.turnEnded(reason);
            }
            respond.run();
        }

        @Override
        public void hear(EncodedMessage message) {
            for (Peer peer : audience) {
                peer.line.send(message);
            }
        }

        @Override
        public void opened(String question) {
            polls.opened(question);
        }

        @Override
        public void closed(String question) {
            polls.closed(question);
        }
    }
}
