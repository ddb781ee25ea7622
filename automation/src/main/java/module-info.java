/** Agents inside a program or a pipeline. */
module dev.reins.automation {
    requires transitive dev.reins.client;
    requires dev.reins.agents;
    requires dev.reins.changes;
    requires jdk.httpserver;
    requires tools.jackson.core;
    requires static org.snakeyaml.engine;

    exports dev.reins.automation.extensions;
    exports dev.reins.automation;
}
