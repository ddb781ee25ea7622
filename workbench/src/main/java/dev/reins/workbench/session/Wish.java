package dev.reins.workbench.session;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked for. Whatever is null comes from the saved session, the template or the settings.
 *
 * @param options the agent's options to set, by id or category
 * @param approve the name of an approval mode
 */
public record Wish(
        @Nullable Who agent,
        Which session,
        Copy copy,
        @Nullable Integer protocol,
        @Nullable String template,
        @Nullable Path cwd,
        List<Path> directories,
        Map<String, String> options,
        @Nullable String approve,
        boolean save) {

    /** Which agent. */
    public sealed interface Who {
        record Named(String name) implements Who {}

        record Command(List<String> argv) implements Who {}

        record Demo() implements Who {}
    }

    /** Which session. */
    public sealed interface Which {
        record Fresh() implements Which {}

        record Latest() implements Which {}

        /** A saved session, or else one in the agent's own list. */
        record ById(String id) implements Which {}

        /** A session that the agent knows by this id, listed or not. */
        record OfAgent(String id) implements Which {}
    }

    /** Whether to leave that session as it is, and go on in a copy. */
    public enum Copy {
        NO,
        /** By the agent if it can, and otherwise from a briefing. */
        FORK,
        CONTEXT_FORK
    }

    public Wish withSession(Which which) {
        return new Wish(agent, which, copy, protocol, template, cwd, directories, options, approve, save);
    }
}
