package dev.reins.agents.pty;

import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.process.Threads;
import dev.reins.client.process.Waits;
import dev.reins.client.transport.AgentCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One session, and the thread that attends to its program. Other threads leave an order, a cancel or a close, and wake it.
 * A program whose end a turn has reported is started again by the next.
 */
final class Operator {
    private static final Duration LONGEST_CLOSE = Duration.ofSeconds(10);

    private static final class Order {
        final Json id;
        final Json prompt;
        volatile boolean cancelled;

        Order(Json id, Json prompt) {
            this.id = id;
            this.prompt = prompt;
        }
    }

    private final AgentCommand command;
    private final Profile profile;
    private final Path cwd;
    private final Wire wire;
    private final Report report;
    private final String name;
    private final AtomicReference<@Nullable Order> order = new AtomicReference<>();
    private final CountDownLatch done = new CountDownLatch(1);
    private volatile Program program;
    private volatile boolean closing;
    private boolean spent;
    private boolean afresh;

    /** Starts the program, or throws an {@link AcpException}. */
    Operator(
            String sessionId,
            boolean resumed,
            String name,
            AgentCommand command,
            Profile profile,
            Path cwd,
            Wire wire) {
        this.name = name;
        this.afresh = resumed;
        this.command = command;
        this.profile = profile;
        this.cwd = cwd;
        this.wire = wire;
        this.program = new Program(Pty.start(command, cwd), profile);
        this.report = new Report(wire, sessionId, cwd, this::wake);
        Threads.daemon("reins-pty-session", this::attend);
    }

    void prompt(Json id, Json prompt) {
        if (order.compareAndSet(null, new Order(id, prompt))) {
            wake();
        } else {
            wire.error(id, Wire.INVALID_REQUEST, "The session is in a turn. Wait for its end, or cancel it.");
        }
    }

    void cancel() {
        Order current = order.get();
        if (current != null) {
            current.cancelled = true;
            wake();
        }
    }

    void working() {
        program.pty.working();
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
        Waits.upTo(LONGEST_CLOSE, done::await);
    }

    private void wake() {
        program.pty.wake();
    }

    private void attend() {
        try {
            for (Order next = order.get(); next != null || !closing; next = order.get()) {
                if (next != null) {
                    serve(next);
                } else {
                    program.idle();
                }
            }
        } finally {
            program.pty.stop();
            done.countDown();
        }
    }

    private void serve(Order next) {
        Runnable reply;
        try {
            String text = Keys.text(next.prompt, cwd);
            if (spent && !closing) {
                program = new Program(Pty.start(command, cwd), profile);
                afresh = true;
            }
            if (afresh) {
                afresh = false;
                report.restarted();
            }
            String reason = new Turn(program, profile, name, report, () -> next.cancelled || closing).run(text);
            // A command that prints nothing has not failed, as a model that says nothing may have.
            Json meta = Json.object("reins", Json.object("mayBeSilent", true));
            reply = () -> wire.result(next.id, Json.object("stopReason", reason, "_meta", meta));
        } catch (AcpException e) {
            reply = () -> wire.error(next.id, Wire.FAILED, String.valueOf(e.getMessage()));
        } catch (RuntimeException | StackOverflowError e) {
            // A pattern that repeats a group can run out of stack.
            program.pty.stop();
            reply = () -> wire.error(next.id, Wire.FAILED, "The output of `" + name + "` could not be read: " + e);
        }
        spent = program.pty.isOver();
        order.set(null);
        reply.run();
    }
}
