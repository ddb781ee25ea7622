package dev.reins.sessions.plan;

import dev.reins.client.transport.Transport;
import dev.reins.store.history.Launch;
import dev.reins.store.remote.Destination;
import dev.reins.store.remote.Reach;
import dev.reins.store.settings.Template;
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
        boolean save,
        Reach reach) {

    /** As the {@code template}, turns down the default one. */
    public static final String NO_TEMPLATE = "";

    /** A wish that says nothing of rooms or of a remote workspace. */
    public Wish(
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
        this(agent, session, copy, protocol, template, cwd, directories, options, approve, save, Reach.USUAL);
    }

    /** Which agent. */
    public sealed interface Who {
        record Named(String name) implements Who {}

        record Command(List<String> argv) implements Who {}

        /** One that the user gave on the command line. */
        record Url(String url) implements Who {
            @Override
            public String toString() {
                return Destination.shown(url);
            }
        }

        record Demo() implements Who {}

        /** One that an earlier plan has settled. */
        record Again(Launch launch, Transport transport) implements Who {}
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

    /** Options are left behind, since they mean nothing to another agent. */
    public Wish withAgent(@Nullable Who other) {
        return new Wish(other, session, copy, null, template, cwd, directories, Map.of(), approve, save);
    }

    public Wish withCopy(Copy how) {
        return new Wish(agent, session, how, protocol, template, cwd, directories, options, approve, save, reach);
    }

    /** A wish to go on in a copy of a saved session, which keeps that session's last options. */
    public Wish forCopy(String id, boolean briefed) {
        return new Wish(
                agent,
                new Which.ById(id),
                briefed ? Copy.CONTEXT_FORK : Copy.FORK,
                protocol,
                template,
                cwd,
                directories,
                Map.of(),
                approve,
                save,
                reach);
    }

    /** The template chooses the agent, if it names one. */
    public Wish withTemplate(Template chosen) {
        return new Wish(
                chosen.agent() == null ? agent : null,
                session,
                copy,
                null,
                chosen.id(),
                cwd,
                directories,
                Map.of(),
                approve,
                save,
                chosen.agent() == null ? reach : Reach.USUAL);
    }

    /** A wish for a saved session, which brings its own agent, workspace and template. */
    public Wish forSaved(String id, @Nullable Who sameAgent) {
        return new Wish(
                sameAgent,
                new Which.ById(id),
                Copy.NO,
                null,
                null,
                null,
                List.of(),
                Map.of(),
                approve,
                save,
                sameAgent == null ? Reach.USUAL : reach);
    }

    public Wish withCwd(Path workspace) {
        return new Wish(
                agent, session, copy, protocol, template, workspace, directories, options, approve, save, reach);
    }

    /** The same from a face that has no person. */
    public Wish unattended() {
        return new Wish(
                agent, session, copy, protocol, template, cwd, directories, options, approve, save, reach.unattended());
    }

    public Wish withSession(Which which) {
        return new Wish(agent, which, copy, protocol, template, cwd, directories, options, approve, save, reach);
    }
}
