package dev.reins.client.process;

import dev.reins.client.system.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The process trees that have not been stopped yet. A shutdown hook stops them when the JVM exits, and a {@link Watchdog}, which runs
 * while there are any, when it is killed. The class's lock guards it all.
 */
final class RunningTrees {
    private static final Map<ProcessTree, TreeMembers.MemberSnapshot> trees = new LinkedHashMap<>();
    private static @Nullable Watchdog watchdog;
    private static boolean hooked;
    private static boolean exiting;

    private RunningTrees() {}

    /** Starts and enrols in one step, so that no process slips past a hook that is already running. */
    static synchronized ProcessTree start(ProcessBuilder builder, ProcessLauncher.Starter starter, String marker)
            throws IOException {
        if (!hooked) {
            hooked = true;
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(RunningTrees::stopAll, "reins-stop-survivors"));
            } catch (IllegalStateException tooLate) {
                exiting = true;
            }
        }
        if (exiting) {
            throw new IOException("the JVM is shutting down");
        }
        ProcessTable table = ProcessTable.LINUX ? new LinuxProcessTable(System.nanoTime()) : new PortableProcessTable();
        ProcessTree tree = new ProcessTree(starter.start(builder), marker, table);
        trees.put(tree, tree.snapshot());
        if (watchdog == null) {
            // Starting it takes milliseconds, in which the caller can begin the handshake.
            Threads.daemon("reins-watchdog", RunningTrees::tellWatchdog);
        } else {
            tellWatchdog();
        }
        return tree;
    }

    static synchronized void update(ProcessTree tree, TreeMembers.MemberSnapshot snapshot) {
        if (trees.replace(tree, snapshot) != null) {
            tellWatchdog();
        }
    }

    static synchronized void forget(ProcessTree tree) {
        if (trees.remove(tree) != null) {
            tellWatchdog();
        }
    }

    /** One that cannot be started, or that somebody has killed, costs no session. Another is started at the next change. */
    private static synchronized void tellWatchdog() {
        Watchdog current = watchdog;
        try {
            if (!trees.isEmpty()) {
                current = current == null ? Watchdog.start() : current;
                current.watch(trees.values());
                watchdog = current;
                return;
            }
        } catch (IOException gone) {
            // It is stopped below.
        }
        watchdog = null;
        if (current != null) {
            current.stop();
        }
    }

    private static synchronized List<ProcessTree> beginExit() {
        exiting = true;
        return new ArrayList<>(trees.keySet());
    }

    private static void stopAll() {
        List<ProcessTree> left = beginExit();
        // Side by side, so that all share one grace period. The second call waits for the first.
        for (ProcessTree tree : left) {
            Threads.daemon("reins-stop", tree::stop);
        }
        for (ProcessTree tree : left) {
            tree.stop();
        }
    }
}
