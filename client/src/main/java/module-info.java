/** A client for the Agent Client Protocol. Start at {@code dev.reins.client.AcpClient}. */
@SuppressWarnings("module") // The modules that it exports to are built after it.
module dev.reins.client {
    requires transitive org.jspecify;
    requires java.net.http;
    requires tools.jackson.core;

    exports dev.reins.client;
    exports dev.reins.client.confinement;
    exports dev.reins.client.failure;
    exports dev.reins.client.json;
    exports dev.reins.client.model;
    exports dev.reins.client.transport;
    exports dev.reins.client.conventions to
            dev.reins.testkit,
            dev.reins.agents,
            dev.reins.sandbox,
            dev.reins.automation,
            dev.reins.changes;
    exports dev.reins.client.system to
            dev.reins.testkit,
            dev.reins.agents,
            dev.reins.sandbox,
            dev.reins.changes,
            dev.reins.automation;
    exports dev.reins.client.pattern to
            dev.reins.sandbox;
    exports dev.reins.client.process to
            dev.reins.agents;
}
