package dev.reins.automation.report;

import dev.reins.changes.LedgerOptions;
import java.io.IOException;
import java.nio.file.Path;

/** A driver's link whose session is saved, and so has a use for the task's snapshots. It then need take none of its own. */
public interface SharedSnapshots {
    /** How the task's snapshots are to be taken. */
    LedgerOptions snapshotOptions();

    /** May move the store away, once the patch is written. */
    void keepSnapshots(Path store) throws IOException;
}
