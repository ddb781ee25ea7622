package dev.reins.client;

import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import java.util.List;
import java.util.Optional;

/**
 * The prompts that wait for their turn in one session, in order.
 *
 * <p>When a turn is cancelled or stops for any reason but its normal end, the prompts that wait at that moment are held
 * until {@link #resume}. A prompt that is given afterwards goes out as usual.
 */
public final class PromptQueue {
    private final ClientCore core;
    private final WaitingPrompts prompts;

    PromptQueue(ClientCore core, WaitingPrompts prompts) {
        this.core = core;
        this.prompts = prompts;
    }

    /** The prompts that have not gone out, or must be looked at, next first. */
    public List<Submission> waiting() {
        return core.locked(prompts::submissions);
    }

    /** Whether {@link #pause} is in force or any prompt is held. */
    public boolean isPaused() {
        return core.locked(prompts::isPaused);
    }

    /** Sends nothing more, new prompts included, until {@link #unpause} or {@link #resume}. For use while a person edits the queue. */
    public void pause() {
        core.runLocked(prompts::pause);
    }

    /** Ends a {@link #pause}, and leaves the held prompts held. */
    public void unpause() {
        core.runLocked(prompts::unpause);
    }

    /** Adds a prompt that is held until {@link #resume}, such as one that was waiting when the application last ended. */
    public Turn hold(Prompt prompt) {
        return core.locked(() -> prompts.addHeld(prompt, Submission.State.HELD));
    }

    /** Adds a prompt that {@link #resume} passes over until it is {@linkplain #edit edited}, as one that lacks a part. */
    public Turn holdUntilEdited(Prompt prompt) {
        return core.locked(() -> prompts.addHeld(prompt, Submission.State.UNCONFIRMED));
    }

    /** Lets the held prompts go. An {@linkplain Submission.State#UNCONFIRMED unconfirmed} steer stays where it is. */
    public void resume() {
        core.runLocked(prompts::resume);
    }

    /** The turn of a waiting prompt. One that failed and was kept, as for want of a sign-in, has a new turn under its id. */
    public Optional<Turn> turn(long id) {
        return core.locked(() -> prompts.find(id));
    }

    /** Lets one held prompt go, and leaves the others and a {@link #pause} as they are. */
    public void release(long id) {
        core.runLocked(() -> prompts.release(turn -> turn.id == id));
    }

    /** Holds the prompts that wait now, including one that is with the hooks. {@link Turn#await} reports the reason. */
    public void holdAll(String reason) {
        core.runLocked(() -> prompts.hold(new AcpException(reason)));
    }

    /**
     * Replaces a waiting prompt in its place. An unconfirmed steer becomes a held prompt.
     *
     * @return false if it no longer waits
     */
    public boolean edit(long id, Prompt prompt) {
        return core.locked(() -> prompts.edit(id, prompt));
    }

    /**
     * Moves a waiting prompt to a position, where 0 is next.
     *
     * @return false if it no longer waits
     */
    public boolean move(long id, int position) {
        return core.locked(() -> prompts.move(id, position));
    }

    /**
     * Withdraws a waiting prompt, whose turn then fails.
     *
     * @return false if it no longer waits
     */
    public boolean remove(long id) {
        return core.locked(() -> prompts.remove(id));
    }

    /** Withdraws every waiting prompt. */
    public void clear() {
        core.runLocked(() -> prompts.dropAll(WaitingPrompts.withdrawn()));
    }
}
