package dev.reins.client;

import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.TurnResult;

/**
 * Work around the steps of a client's life. Unlike a listener, a hook is waited for. It runs on a thread of the client's,
 * and may block and call the client. For each step, hooks run one after another in the order in which they were added:
 * those of {@link AcpClientBuilder#hook}, then those of {@link Session#addHook}. Different sessions call them side by side.
 *
 * <p>A {@code before} method that throws, or returns null, stops its step: no later hook runs, nothing is sent, and the
 * call fails with an {@code AcpException} that has the fault as its cause. It is interrupted if the step is given up
 * meanwhile. What {@link #beforeDisconnect} or any other method throws is logged, and changes nothing. A step that fails
 * has no {@code after}, except that a turn and a connection that began always have their end.
 *
 * <p>Turns are numbered from 1, over the whole life of a session. No prompt of a session goes out while one of its turn's
 * hooks runs, so those cannot await its turns.
 */
public interface Hook {
    /** The agent is about to be started or reached: at first, for a restart, and for each attempt to reconnect. */
    default void beforeConnect(AcpClient client) throws Exception {}

    /** The agent's process runs, or the way to it is open. */
    default void afterConnect(AcpClient client) throws Exception {}

    /** The handshake is about to begin. The fresh start of an agent that turns v2 down is part of it. */
    default void beforeInitialize(AcpClient client) throws Exception {}

    /** The handshake is done, and the client takes calls. */
    default void afterInitialize(AcpClient client, AgentInfo agent) throws Exception {}

    /** {@link AcpClient#authenticate} is about to be sent. */
    default void beforeAuthenticate(AcpClient client, String methodId) throws Exception {}

    /** The agent has accepted the sign-in. */
    default void afterAuthenticate(AcpClient client, String methodId) throws Exception {}

    /**
     * A session is about to be created, loaded, resumed or forked. One that a restart or a reconnect resumes is open already.
     *
     * @return the set-up to use in its place
     */
    default SessionSetup beforeSession(AcpClient client, SessionSetup setup) throws Exception {
        return setup;
    }

    /** A session is open. The call that opened it returns when this does. */
    default void afterSession(AcpClient client, Session session) throws Exception {}

    /**
     * A prompt is about to go out and begin a turn. If it is withdrawn, held or edited meanwhile, this call is interrupted or
     * its result dropped, and no turn follows. If this fails it, the prompts behind it are held.
     *
     * @return the prompt to send in its place
     */
    default Prompt beforePrompt(Session session, int turn, Prompt prompt) throws Exception {
        return prompt;
    }

    /**
     * As {@link #beforePrompt}, for a steer that is about to join a running turn. If that turn ends first, the result is
     * dropped and the steer becomes a prompt.
     */
    default Prompt beforeSteer(Session session, int turn, Prompt prompt) throws Exception {
        return prompt;
    }

    /** A turn is running. One that the agent began by itself, or a room for a peer, had no {@link #beforePrompt}. */
    default void turnBegan(Session session, int turn) throws Exception {}

    /** A turn has ended, for whatever reason. Its {@link Turn} completes when this returns. */
    default void afterPrompt(Session session, int turn, TurnResult result) throws Exception {}

    /** The agent is about to be stopped, and still runs. This cannot prevent that, and is waited for at most 10 seconds. */
    default void beforeDisconnect(AcpClient client) throws Exception {}

    /** The connection has ended, also unasked. A close or the next connect waits at most 10 seconds for this. */
    default void afterDisconnect(AcpClient client) throws Exception {}
}
