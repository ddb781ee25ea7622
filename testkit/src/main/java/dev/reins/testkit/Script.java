package dev.reins.testkit;

/** What an agent does on one connection, as blocking code. */
@FunctionalInterface
public interface Script {
    /**
     * Plays the agent's part. After this returns, the agent refuses every request until the client closes.
     *
     * @throws Exception to fail the script, which hangs up; {@link ScriptedAgent#verify} reports it
     */
    void play(Peer peer) throws Exception;
}
