package dev.reins.cli.live;

import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.OwnerRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;

/** {@code reins stop}. */
public final class StopCommand implements Subcommand {
    private static final Duration NOTABLE = Duration.ofSeconds(3);

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "stop",
                "ID... [FLAGS]",
                "Cancel a session's turn, and end its agent and its host",
                "The session stays in the history, with any queued prompts held. `reins send` resumes it.\n",
                Set.of(Flag.JSON));
    }

    @Override
    public int run(Invocation call) {
        List<SessionTarget> targets = SessionTarget.words(call, this, Integer.MAX_VALUE).stream()
                .map(typed -> SessionTarget.find(call, typed))
                .toList();
        List<Json> rows = new ArrayList<>();
        for (SessionTarget target : targets) {
            LiveEntry live = target.live();
            if (live != null) {
                stop(call, live);
            } else if (target.isAtWork(call)) {
                throw new AcpException(target.label()
                        + " is open in a Reins that does not list it, such as an earlier release. Stop it there.");
            } else {
                call.console().info(target.label() + " was not live.");
            }
            rows.add(target.toJson().with("stopped", live != null));
        }
        if (call.has(Flag.JSON)) {
            call.console().data(Json.of(rows));
        }
        return ExitCode.OK;
    }

    private static void stop(Invocation call, LiveEntry live) {
        CountDownLatch done = new CountDownLatch(1);
        Threads.daemon("reins-stop", () -> {
            if (!Threads.await(done, NOTABLE)) {
                call.console().waiting("Waiting for the process " + live.owner().pid() + " to end " + live.label());
            }
        });
        boolean answered = OwnerRequest.STOP.send(live);
        done.countDown();
        if (call.liveSessions().find(live.key()) == null) {
            call.console().success("Stopped " + live.label() + ".");
        } else if (answered && live.openedBy().equals(Words.of(Face.ROOM))) {
            call.console().success("Cancelled the turn of " + live.label() + ". Its room stays open for its peers.");
        } else {
            long pid = live.owner().pid();
            throw new AcpException("The process " + pid + ", which holds " + live.label()
                    + ", does not answer. `kill -9 " + pid + "` ends it with all its sessions, which can be resumed.");
        }
    }
}
