/** From a name to a running agent. Start at {@code dev.reins.agents.Agents}. */
@SuppressWarnings("module") // The module that it exports to is built after it.
module dev.reins.agents {
    requires transitive dev.reins.client;
    requires org.apache.commons.compress;
    requires static pty4j;

    exports dev.reins.agents;
    exports dev.reins.agents.machine to
            dev.reins.sandbox;
    exports dev.reins.agents.web to
            dev.reins.sandbox;
}
