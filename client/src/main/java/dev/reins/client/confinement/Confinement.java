package dev.reins.client.confinement;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.Map;

/**
 * A sandbox, as an agent's transport and its client use it. It serves one client, and stays its maker's to close. Any thread may
 * call it, and any call may block while the sandbox starts.
 */
public interface Confinement {
    /** Whether a variable of the user's environment stays out. One that a command is given in so many words is not asked about. */
    boolean withholds(String name, String value);

    /** The variables that it sets for every process, such as the address of its proxy. */
    Map<String, String> variables();

    /**
     * Changes a process that has not started so that it runs inside, in its folder and with its variables.
     *
     * @throws dev.reins.client.failure.AcpException with the cause and the remedy, if the sandbox cannot start
     */
    void confine(ProcessBuilder process);

    /** What a process inside can do with an absolute path that holds no links. */
    FileAccess access(Path path);

    /**
     * Opens a file for a process inside, which may be moving links meanwhile. So no link in the path is followed. To write, the
     * file and its folders are created if they are missing.
     */
    SeekableByteChannel open(Path file, FileAccess access) throws IOException;

    /** Lets the processes inside reach the host and port of a server, also one on this machine. */
    void allow(URI server);

    /** A folder that the processes inside can read, under the same name. It is deleted with the sandbox. */
    Path sharedFolder();

    /** Says who decides about hosts from now on. */
    void decideHostsWith(HostDecider decider);
}
