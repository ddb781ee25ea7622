package dev.reins.client;

import dev.reins.client.model.Decision;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the moments at which a session's agent can write, for an application that keeps track of files. The first three
 * methods are called in line, as a {@link Tap} is, so they must not block or call the client. The other two may block, and the
 * agent waits for them. What any of them throws is logged.
 */
public interface ToolObserver {
    /**
     * A tool call of the session or of a subagent is new, or has changed.
     *
     * @param paths the files that it names, wherever the agent put them, as the agent spelled them
     * @param commands the command lines that it names, likewise
     */
    default void toolChanged(Entry.ToolCall call, List<String> paths, List<String> commands) {}

    /** A question has begun to wait for a person. */
    default void asked(Question question) {}

    /** A question was resolved, whether or not a person saw it. */
    default void decided(Decision decision) {}

    /** The agent is about to hear that its request for permission is granted. */
    default void beforeGrant(Decision.Action action) {}

    /**
     * Reins is about to write a file for the agent or, with null, to start a command.
     *
     * @return what to call when the file is written or the command has exited, which must not block
     */
    default Runnable beforeServing(@Nullable Path file) {
        return () -> {};
    }
}
