package dev.reins.client.model;

import dev.reins.client.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One item of a conversation. A later version of it has the same id and keeps its place. */
public sealed interface Entry {
    /** Opaque, unique within the session, and the same when the session is read from its journal. */
    String id();

    /**
     * What the user or the agent said, or the agent thought. Adjacent text is one piece of content.
     *
     * @param author for the prompt of another peer in a room, what to call that peer
     */
    record Message(
            String id,
            Role role,
            List<Content> content,
            @Nullable String author) implements Entry {
        /** A message that is no other peer's. */
        public Message(String id, Role role, List<Content> content) {
            this(id, role, content, null);
        }

        /** Whose words a message holds. */
        public enum Role {
            /** A prompt. */
            USER,
            /** The agent's answer. */
            AGENT,
            /** The agent's reasoning. */
            THOUGHT
        }

        /** The text, without other content. */
        public String text() {
            return Content.textOf(content);
        }
    }

    /**
     * A use of a tool.
     *
     * @param name the tool's name in the agent, if it says
     * @param input the agent's own form of the arguments, or absent
     * @param output the agent's own form of the result, or absent
     */
    record ToolCall(
            String id,
            String title,
            @Nullable String name,
            ToolKind kind,
            Status status,
            List<ToolContent> content,
            List<Location> locations,
            Json input,
            Json output,
            boolean cancellable)
            implements Entry {
        /** A file that the tool works on. Lines count from 1. */
        public record Location(String path, @Nullable Long line) {}
    }

    /**
     * A command and its output, whether Reins or the agent runs it.
     *
     * @param output the end of the output, with its control codes; about the last mebibyte
     * @param exit how it ended, or null while it runs
     */
    record Terminal(
            String id,
            @Nullable String command,
            @Nullable String cwd,
            String output,
            boolean truncated,
            @Nullable Exit exit,
            boolean cancellable)
            implements Entry {
        /** The exit code or the signal, as far as they are known. */
        public record Exit(@Nullable Long code, @Nullable String signal) {}
    }

    /** The agent's plan, as steps or as Markdown. */
    record Plan(
            String id,
            List<Step> steps,
            @Nullable String markdown,
            @Nullable String path) implements Entry {
        /** One step. The usual priorities are {@code high}, {@code medium} and {@code low}. */
        public record Step(String text, String priority, Status status) {}
    }

    /** A remark by the agent or by Reins. The usual severities are {@code info}, {@code warning} and {@code error}. */
    record Notice(
            String id,
            String severity,
            String title,
            @Nullable String description) implements Entry {}

    /** The point where the agent shortened its context. */
    record Compaction(
            String id,
            Status status,
            List<Content> summary,
            @Nullable String error) implements Entry {}

    /**
     * A session that the agent started for a part of the work.
     *
     * @param sessionId its key in {@link SessionState#subagents()}
     * @param outcome how its latest piece of work ended, if that is known
     */
    record Subagent(
            String id,
            String sessionId,
            @Nullable String title,
            @Nullable String description,
            Activity activity,
            @Nullable StopReason outcome,
            boolean cancellable)
            implements Entry {}

    /** A message between a session and a subagent. Sender and recipient are session ids. */
    record Relay(
            String id, @Nullable String sender, @Nullable String recipient, List<Content> content) implements Entry {}

    /** What the application wrote about a finished turn. Turns are numbered from 1, and later ones may stand before it. */
    record Summary(String id, int turn, String text) implements Entry {}

    /** An item in a form that this version does not know. */
    record Unknown(String id, Json json) implements Entry {}
}
