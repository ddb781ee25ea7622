package dev.reins.sandbox.network;

import dev.reins.client.system.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** Serves each connection to a listening socket on a thread of its own, until it is closed. */
public final class SocketServer implements Closeable {
    /** Further connections wait, so that an agent cannot use up the file descriptors of Reins. */
    private static final int MAX_CONNECTIONS = 512;

    /** Serves one connection, which is closed afterwards. */
    interface ConnectionHandler {
        void serve(SocketStreams client) throws IOException;
    }

    private final ServerSocketChannel listener;
    private final Set<SocketStreams> open = ConcurrentHashMap.newKeySet();
    private final Semaphore places = new Semaphore(MAX_CONNECTIONS);

    SocketServer(ServerSocketChannel listener, ConnectionHandler handler) {
        this.listener = listener;
        Threads.daemon("reins-sandbox-accept", () -> accept(handler));
    }

    /** Leads a port of this machine's loopback to the same one inside the sandbox. */
    public static SocketServer publish(int port, SandboxLoopback inside) throws IOException {
        ServerSocketChannel listener = ServerSocketChannel.open();
        try {
            listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        } catch (IOException e) {
            listener.close();
            throw e;
        }
        return new SocketServer(listener, client -> {
            try (SocketChannel server = inside.connect(port)) {
                if (server != null) {
                    client.join(SocketStreams.of(server));
                }
            }
        });
    }

    private void accept(ConnectionHandler handler) {
        while (listener.isOpen()) {
            places.acquireUninterruptibly();
            try {
                SocketStreams client = SocketStreams.of(listener.accept());
                open.add(client);
                Thread.startVirtualThread(() -> serve(client, handler));
            } catch (IOException closedOrOutOfDescriptors) {
                places.release();
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }
    }

    private void serve(SocketStreams client, ConnectionHandler handler) {
        try (client) {
            handler.serve(client);
        } catch (IOException broken) {
            // The client sees the connection end.
        } finally {
            open.remove(client);
            places.release();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        open.forEach(SocketStreams::close);
    }
}
