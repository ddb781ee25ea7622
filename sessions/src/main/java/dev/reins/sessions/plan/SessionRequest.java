package dev.reins.sessions.plan;

import dev.reins.store.remote.RemoteOptions;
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
 * @param sandbox whether to confine the agent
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
        @Nullable Boolean sandbox,
        boolean save,
        RemoteOptions reach) {

    /** As the {@code template}, turns down the default one. */
    public static final String NO_TEMPLATE = "";

    /** A request for a new session, with the directories, the approval mode, the sandbox and the remote options of this one. */
    public SessionRequest forNew(
            @Nullable AgentRef who,
            @Nullable Integer version,
            @Nullable String templateId,
            Path workspace,
            Map<String, String> values) {
        SessionRef fresh = new SessionRef.Fresh();
        return new SessionRequest(
                who,
                fresh,
                CopyMode.NO,
                version,
                templateId,
                workspace,
                directories,
                values,
                approve,
                sandbox,
                save,
                reach);
    }

    /** Options and a room are left behind, since they mean nothing to another agent. */
    public SessionRequest withAgent(@Nullable AgentRef other) {
        return new SessionRequest(
                other,
                session,
                copy,
                null,
                template,
                cwd,
                directories,
                Map.of(),
                approve,
                sandbox,
                save,
                RemoteOptions.DEFAULT);
    }

    /** Whether it asks for a session with no past. */
    public boolean isFresh() {
        return session instanceof SessionRef.Fresh;
    }

    public SessionRequest withCopy(CopyMode how) {
        return new SessionRequest(
                agent, session, how, protocol, template, cwd, directories, options, approve, sandbox, save, reach);
    }

    /** A request to go on in a copy of a saved session, which keeps that session's last options. */
    public SessionRequest forCopy(String id, boolean briefed) {
        CopyMode how = briefed ? CopyMode.CONTEXT_FORK : CopyMode.FORK;
        SessionRef saved = new SessionRef.ById(id);
        return new SessionRequest(
                agent, saved, how, protocol, template, cwd, directories, Map.of(), approve, sandbox, save, reach);
    }

    /** The template chooses the agent, if it names one. */
    public SessionRequest withTemplate(Template chosen) {
        AgentRef who = chosen.agent() == null ? agent : null;
        RemoteOptions how = chosen.agent() == null ? reach : RemoteOptions.DEFAULT;
        return new SessionRequest(
                who, session, copy, null, chosen.id(), cwd, directories, Map.of(), approve, sandbox, save, how);
    }

    /** A request for a saved session, which brings its own agent, workspace and template. */
    public SessionRequest forSaved(String id, @Nullable AgentRef sameAgent) {
        SessionRef saved = new SessionRef.ById(id);
        RemoteOptions how = sameAgent == null ? RemoteOptions.DEFAULT : reach;
        return new SessionRequest(
                sameAgent, saved, CopyMode.NO, null, null, null, List.of(), Map.of(), approve, sandbox, save, how);
    }

    public SessionRequest withProtocol(int version) {
        return new SessionRequest(
                agent, session, copy, version, template, cwd, directories, options, approve, sandbox, save, reach);
    }

    public SessionRequest withDirectories(List<Path> all) {
        return new SessionRequest(
                agent, session, copy, protocol, template, cwd, all, options, approve, sandbox, save, reach);
    }

    public SessionRequest withCwd(Path workspace) {
        return new SessionRequest(
                agent,
                session,
                copy,
                protocol,
                template,
                workspace,
                directories,
                options,
                approve,
                sandbox,
                save,
                reach);
    }

    /** The same from a face that has no person. */
    public SessionRequest unattended() {
        return withReach(reach.asHeadless());
    }

    SessionRequest withReach(RemoteOptions how) {
        return new SessionRequest(
                agent, session, copy, protocol, template, cwd, directories, options, approve, sandbox, save, how);
    }

    public SessionRequest withApprove(@Nullable String mode) {
        return new SessionRequest(
                agent, session, copy, protocol, template, cwd, directories, options, mode, sandbox, save, reach);
    }

    public SessionRequest withSandbox(@Nullable Boolean on) {
        return new SessionRequest(
                agent, session, copy, protocol, template, cwd, directories, options, approve, on, save, reach);
    }

    public SessionRequest withSession(SessionRef which) {
        return new SessionRequest(
                agent, which, copy, protocol, template, cwd, directories, options, approve, sandbox, save, reach);
    }
}
