package dev.reins.sessions.plan;

import static java.util.Objects.requireNonNullElse;

import dev.reins.sessions.Workbench;
import dev.reins.sessions.confinement.SandboxPlan;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.LiveRegistry;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Template;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a {@link SessionRequest} into a {@link SessionPlan}. A mistake is a {@link UsageException}. */
public record Planner(Workbench workbench) {
    /** Whether the request, with the settings, leaves open which agent to start. */
    public boolean lacksAgent(SessionRequest request) {
        return request.agent() == null
                && request.isFresh()
                && request.copy() == CopyMode.NO
                && defaultAgent(template(request, true)) == null;
    }

    /** The live session that a request would go on with in place; null if it is for any other. */
    public @Nullable LiveEntry liveSession(SessionRequest request) {
        if (request.isFresh() || request.copy() != CopyMode.NO) {
            return null;
        }
        LiveRegistry registry = new LiveRegistry(workbench.folders());
        AgentRef named = request.agent();
        LiveEntry direct =
                named == null && request.session() instanceof SessionRef.ById(String id) ? registry.named(id) : null;
        if (direct != null || registry.list().isEmpty()) {
            return direct;
        }
        ChosenAgent chosen = named == null ? null : ChosenAgent.of(named, request.reach(), workbench);
        SavedSession saved = new SessionFinder(workbench, Path.of("")).find(request, chosen);
        boolean sameAgent = saved != null && (chosen == null || chosen.matchWith(saved, workbench) == AgentMatch.SAME);
        return saved != null && sameAgent ? registry.find(saved.id()) : null;
    }

    public SessionPlan plan(SessionRequest request) {
        return new PlanBuilder(this, request).build(true);
    }

    /** For a call that opens no session, and so needs no reviewer, no MCP server and none of their secrets. */
    public SessionPlan planAgentCall(SessionRequest request) {
        return new PlanBuilder(this, request).build(false);
    }

    /** The sandbox that a new session would have in a project, for the set-up that comes before it. The request need name no agent. */
    public SandboxPlan sandboxOf(SessionRequest request, Path project) {
        Template template = template(request, true);
        Settings settings =
                template == null ? workbench.settings() : workbench.settings().under(template);
        String name = request.agent() instanceof AgentRef.Named named
                ? named.name()
                : request.agent() == null ? defaultAgent(template) : null;
        AgentSettings entry = name == null ? null : settings.agents().get(name);
        String approve = requireNonNullElse(request.approve(), requireNonNullElse(settings.approve(), "ask"));
        return new SandboxPlan(
                SandboxChoice.of(request, approve, settings, entry, template, false),
                AgentProcessSpec.rulesIn(
                        settings, entry, false, project, workbench.environment().userHome()),
                SessionRoots.present(SessionRoots.wanted(request, null, settings, project), _ -> {}));
    }

    /** The template that a request names, or for a {@code fresh} session the default one. */
    @Nullable
    Template template(SessionRequest request, boolean fresh) {
        String id = request.template() != null || !fresh
                ? request.template()
                : workbench.settings().defaultTemplate();
        if (id == null || id.equals(SessionRequest.NO_TEMPLATE)) {
            return null;
        }
        Template template = workbench.template(id);
        if (template == null) {
            Set<String> known = workbench.settings().templates().keySet();
            throw new UsageException("There is no template \"" + id + "\". " + Spelling.hint(id, known)
                    + (known.isEmpty()
                            ? "`reins config` shows how to write one."
                            : "The settings have: " + String.join(", ", known) + "."));
        }
        return template;
    }

    @Nullable
    String defaultAgent(@Nullable Template template) {
        return template != null && template.agent() != null
                ? template.agent()
                : workbench.settings().defaultAgent();
    }
}
