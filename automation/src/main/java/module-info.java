/** Agents inside a program or a pipeline. */
module dev.reins.automation {
    requires transitive dev.reins.client;
    requires dev.reins.agents;
    requires dev.reins.changes;
}
