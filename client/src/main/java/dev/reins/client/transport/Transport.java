package dev.reins.client.transport;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.McpServer;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A way to reach an agent. It moves frames of text and knows nothing of what they say. */
@FunctionalInterface
public interface Transport {
    /**
     * The largest frame that is read, in bytes: 128 MiB, or an eighth of a heap below 1 GiB, since a frame is in memory
     * several times over while it is taken in.
     */
    int MAX_FRAME_BYTES = (int) Math.min(128, Math.ceilDiv(Runtime.getRuntime().maxMemory(), 8 << 20)) << 20;

    /**
     * Makes a fresh connection. The client calls this again to restart the agent or to change the protocol version.
     *
     * @throws AcpException if the agent cannot be started or reached
     */
    Channel open(Receiver receiver);

    /**
     * The command to tell the agent for an MCP server. ACP asks for an absolute path, which can be given only to an agent on
     * this machine. Any other gets the command as it is, which is the default.
     *
     * @return empty if the agent is on this machine and the program is not
     */
    default Optional<String> findProgram(McpServer.Stdio server) {
        return Optional.of(server.command());
    }

    /**
     * This way to the agent, with the agent started inside a sandbox. {@code AcpClientBuilder.sandbox} calls it.
     *
     * @throws NotSupportedException by default, since only what starts the agent can confine it
     */
    default Transport confinedBy(Confinement sandbox) {
        throw new NotSupportedException("The agent " + this + " is not started by Reins, so no sandbox can hold it.");
    }

    /** The sending side of one connection. */
    interface Channel {
        /** Sends one frame, which holds no line break. One thread at a time calls this, and it may block. */
        void send(String frame) throws IOException;

        /**
         * Ends the connection and whatever it started, after a brief time in which the agent's last frames still
         * arrive. Returns once {@link Receiver#closed} has been called. Any thread but the receiver's may call this, any
         * number of times, also while {@link #send} is blocked.
         */
        void close();

        /** As {@link #close}, but gives the agent no time to finish: for one that has ignored a cancel. */
        default void abort() {
            close();
        }

        /** A hint that the agent is at work and may have started processes. Returns at once. */
        default void working() {}
    }

    /** The receiving side of one connection. Its methods return quickly and do not throw. */
    interface Receiver {
        /** One frame or line of noise, never empty. Frames come in order, from one thread at a time. */
        void frame(String text);

        /**
         * A frame past {@link #MAX_FRAME_BYTES}, in its place among the frames.
         *
         * @param outline the frame's top level as JSON, with long strings cut and nested values emptied; or any other
         *     text if that could not be made out
         */
        void oversized(String outline, long bytes);

        /** One line of the agent's log, without its line ending. */
        void stderr(String line);

        /**
         * The connection has ended. This is called once, and nothing is called after it.
         *
         * @param reason a sentence that says how
         * @param exitStatus the process's, if there was one
         */
        void closed(String reason, @Nullable Integer exitStatus);

        /** Called in place of {@link #closed} if the way to the agent broke, so that a fresh connection may well work. */
        default void lost(String reason) {
            closed(reason, null);
        }
    }
}
