package dev.reins.sandbox.backend;

import dev.reins.sandbox.files.FileRules;
import dev.reins.sandbox.network.SandboxLoopback;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;

/** A running sandbox of the operating system's. Any thread may use it. */
public interface SandboxBackend extends SandboxLoopback, Closeable {
    /** The words to put before a command that is to run inside, in that folder. */
    List<String> prefix(Path directory);

    /** The socket at which the connections for the proxy arrive. Until this is called, they wait. */
    ServerSocketChannel openProxyListener() throws IOException;

    /** The port of the loopback inside that leads there. */
    int proxyPort();

    /** The temporary folder, as it is called inside. */
    Path temporaryFolder();

    /** Leads a port of the loopback inside to the same port of this machine. */
    void forward(int port) throws IOException;

    /** Puts stricter rules in force, and those again that a change outside has undone. */
    void enforce(FileRules files) throws IOException;

    /** Whether it can still start commands. */
    boolean isRunning();
}
