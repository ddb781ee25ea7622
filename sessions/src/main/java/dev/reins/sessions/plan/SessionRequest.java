package dev.reins.sessions.plan;

import dev.reins.client.transport.Transport;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.store.remote.RemoteUrl;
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
public record SessionRequest(
        @Nullable AgentRef agent,
        SessionRef session,
        CopyMode copy,
        @Nullable Integer protocol,
        @Nullable String template,
        @Nullable Path cwd,
        List<Path> directories,
        Map<String, String> options,
        @Nullable String approve,
        boolean save,
        RemoteOptions reach) {

    /** As the {@code template}, turns down the default one. */
    public static final String NO_TEMPLATE = "";

    /** A wish that says nothing of rooms or of a remote workspace. */
    public SessionRequest(
            @Nullable AgentRef agent,
            SessionRef session,
            CopyMode copy,
            @Nullable Integer protocol,
            @Nullable String template,
            @Nullable Path cwd,
            List<Path> directories,
            Map<String, String> options,
            @Nullable String approve,
            boolean save) {
        this(agent, session, copy, protocol, template, cwd, directories, options, approve, save, RemoteOptions.USUAL);
    }

    /** Which agent. */
    public sealed interface AgentRef {
        record Named(String name) implements AgentRef {}

        record ByCommand(List<String> argv) implements AgentRef {}

        /** One that the user gave on the command line. */
        record ByUrl(String url) implements AgentRef {
            @Override
            public String toString() {
                return RemoteUrl.shown(url);
            }
        }

        record Demo() implements AgentRef {}

        /** One that an earlier plan has settled. */
        record Resolved(AgentIdentity launch, Transport transport) implements AgentRef {}
    }

    /** Which session. */
    public sealed interface SessionRef {
        record Fresh() implements SessionRef {}

        record Latest() implements SessionRef {}

        /** A saved session, or else one in the agent's own list. */
        record ById(String id) implements SessionRef {}

        /** A session that the agent knows by this id, listed or not. */
        record OfAgent(String id) implements SessionRef {}
    }

    /** Whether to leave that session as it is, and go on in a copy. */
    public enum CopyMode {
        NO,
        /** By the agent if it can, and otherwise from a briefing. */
        FORK,
        CONTEXT_FORK
    }

    /** Options are left behind, since they mean nothing to another agent. */
    public SessionRequest withAgent(@Nullable AgentRef other) {
        return new SessionRequest(other, session, copy, null, template, cwd, directories, Map.of(), approve, save);
    }

    public SessionRequest withCopy(CopyMode how) {
        return new SessionRequest(
                agent, session, how, protocol, template, cwd, directories, options, approve, save, reach);
    }

    /** A wish to go on in a copy of a saved session, which keeps that session's last options. */
    public SessionRequest forCopy(String id, boolean briefed) {
        return new SessionRequest(
                agent,
                new SessionRef.ById(id),
                briefed ? CopyMode.CONTEXT_FORK : CopyMode.FORK,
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
    public SessionRequest withTemplate(Template chosen) {
        return new SessionRequest(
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
                chosen.agent() == null ? reach : RemoteOptions.USUAL);
    }

    /** A wish for a saved session, which brings its own agent, workspace and template. */
    public SessionRequest forSaved(String id, @Nullable AgentRef sameAgent) {
        return new SessionRequest(
                sameAgent,
                new SessionRef.ById(id),
                CopyMode.NO,
                null,
                null,
                null,
                List.of(),
                Map.of(),
                approve,
                save,
                sameAgent == null ? RemoteOptions.USUAL : reach);
    }

    public SessionRequest withCwd(Path workspace) {
        return new SessionRequest(
                agent, session, copy, protocol, template, workspace, directories, options, approve, save, reach);
    }

    /** The same from a face that has no person. */
    public SessionRequest unattended() {
        return new SessionRequest(
                agent, session, copy, protocol, template, cwd, directories, options, approve, save, reach.unattended());
    }

    public SessionRequest withSession(SessionRef which) {
        return new SessionRequest(
                agent, which, copy, protocol, template, cwd, directories, options, approve, save, reach);
    }
}
