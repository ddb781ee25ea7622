/** A module, so that the compiler holds the examples to what the library exports. */
module dev.reins.examples {
    requires dev.reins.automation;
    requires dev.reins.client;
}
