/** What a turn did to the disk. Start at {@code dev.reins.changes.Ledger}. It promises no API outside Reins. */
@SuppressWarnings("module") // The module that it exports to is built after it.
module dev.reins.changes {
    requires transitive dev.reins.client;

    exports dev.reins.changes to
            dev.reins.automation;
}
