package dev.reins.sessions.worktrees;

import dev.reins.client.failure.AcpException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Chooses a worktree's ten ports. They lie below those that Linux and macOS give to outgoing connections. */
final class WorktreePorts {
    private static final int COUNT = 10;
    private static final int FIRST = 20_000;
    private static final int BLOCKS = 1200;

    private WorktreePorts() {}

    /** The first of ten that no worktree has and on which nothing listens. The start is random, for the sake of other users. */
    static int choose(Set<Integer> taken) {
        int start = ThreadLocalRandom.current().nextInt(BLOCKS);
        for (int i = 0; i < BLOCKS; i++) {
            int port = FIRST + (start + i) % BLOCKS * COUNT;
            if (!taken.contains(port) && IntStream.range(port, port + COUNT).noneMatch(WorktreePorts::isInUse)) {
                return port;
            }
        }
        throw new AcpException(
                "No ten ports are free for another worktree. Drop some of those that `reins worktree` lists.");
    }

    private static boolean isInUse(int port) {
        try (Socket probe = new Socket()) {
            probe.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return false;
        } catch (IOException e) {
            // Where no socket can be made at all, the ports are as free as any.
            return String.valueOf(e.getMessage()).contains("in use");
        }
    }
}
