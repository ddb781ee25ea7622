package dev.reins.workbench.roster;

import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.workbench.session.OpenSession;
import dev.reins.workbench.usage.UsageException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The prompts of a {@link Hosted} session, which can be given before it is open. Any thread may use it. The session's lock
 * guards it, so that no prompt overtakes one that waited for the opening.
 */
public final class Prompts {
    private final Hosted hosted;

    /** Those that were given before the session could take them, under negative ids. */
    private final List<Submission> early = new ArrayList<>();

    private long earlyIds;

    Prompts(Hosted hosted) {
        this.hosted = hosted;
    }

    /** The session's queue, and then the prompts that wait for it to open. */
    public List<Submission> waiting() {
        synchronized (hosted) {
            OpenSession open = hosted.opened();
            List<Submission> all = new ArrayList<>(
                    open == null ? List.of() : open.session().queue().waiting());
            Submission.State state =
                    hosted.phase() == Hosted.Phase.STARTING ? Submission.State.QUEUED : Submission.State.HELD;
            early.forEach(each -> all.add(new Submission(each.id(), each.prompt(), state)));
            return all;
        }
    }

    /** Sends a prompt. If the session is not open, that is seen to first. */
    public void send(Prompt prompt, boolean steer) {
        synchronized (hosted) {
            if (hosted.hasLeft()) {
                throw new UsageException("The session has just been closed. Send that again to resume it.");
            }
            hosted.signIns().allowKey();
            if (hosted.phase() == Hosted.Phase.OPEN) {
                Prompt briefed = hosted.open().briefed(prompt);
                watch(steer ? session().steer(briefed) : session().prompt(briefed));
            } else {
                hosted.start();
                early.add(new Submission(--earlyIds, prompt, Submission.State.QUEUED));
                hosted.changed();
            }
        }
    }

    /** Gives the early prompts to the session, which has just opened: to send, or else to hold. */
    void handOver(boolean send) {
        synchronized (hosted) {
            for (Submission each : early) {
                Prompt briefed = hosted.open().briefed(each.prompt());
                watch(send ? session().prompt(briefed) : session().queue().hold(briefed));
            }
            early.clear();
        }
    }

    /** Lets the held prompts go. If the session is not open, that is seen to first. */
    public void resume() {
        if (hosted.phase() == Hosted.Phase.OPEN) {
            session().queue().resume();
        } else {
            hosted.start();
        }
    }

    /** Replaces a waiting prompt, or with null withdraws it. False if it no longer waits. */
    public boolean replace(long id, @Nullable Prompt prompt) {
        synchronized (hosted) {
            if (id >= 0) {
                return prompt == null
                        ? session().queue().remove(id)
                        : session().queue().edit(id, prompt);
            }
            boolean waits = early.stream().anyMatch(each -> each.id() == id);
            if (prompt == null) {
                early.removeIf(each -> each.id() == id);
            } else {
                early.replaceAll(each -> each.id() == id ? new Submission(id, prompt, each.state()) : each);
            }
            hosted.changed();
            return waits;
        }
    }

    private Session session() {
        return hosted.open().session();
    }

    /** The conversation itself tells of a turn's other failures. */
    private void watch(Turn turn) {
        var _ = turn.future()
                .whenCompleteAsync(
                        (_, failure) -> {
                            if (failure instanceof AgentErrorException error && error.needsSignIn()) {
                                hosted.signIns().turnedAway(error);
                            } else if (failure instanceof NotSupportedException unfit) {
                                hosted.tell(Problem.of(unfit));
                            }
                        },
                        Thread::startVirtualThread);
    }
}
