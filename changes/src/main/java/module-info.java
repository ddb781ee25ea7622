/** What a turn did to the disk. Start at {@code dev.reins.changes.Ledger}. It promises no API outside Reins. */
@SuppressWarnings("module") // The modules that it exports to are built after it.
module dev.reins.changes {
    requires transitive dev.reins.client;

    exports dev.reins.changes to
            dev.reins.automation,
            dev.reins.present,
            dev.reins.sessions,
            dev.reins.terminal,
            dev.reins.server,
            dev.reins.cli;
}
