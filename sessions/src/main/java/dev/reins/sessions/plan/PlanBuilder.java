package dev.reins.sessions.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.McpServer;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.worktrees.WorktreePlaces;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.JournalHeader.TemplateUsed;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.HelperSettings;
import dev.reins.store.settings.ReviewerSettings;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Switches;
import dev.reins.store.settings.Template;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Settles one request against the history, the template and the settings, in that order. */
final class PlanBuilder {
    private final Workbench workbench;
    private final SessionRequest request;
    private final List<String> shortfalls = new ArrayList<>();
    private final @Nullable SavedSession saved;
    private final @Nullable TemplateUsed earlierTemplate;
    private final @Nullable Template template;
    private final Settings settings;
    private final ChosenAgent agent;
    private final @Nullable AgentSettings entry;
    private final AgentMatch match;
    private final Path cwd;
    private final boolean local;

    PlanBuilder(Planner planner, SessionRequest request) {
        this.workbench = planner.workbench();
        this.request = request;
        Settings global = workbench.settings();
        AgentRef named = request.agent();
        ChosenAgent asked = named == null ? null : ChosenAgent.of(named, request.reach(), workbench);
        saved = new SessionFinder(workbench, Path.of("")).find(request, asked);
        if (saved == null && request.copy() != CopyMode.NO) {
            throw new UsageException("Only a saved session can be forked. Name one with --session or --continue.");
        }
        earlierTemplate = saved == null || request.template() != null
                ? null
                : saved.header().template();
        template = earlierTemplate != null ? stillThere(earlierTemplate) : planner.template(request, saved == null);
        settings = template == null ? global : global.under(template);
        agent = saved == null ? agentOfNew(asked, planner.defaultAgent(template)) : agentOfSaved(asked, saved);
        if (!(agent.transport() instanceof RemoteAgent)
                && !request.reach().seat().isEmpty()) {
            throw new UsageException(
                    "A room is on a hub. Name that with --url, or with --agent if it is in the settings.");
        }
        entry = agent.settings(workbench);
        match = saved == null ? AgentMatch.OTHER : agent.matchWith(saved, workbench);
        cwd = requireNonNullElse(
                request.cwd(),
                (saved == null ? Path.of("") : new WorktreePlaces(workbench.folders()).resumeFolder(saved))
                        .toAbsolutePath());
        local = ChosenAgent.worksHere(agent.transport(), entry, request.reach());
    }

    /** A template may have been there to narrow a session, so without it the session gets the least. */
    private @Nullable Template stillThere(TemplateUsed used) {
        Template now = workbench.settings().templates().get(used.id());
        String began = "The session used the template " + used.id() + " (version " + used.version() + "), which ";
        if (now == null) {
            warn(began + "is missing from the settings. It goes on with no MCP servers and no approval mode from them."
                    + " Put the template back, or choose another with --template.");
        } else if (now.version() != used.version() || !now.fingerprint().equals(used.fingerprint())) {
            String version = now.version() == used.version() ? "" : " and is now version " + now.version();
            warn(began + "has changed since" + version + ". It goes on with the template as it is now.");
        }
        return now;
    }

    private ChosenAgent agentOfNew(@Nullable ChosenAgent asked, @Nullable String usual) {
        if (asked != null) {
            return asked;
        } else if (usual == null) {
            throw new UsageException("Name an agent: --agent ID for one of `reins agents`, its command after -- as in"
                    + " `reins run hello -- opencode acp`, or --demo.");
        }
        return ChosenAgent.named(usual, request.reach(), workbench);
    }

    /** A session goes on in its room, and a copy of it does not. */
    private ChosenAgent agentOfSaved(@Nullable ChosenAgent asked, SavedSession session) {
        AgentIdentity earlier = session.header().agent();
        RemoteOptions reach =
                request.copy() == CopyMode.NO ? request.reach().withDefaultRoom(earlier.room()) : request.reach();
        if (asked == null) {
            return ChosenAgent.of(session, reach, workbench);
        }
        boolean rejoins =
                !Objects.equals(reach.seat().room(), request.reach().seat().room())
                        && asked.launch().isSameAgent(earlier);
        return rejoins ? ChosenAgent.of(requireNonNull(request.agent()), reach, workbench) : asked;
    }

    /** Without {@code forSession} there is no MCP server and no reviewer. */
    SessionPlan build(boolean forSession) {
        if (local) {
            SessionRoots.require(request);
        }
        AgentProcessSpec spec = spec(forSession);
        if (spec.approve().equals("review")) {
            spec.requireReviewer(workbench);
        }
        if (forSession && spec.sandboxPlan().isOn() && (!local || agent.transport() instanceof RemoteAgent)) {
            throw new UsageException("The agent " + agent.launch().label("")
                    + " runs on another machine, where no sandbox of this Reins can hold it. Confine it there, and use "
                    + (spec.approve().equals("auto") ? "another approval mode than auto" : "--no-sandbox") + " here.");
        }
        List<Path> kept = new ArrayList<>(spec.directories());
        kept.retainAll(SessionRoots.wanted(request, saved, workbench.settings(), cwd));
        Map<String, String> asked = new LinkedHashMap<>(templateOptions());
        asked.putAll(request.options());
        Map<String, String> defaults =
                match == AgentMatch.OTHER && entry != null && !agent.isInRoom() ? entry.options() : Map.of();
        Set<String> optional = new HashSet<>(defaults.keySet());
        optional.removeAll(asked.keySet());
        return new SessionPlan(
                request,
                spec,
                agent.transport(),
                cwd,
                kept,
                saved,
                match,
                inOrder(defaults, asked),
                optional,
                shortfalls);
    }

    private AgentProcessSpec spec(boolean forSession) {
        boolean lost = earlierTemplate != null && template == null;
        String approve =
                requireNonNullElse(request.approve(), lost ? "ask" : requireNonNullElse(settings.approve(), "ask"));
        boolean helped = !lost && (!agent.isInRoom() || settings.helper().agent() != null);
        Set<Path> directories = SessionRoots.wanted(request, saved, local ? settings : Settings.none(), cwd);
        return new AgentProcessSpec(
                agent.launch(),
                entry,
                protocol(),
                forSession && !lost ? servers() : List.of(),
                local ? SessionRoots.present(directories, this::warn) : List.copyOf(directories),
                local ? settings.switches() : new Switches(false, false, false),
                !forSession && approve.equals("review") ? "ask" : approve,
                AgentProcessSpec.rulesIn(
                        settings, entry, lost, cwd, workbench.environment().userHome()),
                SandboxChoice.of(
                        request,
                        approve,
                        settings,
                        entry,
                        template,
                        saved != null && saved.header().sandboxed()),
                reviewer(),
                helped ? settings.helper() : HelperSettings.OFF,
                template == null
                        ? earlierTemplate
                        : new TemplateUsed(template.id(), template.version(), template.fingerprint()),
                forSession && local ? new Worktrees(workbench).variablesIn(cwd) : Map.of());
    }

    private int protocol() {
        if (request.protocol() != null) {
            return request.protocol();
        } else if (saved != null && match == AgentMatch.SAME) {
            return saved.header().protocol();
        }
        return entry == null ? 1 : entry.protocol();
    }

    /** The general MCP servers have this machine's commands and its user's secrets, so a remote agent gets only a template's. */
    private List<McpServer> servers() {
        if (settings.mcpServers().isEmpty() || !(local || (template != null && template.mcpServers() != null))) {
            return List.of();
        }
        return new UsableServers(workbench.secrets(), SessionSetup.in(cwd).cwd(), local ? agent.transport() : null)
                .among(settings.mcpServers(), this::warn);
    }

    /** A reviewer that the template names wins over that of the agent's entry, which wins over the general one. */
    private ReviewerSettings reviewer() {
        ReviewerSettings general = settings.permissions().reviewer();
        boolean fromTemplate = template != null && template.permissions() != null && general.hasTarget();
        return entry == null || entry.reviewer().equals(ReviewerSettings.USUAL) || fromTemplate
                ? general
                : general.under(entry.reviewer());
    }

    /** They mean nothing to another agent, and a session under the template that it had keeps its own last options. */
    private Map<String, String> templateOptions() {
        boolean sameAgent = match != AgentMatch.OTHER;
        if (template == null
                || (sameAgent
                        && earlierTemplate != null
                        && template.fingerprint().equals(earlierTemplate.fingerprint()))) {
            return Map.of();
        }
        boolean fits =
                template.agent() == null ? request.isFresh() || sameAgent : agent.isCalled(template.agent(), workbench);
        return fits ? template.options() : Map.of();
    }

    /** The model comes first, since it decides what the others offer. */
    private static Map<String, String> inOrder(Map<String, String> defaults, Map<String, String> asked) {
        Map<String, String> ordered = new LinkedHashMap<>();
        if (defaults.containsKey(ConfigOption.MODEL) || asked.containsKey(ConfigOption.MODEL)) {
            ordered.put(ConfigOption.MODEL, "");
        }
        ordered.putAll(defaults);
        ordered.putAll(asked);
        return ordered;
    }

    private void warn(String shortfall) {
        shortfalls.add(shortfall);
        workbench.warn(shortfall);
    }
}
