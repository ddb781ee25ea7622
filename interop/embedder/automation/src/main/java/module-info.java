module app {
    requires dev.reins.agents;
    requires dev.reins.automation;
}
