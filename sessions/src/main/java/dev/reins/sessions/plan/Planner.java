package dev.reins.sessions.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Rule;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.McpServer;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.HelperSettings;
import dev.reins.store.settings.ReviewerSettings;
import dev.reins.store.settings.SavedRule;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Switches;
import dev.reins.store.settings.Template;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Settles a wish against the history, the template and the settings, in that order. A mistake is a {@link UsageException}. */
public final class Planner {
    private final Workbench workbench;

    public Planner(Workbench workbench) {
        this.workbench = workbench;
    }

    /** Whether the wish, with the settings, leaves open which agent to start. */
    public boolean lacksAgent(SessionRequest request) {
        Template template = request.agent() == null && request.session() instanceof SessionRequest.SessionRef.Fresh
                ? template(request, true)
                : null;
        return request.agent() == null
                && request.session() instanceof SessionRequest.SessionRef.Fresh
                && request.copy() == SessionRequest.CopyMode.NO
                && (template == null || template.agent() == null)
                && workbench.settings().defaultAgent() == null;
    }

    public SessionPlan plan(SessionRequest request) {
        return plan(request, true);
    }

    /** For a call that opens no session, and so needs no reviewer, no MCP server and none of their secrets. */
    public SessionPlan planAgentCall(SessionRequest request) {
        return plan(request, false);
    }

    private SessionPlan plan(SessionRequest request, boolean withServers) {
        Settings global = workbench.settings();
        List<String> shortfalls = new ArrayList<>();
        ChosenAgent chosen =
                request.agent() == null ? null : ChosenAgent.of(request.agent(), request.reach(), workbench);
        SavedSession saved = new SessionFinder(workbench, Path.of("")).find(request, chosen);
        // A session goes on in its room, and a copy of it does not.
        RemoteOptions reach = saved == null || request.copy() != SessionRequest.CopyMode.NO
                ? request.reach()
                : request.reach().orIn(saved.header().agent().room());
        if (request.agent() != null
                && !Objects.equals(reach.seat().room(), request.reach().seat().room())
                && requireNonNull(chosen)
                        .launch()
                        .isSameAgent(requireNonNull(saved).header().agent())) {
            chosen = ChosenAgent.of(request.agent(), reach, workbench);
        }
        if (saved == null && request.copy() != SessionRequest.CopyMode.NO) {
            throw new UsageException("Only a saved session can be forked. Name one with --session or --continue.");
        }
        JournalHeader.TemplateUsed earlier = saved == null || request.template() != null
                ? null
                : saved.header().template();
        Template template = earlier != null ? stillThere(earlier, shortfalls) : template(request, saved == null);
        boolean lost = earlier != null && template == null;
        Settings settings = template == null ? global : global.under(template);
        if (chosen == null) {
            chosen = saved != null
                    ? ChosenAgent.of(saved, reach, workbench)
                    : ChosenAgent.named(defaultAgent(template), reach, workbench);
        }
        if (!(chosen.transport() instanceof RemoteAgent)
                && !request.reach().seat().isEmpty()) {
            throw new UsageException(
                    "A room is on a hub. Name that with --url, or with --agent if it is in the settings.");
        }
        SessionPlan.AgentMatch kinship =
                saved == null ? SessionPlan.AgentMatch.OTHER : chosen.matchWith(saved, workbench);
        Path cwd = request.cwd() != null
                ? request.cwd()
                : Path.of(saved == null ? "" : saved.header().cwd()).toAbsolutePath();

        AgentSettings entry = chosen.settings(workbench);
        boolean local = ChosenAgent.worksHere(chosen.transport(), entry, reach);
        if (local) {
            SessionRoots.require(request);
        }
        // The general MCP servers have this machine's commands and its user's secrets.
        boolean takesServers = withServers && !lost && (local || (template != null && template.mcpServers() != null));
        int usualProtocol = saved != null && kinship == SessionPlan.AgentMatch.SAME
                ? saved.header().protocol()
                : entry == null ? 1 : entry.protocol();
        List<McpServer> servers = !takesServers || settings.mcpServers().isEmpty()
                ? List.of()
                : new UsableServers(workbench.secrets(), SessionSetup.in(cwd).cwd(), local ? chosen.transport() : null)
                        .among(settings.mcpServers(), why -> warn(shortfalls, why));
        String approve = request.approve() != null
                ? request.approve()
                : lost ? "ask" : requireNonNullElse(settings.approve(), "ask");
        AgentProcessSpec spec = new AgentProcessSpec(
                chosen.launch(),
                entry,
                requireNonNullElse(request.protocol(), usualProtocol),
                servers,
                local
                        ? SessionRoots.present(
                                SessionRoots.wanted(request, saved, settings, cwd), why -> warn(shortfalls, why))
                        : List.copyOf(SessionRoots.wanted(request, saved, Settings.none(), cwd)),
                local ? settings.switches() : new Switches(false, false, false),
                !withServers && approve.equals("review") ? "ask" : approve,
                rules(settings, entry, lost, cwd, workbench.environment().userHome()),
                reviewer(settings, template, entry),
                lost || (chosen.isInRoom() && settings.helper().agent() == null)
                        ? HelperSettings.OFF
                        : settings.helper(),
                template == null
                        ? earlier
                        : new JournalHeader.TemplateUsed(template.id(), template.version(), template.fingerprint()));
        if (withServers && spec.approve().equals("review")) {
            requireReviewer(spec, workbench);
        }
        List<Path> kept = new ArrayList<>(spec.directories());
        kept.retainAll(SessionRoots.wanted(request, saved, global, cwd));
        Map<String, String> defaults = kinship == SessionPlan.AgentMatch.OTHER && entry != null && !chosen.isInRoom()
                ? entry.options()
                : Map.of();
        boolean keepsOwn = kinship != SessionPlan.AgentMatch.OTHER && isUnchanged(template, earlier);
        Map<String, String> asked = askedOptions(request, keepsOwn ? null : template, chosen, kinship);
        Set<String> onlyDefaults = new HashSet<>(defaults.keySet());
        onlyDefaults.removeAll(asked.keySet());
        return new SessionPlan(
                request,
                spec,
                chosen.transport(),
                cwd,
                kept,
                saved,
                kinship,
                inOrder(defaults, asked),
                Set.copyOf(onlyDefaults),
                List.copyOf(shortfalls));
    }

    /** The rules that hold in a folder. A session whose template is lost keeps only those that restrict it. */
    static List<Rule> rules(Settings settings, @Nullable AgentSettings entry, boolean lost, Path cwd, Path userHome) {
        Set<Rule> rules = new LinkedHashSet<>();
        for (SavedRule saved : settings.permissions()
                .with(entry == null ? List.of() : entry.rules())
                .rules()) {
            if ((!lost || saved.rule().effect() != Rule.Effect.ALLOW) && saved.holdsIn(cwd, userHome)) {
                rules.add(saved.rule());
            }
        }
        return List.copyOf(rules);
    }

    /** A reviewer that the template names wins over that of the agent's entry, which wins over the general one. */
    private static ReviewerSettings reviewer(
            Settings settings, @Nullable Template template, @Nullable AgentSettings entry) {
        ReviewerSettings general = settings.permissions().reviewer();
        if (entry == null
                || entry.reviewer().equals(ReviewerSettings.USUAL)
                || (template != null && template.permissions() != null && general.hasTarget())) {
            return general;
        }
        return general.under(entry.reviewer());
    }

    private @Nullable Template template(SessionRequest request, boolean fresh) {
        Map<String, Template> templates = workbench.settings().templates();
        String id = request.template() != null || !fresh
                ? request.template()
                : workbench.settings().defaultTemplate();
        if (SessionRequest.NO_TEMPLATE.equals(id)) {
            return null;
        } else if (id != null && workbench.template(id) == null) {
            throw new UsageException("There is no template \"" + id + "\". " + Spelling.hint(id, templates.keySet())
                    + (templates.isEmpty()
                            ? "`reins config` shows how to write one."
                            : "The settings have: " + String.join(", ", templates.keySet()) + "."));
        }
        return id == null ? null : workbench.template(id);
    }

    /** A template may have been there to narrow a session, so without it the session gets the least. */
    private @Nullable Template stillThere(JournalHeader.TemplateUsed used, List<String> shortfalls) {
        Template template = workbench.settings().templates().get(used.id());
        String began = "The session used the template " + used.id() + " (version " + used.version() + "), which ";
        if (template == null) {
            warn(
                    shortfalls,
                    began
                            + "is missing from the settings. It goes on with no MCP servers and no approval mode from them."
                            + " Put the template back, or choose another with --template.");
        } else if (template.version() != used.version()
                || !template.fingerprint().equals(used.fingerprint())) {
            warn(
                    shortfalls,
                    began + "has changed since"
                            + (template.version() == used.version() ? "" : " and is now version " + template.version())
                            + ". It goes on with the template as it is now.");
        }
        return template;
    }

    private String defaultAgent(@Nullable Template template) {
        String name = template != null && template.agent() != null
                ? template.agent()
                : workbench.settings().defaultAgent();
        if (name == null) {
            throw new UsageException("Name an agent: --agent ID for one of `reins agents`, its command after -- as in"
                    + " `reins run hello -- opencode acp`, or --demo.");
        }
        return name;
    }

    /** A session that goes on under the template that it had keeps its own last options, which may be others by now. */
    private static boolean isUnchanged(@Nullable Template template, JournalHeader.@Nullable TemplateUsed earlier) {
        return template != null && earlier != null && template.fingerprint().equals(earlier.fingerprint());
    }

    /** The options of the template and the wish. A template's values mean nothing to another agent. */
    private Map<String, String> askedOptions(
            SessionRequest request, @Nullable Template template, ChosenAgent chosen, SessionPlan.AgentMatch kinship) {
        Map<String, String> values = new LinkedHashMap<>();
        if (template != null
                && (template.agent() == null
                        ? request.session() instanceof SessionRequest.SessionRef.Fresh
                                || kinship != SessionPlan.AgentMatch.OTHER
                        : chosen.isCalled(template.agent(), workbench))) {
            values.putAll(template.options());
        }
        values.putAll(request.options());
        return values;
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

    private void warn(List<String> shortfalls, String message) {
        shortfalls.add(message);
        workbench.warn(message);
    }

    /** Finds the mistakes that can be found without starting anything. */
    public static ReviewerSettings requireReviewer(AgentProcessSpec spec, Workbench workbench) {
        ReviewerSettings reviewer = spec.reviewer();
        try {
            if (reviewer.enabled() && reviewer.server() != null) {
                reviewer.server().resolve(workbench.secrets());
            } else if (reviewer.enabled() && reviewer.agent() != null) {
                ChosenAgent.named(reviewer.agent(), workbench);
            }
        } catch (UsageException e) {
            throw new UsageException("The reviewer in review_agent cannot be used. " + e.getMessage());
        }
        return reviewer;
    }
}
