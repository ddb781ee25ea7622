package dev.reins.sessions.host;

import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.store.input.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The prompts of a {@link Hosted} session, which can be given before it is open. Any thread may use it. The session's lock
 * guards it, so that no prompt overtakes one that waited for the opening.
 */
public final class Prompts {
    private static final int MAX_REMOVED = 8;

    private record Removed(Submission submission, int position) {}

    private final Hosted hosted;

    /** The latest prompts that were removed, by the ids that they had. */
    private final SequencedMap<Long, Removed> removed = new LinkedHashMap<>();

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

    /** Withdraws a waiting prompt, and keeps it for {@link #restore}. False if it no longer waits. */
    public boolean remove(long id) {
        synchronized (hosted) {
            List<Submission> waiting = waiting();
            int position = waiting.stream().map(Submission::id).toList().indexOf(id);
            if (position < 0 || !replace(id, null)) {
                return false;
            }
            removed.put(id, new Removed(waiting.get(position), position));
            if (removed.size() > MAX_REMOVED) {
                removed.pollFirstEntry();
            }
            return true;
        }
    }

    /**
     * Puts a removed prompt back in its place. It is held unless it was queued and a turn still runs, so that putting it
     * back starts nothing.
     */
    public void restore(long id) {
        synchronized (hosted) {
            Removed gone = removed.remove(id);
            if (gone == null) {
                throw new UsageException("That prompt can no longer be put back.");
            }
            Prompt prompt = gone.submission().prompt();
            if (hosted.opened() == null) {
                early.add(
                        Math.min(gone.position(), early.size()),
                        new Submission(--earlyIds, prompt, Submission.State.QUEUED));
                hosted.changed();
                return;
            }
            boolean queued = gone.submission().state() == Submission.State.QUEUED
                    && (hosted.activity() == Activity.RUNNING || hosted.activity() == Activity.NEEDS_USER);
            Turn turn = queued ? session().prompt(prompt) : session().queue().hold(prompt);
            watch(turn);
            session().queue().move(turn.submission().id(), gone.position());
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
