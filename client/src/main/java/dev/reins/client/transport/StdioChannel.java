package dev.reins.client.transport;

import dev.reins.client.process.CommandText;
import dev.reins.client.process.ProcessTree;
import dev.reins.client.process.Waits;
import dev.reins.client.system.Threads;
import java.io.IOException;
import java.time.Duration;

/**
 * The connection to a child process.
 *
 * <p>One thread reads stdout, one reads stderr and one waits for the exit. Every way of ending leads to {@link #end},
 * which runs once under the channel's lock: it stops the tree, lets both readers deliver what is left, and only then
 * reports. The readers never take that lock while they still have something to deliver.
 */
final class StdioChannel implements Transport.Channel {
    /** A dying process closes its pipes a moment before its status is known. */
    private static final Duration STATUS_DELAY = Duration.ofSeconds(1);

    private static final String STOPPED = "was stopped";

    private final ProcessTree tree;
    private final Process process;
    private final String command;
    private final Transport.Receiver receiver;
    private final LineReader stdout;
    private final LineReader stderr;
    private final LineWriter stdin;
    private volatile boolean closing;
    private boolean ended;

    private StdioChannel(ProcessTree tree, String command, Transport.Receiver receiver) {
        this.tree = tree;
        this.process = tree.leader();
        this.command = command;
        this.receiver = receiver;
        this.stdout = LineReader.frames(process.getInputStream(), receiver);
        this.stderr = LineReader.log(process.getErrorStream(), receiver);
        this.stdin = new LineWriter(process.getOutputStream(), () -> lost("closed its stdin, and was stopped"));
    }

    static StdioChannel open(ProcessTree tree, String command, Transport.Receiver receiver) {
        StdioChannel channel = new StdioChannel(tree, command, receiver);
        Threads.daemon("reins-agent-stdout", channel::readFrames);
        Threads.daemon("reins-agent-stderr", channel.stderr::runOnPipe);
        Threads.daemon("reins-agent-exit", channel::awaitExit);
        return channel;
    }

    @Override
    public void send(String frame) throws IOException {
        stdin.send(frame);
    }

    @Override
    public void working() {
        tree.noteActivity();
    }

    @Override
    public void close() {
        closing = true;
        tree.recordDescendants();
        stdin.close();
        stdout.readOn(process::waitFor);
        end(STOPPED);
    }

    @Override
    public void abort() {
        closing = true;
        tree.recordDescendants();
        end(STOPPED);
    }

    private void readFrames() {
        String how = "sent output that could not be taken in, and was stopped";
        try {
            stdout.runOnPipe();
            how = "closed its stdout, and was stopped";
        } finally {
            lost(how);
        }
    }

    private void lost(String how) {
        if (!Waits.upTo(STATUS_DELAY, process::waitFor) && !closing) {
            tree.recordDescendants();
            end(how);
        }
    }

    private void awaitExit() {
        // Not onExit(), whose callbacks wait for the JDK's own reading of the pipes.
        Waits.upTo(Threads.FOREVER, process::waitFor);
        stdout.expectEnd();
        stderr.expectEnd();
        end(STOPPED);
    }

    /** Takes what to say if the agent is still running. */
    private synchronized void end(String ifRunning) {
        if (ended) {
            return;
        }
        ended = true;
        String how = process.isAlive() ? ifRunning : "exited with " + CommandText.status(process.exitValue());
        stdin.close();
        tree.stop();
        Integer status = Waits.upTo(STATUS_DELAY, process::waitFor) ? Integer.valueOf(process.exitValue()) : null;
        stdout.finish();
        stderr.finish();
        receiver.closed("The agent `" + command + "` " + how + ".", status);
    }
}
