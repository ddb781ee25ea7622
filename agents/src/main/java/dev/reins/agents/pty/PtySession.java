package dev.reins.agents.pty;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.process.Waits;
import dev.reins.client.system.Threads;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One session of a {@link PtyAgent}, with the thread that drives its program. Other threads leave a prompt, a cancel or a close,
 * and wake it.
 * A program whose end a turn has reported is started again by the next.
 */
final class PtySession {
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);

    private static final class PtyPrompt {
        final Json id;
        final Json prompt;
        volatile boolean cancelled;

        PtyPrompt(Json id, Json prompt) {
            this.id = id;
            this.prompt = prompt;
        }
    }

    private final PtyAgent agent;
    private final Path cwd;
    private final PtyRpcEndpoint rpc;
    private final PtySessionUpdates updates;
    private final AtomicReference<@Nullable PtyPrompt> pending = new AtomicReference<>();
    private final CountDownLatch done = new CountDownLatch(1);
    private volatile PtyProgram program;
    private volatile boolean closing;
    private boolean programEnded;
    private boolean restarted;

    /** Starts the program, or throws an {@link AcpException}. */
    PtySession(PtyAgent agent, String sessionId, boolean resumed, Path cwd) {
        this.agent = agent;
        this.restarted = resumed;
        this.cwd = cwd;
        this.rpc = agent.rpc;
        this.program = new PtyProgram(Pty.start(agent.command, cwd), agent.profile);
        this.updates = new PtySessionUpdates(rpc, sessionId, cwd, this::wake);
        Threads.daemon("reins-pty-session", this::runLoop);
    }

    void prompt(Json id, Json prompt) {
        if (pending.compareAndSet(null, new PtyPrompt(id, prompt))) {
            wake();
        } else {
            rpc.error(id, JsonRpc.INVALID_REQUEST, "The session is in a turn. Wait for its end, or cancel it.");
        }
    }

    void cancel() {
        PtyPrompt current = pending.get();
        if (current != null) {
            current.cancelled = true;
            wake();
        }
    }

    void noteActivity() {
        program.pty.noteActivity();
    }

    /** Begins to stop the program. A turn ends as cancelled. */
    void close() {
        closing = true;
        cancel();
        Pty pty = program.pty;
        Threads.daemon("reins-pty-stop", pty::stop);
        wake();
    }

    /** Returns when nothing of the session runs. */
    void awaitClosed() {
        Waits.upTo(CLOSE_TIMEOUT, done::await);
    }

    private void wake() {
        program.pty.wake();
    }

    private void runLoop() {
        try {
            for (PtyPrompt next = pending.get(); next != null || !closing; next = pending.get()) {
                if (next != null) {
                    runTurn(next);
                } else {
                    program.idle();
                }
            }
        } finally {
            program.pty.stop();
            done.countDown();
        }
    }

    private void runTurn(PtyPrompt next) {
        Runnable reply;
        try {
            String text = Keystrokes.text(next.prompt, cwd);
            if (programEnded && !closing) {
                program = new PtyProgram(Pty.start(agent.command, cwd), agent.profile);
                restarted = true;
            }
            if (restarted) {
                restarted = false;
                updates.restarted();
            }
            String reason = new PtyTurn(program, agent.name, updates, () -> next.cancelled || closing).run(text);
            // A command that prints nothing has not failed, as a model that says nothing may have.
            Json meta = Json.object("reins", Json.object("mayBeSilent", true));
            reply = () -> rpc.result(next.id, Json.object("stopReason", reason, "_meta", meta));
        } catch (AcpException e) {
            reply = () -> rpc.error(next.id, JsonRpc.INTERNAL_ERROR, String.valueOf(e.getMessage()));
        } catch (RuntimeException | StackOverflowError e) {
            // A pattern that repeats a group can run out of stack.
            program.pty.stop();
            reply = () -> rpc.error(
                    next.id, JsonRpc.INTERNAL_ERROR, "The output of `" + agent.name + "` could not be read: " + e);
        }
        programEnded = program.pty.isOver();
        pending.set(null);
        reply.run();
    }
}
