package dev.reins.client;

import dev.reins.client.Sessions.SessionOpening;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.dialect.RpcRequest;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Room;
import dev.reins.client.model.Submission;
import dev.reins.client.model.Traffic;
import dev.reins.client.rpc.InboundRequest;
import dev.reins.client.transport.RemoteAgent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The points at which a client that shares its session in a room departs from ACP. The defaults are plain ACP on a private
 * connection, so {@link RoomSharing} is needed only to understand rooms. Every call needs the client's lock.
 */
interface SessionSharing {
    static SessionSharing of(ClientCore core) {
        return core.transport instanceof RemoteAgent remote && remote.room() != null
                ? new RoomSharing(core, remote)
                : new SessionSharing() {};
    }

    /** A new connection has replaced the last. */
    default void newConnection() {}

    /**
     * Whether the agent works for this client alone. A shared one has settled its version with another, runs others' turns, and
     * keeps the session open when this client closes it or loses its connection.
     */
    default boolean ownsAgent() {
        return true;
    }

    /** Whether a running turn goes on after a lost connection. */
    default boolean keepsTurn() {
        return false;
    }

    /** Handles a notification in the router's place, and says whether it did. */
    default boolean takes(String method, Json params, Traffic notification) {
        return false;
    }

    /** Has the router serve a request of the agent's now, later or never. */
    default void admit(InboundRequest request, Router router) {
        router.serve(request);
    }

    /** Whether a question that nobody here can answer stays open for another client. */
    default boolean leavesToOthers(OpenQuestion question, @Nullable String reason) {
        return false;
    }

    /** Throws if the connection can take no further session. */
    default void requireCapacity() {}

    /** Sends the call that opens a session. */
    default void open(Sessions sessions, SessionOpening opening) {
        sessions.openWith(opening.request().get(), opening, () -> {});
    }

    /** The session is open, and its listeners can be told of things. */
    default void attached(LiveSession session) {}

    /** Asks for the running turn to be cancelled. */
    default void cancelTurn(LiveSession session) {
        if (!session.isSuspended()) {
            session.send(AcpMethods.SESSION_CANCEL, Json.object("sessionId", session.id()));
        }
    }

    /** What it means to end the connection, as the end of a sentence about an agent that does not stop. */
    default String disconnectWording() {
        return "it was shut down.";
    }

    /** The session is about to be closed here. */
    default void leave(LiveSession session) {
        session.dispatcher.hold(new AcpException("The session was closed, or its agent was stopped."));
        session.cancel();
    }

    default @Nullable Room room() {
        return null;
    }

    default SharedQueue newQueue(LiveSession session, Dispatcher dispatcher) {
        return new SharedQueue() {};
    }

    /** One session's prompts that have left this client and wait for a turn among other clients'. By default there are none. */
    interface SharedQueue {
        /** Sends the call for a prompt in the dispatcher's place, and says whether it did. */
        default boolean send(Turn turn, RpcRequest prompt) {
            return false;
        }

        /** Hands over what can go during the running turn. False leaves that to the dispatcher. */
        default boolean sendDuringTurn() {
            return false;
        }

        /** Whether the next prompt has to wait, though no turn is running here. */
        default boolean blocks() {
            return false;
        }

        default List<Submission> waiting() {
            return List.of();
        }

        /** Takes a prompt back; null if it does not wait here. */
        default @Nullable Turn takeBack(long id) {
            return null;
        }

        /** Has a prompt whose turn is about to begin cancelled as soon as it does; with null, each such prompt. */
        default void cancel(@Nullable Turn only) {}

        /** After a lost connection, fails the prompts that may or may not have arrived. */
        default void failUnconfirmed(boolean rejoined, AcpException cause) {}
    }
}
