package dev.reins.client.process;

import java.util.ArrayList;
import java.util.List;

/** The program that the {@link Watchdog} runs to stop the process trees of a JVM that has died. */
final class OrphanReaper {
    private OrphanReaper() {}

    /** Takes an encoded {@link Members.Snapshot} for each tree, and prints a line once all have been sent TERM. */
    public static void main(String[] args) {
        List<Termination> terminations = new ArrayList<>();
        for (String tree : args) {
            ProcessTable table = Platform.CURRENT == Platform.LINUX ? ProcTable.ofAnyAge() : new PortableTable();
            terminations.add(Termination.begin(new Members(table, Members.Snapshot.decode(tree)), table));
        }
        System.out.println("signalled");
        terminations.forEach(Termination::finish);
    }
}
