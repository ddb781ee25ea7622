package dev.reins.client.process;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The trees that have not been stopped yet, and the shutdown hook that stops them. The class's lock guards it all. */
final class Survivors {
    private static final Set<ProcessTree> trees = new HashSet<>();
    private static boolean hooked;
    private static boolean exiting;

    private Survivors() {}

    /** Starts and enrols in one step, so that no process slips past a hook that is already running. */
    static synchronized ProcessTree start(ProcessBuilder builder, Launcher.Starter starter, String marker)
            throws IOException {
        if (!hooked) {
            hooked = true;
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(Survivors::stopAll, "reins-stop-survivors"));
            } catch (IllegalStateException tooLate) {
                exiting = true;
            }
        }
        if (exiting) {
            throw new IOException("the JVM is shutting down");
        }
        ProcessTable table = Platform.CURRENT == Platform.LINUX ? new ProcTable() : new PortableTable();
        ProcessTree tree = new ProcessTree(starter.start(builder), marker, table);
        trees.add(tree);
        return tree;
    }

    static synchronized void forget(ProcessTree tree) {
        trees.remove(tree);
    }

    private static synchronized List<ProcessTree> admitNoMore() {
        exiting = true;
        return new ArrayList<>(trees);
    }

    private static void stopAll() {
        List<ProcessTree> left = admitNoMore();
        // Side by side, so that all share one grace period. The second call waits for the first.
        for (ProcessTree tree : left) {
            Threads.daemon("reins-stop", tree::stop);
        }
        for (ProcessTree tree : left) {
            tree.stop();
        }
    }
}
