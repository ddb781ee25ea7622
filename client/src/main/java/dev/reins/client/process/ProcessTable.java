package dev.reins.client.process;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The system's list of processes. A zombie counts as gone, since in a container nobody may ever reap it. */
interface ProcessTable {
    /**
     * One living process.
     *
     * @param group its session on Linux, and its process group on macOS
     * @param start when it started, in the table's own unit. With the pid it names one process for good.
     */
    record ProcessRow(long pid, long parent, long group, long start) {}

    /** Whether this system has Linux's {@code /proc}. */
    boolean LINUX = System.getProperty("os.name", "").startsWith("Linux");

    /** The process with this pid, or null. Its group may be left out. */
    @Nullable
    ProcessRow row(long pid);

    /** At least the leader and every process that has started since. */
    List<ProcessRow> since(long leader);

    /** Whether the process was started with this variable in its environment, where the system tells. */
    boolean hasVariable(ProcessRow row, String variable);
}
