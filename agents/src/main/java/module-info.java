/** From a name to a running agent. Start at {@code dev.reins.agents.Agents}. */
module dev.reins.agents {
    requires transitive dev.reins.client;
    requires org.apache.commons.compress;
    requires static pty4j;

    exports dev.reins.agents;
}
