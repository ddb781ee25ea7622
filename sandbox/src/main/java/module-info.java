/** Confines an agent and its commands. Start at {@code dev.reins.sandbox.Sandbox}. */
module dev.reins.sandbox {
    requires transitive dev.reins.agents;

    exports dev.reins.sandbox;
}
