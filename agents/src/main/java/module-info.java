/** From a name to a running agent. Start at {@code dev.reins.agents.Agents}. */
module dev.reins.agents {
    requires transitive dev.reins.client;
    requires org.apache.commons.compress;

    exports dev.reins.agents;
}
