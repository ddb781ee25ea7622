module app {
    requires dev.reins.client;
}
