package dev.reins.sandbox.network;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** The way to the servers that listen inside a sandbox. */
public interface SandboxLoopback {
    /** A connection to the server on that port; null if there is none. */
    @Nullable
    SocketChannel connect(int port) throws IOException;
}
