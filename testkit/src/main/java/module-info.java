/** Agents that need no model: one that plays a test's script, and a demo. */
module dev.reins.testkit {
    requires transitive dev.reins.client;

    exports dev.reins.testkit;
    exports dev.reins.testkit.demo;
}
