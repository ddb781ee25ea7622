package dev.reins.client.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The program that the {@link Watchdog} runs to stop the process trees of a JVM that has died. */
final class OrphanReaper {
    private OrphanReaper() {}

    /** Takes an encoded {@link TreeMembers.MemberSnapshot} for each tree, and tells the shell once all have been sent TERM. */
    public static void main(String[] args) throws IOException {
        List<TreeTermination> terminations = new ArrayList<>();
        for (String tree : args) {
            ProcessTable table = ProcessTable.LINUX ? LinuxProcessTable.ofAnyAge() : new PortableProcessTable();
            terminations.add(new TreeTermination(new TreeMembers(table, TreeMembers.MemberSnapshot.decode(tree))));
        }
        new FileOutputStream(FileDescriptor.out).write("signalled\n".getBytes(US_ASCII));
        terminations.forEach(TreeTermination::finish);
    }
}
