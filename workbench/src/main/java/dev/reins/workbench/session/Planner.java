package dev.reins.workbench.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Rule;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.McpServer;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.workbench.Workbench;
import dev.reins.workbench.history.Header;
import dev.reins.workbench.history.Launch;
import dev.reins.workbench.history.SavedSession;
import dev.reins.workbench.remote.Reach;
import dev.reins.workbench.settings.AgentSettings;
import dev.reins.workbench.settings.HelperSettings;
import dev.reins.workbench.settings.McpSettings;
import dev.reins.workbench.settings.ReviewerSettings;
import dev.reins.workbench.settings.Settings;
import dev.reins.workbench.settings.Switches;
import dev.reins.workbench.settings.Template;
import dev.reins.workbench.usage.Spelling;
import dev.reins.workbench.usage.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Settles a wish against the history, the template and the settings, in that order. A mistake is a {@link UsageException}. */
public final class Planner {
    private final Workbench workbench;

    public Planner(Workbench workbench) {
        this.workbench = workbench;
    }

    /** Whether the wish, with the settings, leaves open which agent to start. */
    public boolean lacksAgent(Wish wish) {
        Template template =
                wish.agent() == null && wish.session() instanceof Wish.Which.Fresh ? template(wish, true) : null;
        return wish.agent() == null
                && wish.session() instanceof Wish.Which.Fresh
                && wish.copy() == Wish.Copy.NO
                && (template == null || template.agent() == null)
                && workbench.settings().defaultAgent() == null;
    }

    public Plan plan(Wish wish) {
        return plan(wish, true);
    }

    /** For a call that opens no session, and so needs no reviewer, no MCP server and none of their secrets. */
    public Plan planErrand(Wish wish) {
        return plan(wish, false);
    }

    private Plan plan(Wish wish, boolean withServers) {
        Settings global = workbench.settings();
        List<String> shortfalls = new ArrayList<>();
        ChosenAgent chosen = wish.agent() == null ? null : ChosenAgent.of(wish.agent(), wish.reach(), workbench);
        SavedSession saved = savedSession(wish, chosen);
        // A session goes on in its room, and a copy of it does not.
        Reach reach = saved == null || wish.copy() != Wish.Copy.NO
                ? wish.reach()
                : wish.reach().orIn(saved.header().agent().room());
        if (wish.agent() != null
                && !Objects.equals(reach.seat().room(), wish.reach().seat().room())
                && requireNonNull(chosen)
                        .launch()
                        .isSameAgent(requireNonNull(saved).header().agent())) {
            chosen = ChosenAgent.of(wish.agent(), reach, workbench);
        }
        if (saved == null && wish.copy() != Wish.Copy.NO) {
            throw new UsageException("Only a saved session can be forked. Name one with --session or --continue.");
        }
        Header.TemplateUsed earlier =
                saved == null || wish.template() != null ? null : saved.header().template();
        Template template = earlier != null ? stillThere(earlier, shortfalls) : template(wish, saved == null);
        boolean lost = earlier != null && template == null;
        Settings settings = template == null ? global : global.under(template);
        if (chosen == null) {
            chosen = saved != null
                    ? ChosenAgent.of(saved, reach, workbench)
                    : ChosenAgent.named(defaultAgent(template), reach, workbench);
        }
        if (!(chosen.transport() instanceof RemoteAgent) && !wish.reach().seat().isEmpty()) {
            throw new UsageException(
                    "A room is on a hub. Name that with --url, or with --agent if it is in the settings.");
        }
        Plan.Kinship kinship = saved == null ? Plan.Kinship.OTHER : chosen.kinshipWith(saved, workbench);
        Path cwd = wish.cwd() != null
                ? wish.cwd()
                : Path.of(saved == null ? "" : saved.header().cwd()).toAbsolutePath();

        AgentSettings entry = chosen.settings(workbench);
        boolean local = ChosenAgent.worksHere(chosen.transport(), entry, reach);
        if (local) {
            requireFolders(wish);
        }
        // The general MCP servers have this machine's commands and its user's secrets.
        boolean takesServers = withServers && !lost && (local || (template != null && template.mcpServers() != null));
        int usualProtocol = saved != null && kinship == Plan.Kinship.SAME
                ? saved.header().protocol()
                : entry == null ? 1 : entry.protocol();
        List<McpServer> servers = new ArrayList<>();
        for (McpSettings server : takesServers ? settings.mcpServers() : List.<McpSettings>of()) {
            servers.add(server.resolve(workbench.secrets()));
        }
        String approve =
                wish.approve() != null ? wish.approve() : lost ? "ask" : requireNonNullElse(settings.approve(), "ask");
        Recipe recipe = new Recipe(
                chosen.launch(),
                entry,
                requireNonNullElse(wish.protocol(), usualProtocol),
                servers,
                local
                        ? directories(wanted(wish, saved, settings, cwd), shortfalls)
                        : List.copyOf(wanted(wish, saved, Settings.none(), cwd)),
                local ? settings.switches() : new Switches(false, false, false),
                !withServers && approve.equals("review") ? "ask" : approve,
                rules(settings, entry, lost),
                reviewer(settings, template, entry),
                lost || (chosen.isInRoom() && settings.helper().agent() == null)
                        ? HelperSettings.OFF
                        : settings.helper(),
                template == null
                        ? earlier
                        : new Header.TemplateUsed(template.id(), template.version(), template.fingerprint()));
        if (withServers && recipe.approve().equals("review")) {
            Companions.requireReviewer(recipe, workbench);
        }
        List<Path> kept = new ArrayList<>(recipe.directories());
        kept.retainAll(wanted(wish, saved, global, cwd));
        return new Plan(
                wish,
                recipe,
                chosen.transport(),
                cwd,
                kept,
                saved,
                kinship,
                options(wish, template, chosen, kinship),
                List.copyOf(shortfalls));
    }

    /** Throws a {@link UsageException} unless the folders that the wish names are on this machine. */
    public static void requireFolders(Wish wish) {
        wish.directories().forEach(folder -> requireFolder("The additional directory ", folder));
        if (wish.cwd() != null) {
            requireFolder("The workspace ", wish.cwd());
        }
    }

    private static void requireFolder(String role, Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new UsageException(role + folder + (Files.exists(folder) ? " is not a folder." : " does not exist."));
        }
    }

    /** A session whose template is lost keeps only the rules that restrict it. */
    static List<Rule> rules(Settings settings, @Nullable AgentSettings entry, boolean lost) {
        List<Rule> rules = new ArrayList<>();
        for (Rule rule : settings.permissions()
                .with(entry == null ? List.of() : entry.rules())
                .rules()) {
            if (!lost || rule.effect() != Rule.Effect.ALLOW) {
                rules.add(rule);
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

    private @Nullable SavedSession savedSession(Wish wish, @Nullable ChosenAgent chosen) {
        if (wish.session() instanceof Wish.Which.ById named) {
            return chosen == null
                    ? workbench.history().find(named.id())
                    : workbench.history().lookUp(named.id());
        }
        return wish.session() instanceof Wish.Which.Latest ? latest(wish, chosen) : null;
    }

    /** Prefers the current folder, and the very command that was given. */
    private SavedSession latest(Wish wish, @Nullable ChosenAgent chosen) {
        Path workspace = requireNonNullElse(wish.cwd(), Path.of(""));
        String room = wish.reach().seat().room();
        Predicate<SavedSession> here = SavedSession.in(workspace);
        List<SavedSession> usable = workbench.history().list().stream()
                .filter(session -> !session.empty() && !session.archived() && !lostItsWorktree(session))
                .filter(session ->
                        room == null || room.equals(session.header().agent().room()))
                .toList();
        List<SavedSession> near = usable.stream().filter(here).toList();
        List<SavedSession> sessions = near.isEmpty() && wish.cwd() == null ? usable : near;
        String where = near.isEmpty() && wish.cwd() == null ? "" : " in " + workspace.toAbsolutePath();
        if (sessions.isEmpty()) {
            throw new UsageException(
                    "There is no saved session" + where + " to continue. Leave out --continue to start one.");
        }
        Map<Launch, Plan.Kinship> known = new HashMap<>();
        for (Plan.Kinship wanted : List.of(Plan.Kinship.SAME, Plan.Kinship.UNKNOWN)) {
            for (SavedSession session : sessions) {
                if (chosen == null
                        || known.computeIfAbsent(session.header().agent(), _ -> chosen.kinshipWith(session, workbench))
                                == wanted) {
                    return session;
                }
            }
        }
        throw new UsageException(
                "There is no saved session" + where + " with that agent. To hand it the latest one, which was with "
                        + sessions.getFirst().agent() + ", use --session "
                        + sessions.getFirst().shortId() + ".");
    }

    /** As every session of a batch does. Any other workspace that is gone may only have moved. */
    private boolean lostItsWorktree(SavedSession session) {
        Path cwd = Path.of(session.header().cwd());
        return cwd.startsWith(workbench.surroundings().folders().worktrees()) && Files.notExists(cwd);
    }

    private @Nullable Template template(Wish wish, boolean fresh) {
        Map<String, Template> templates = workbench.settings().templates();
        String id = wish.template() != null || !fresh
                ? wish.template()
                : workbench.settings().defaultTemplate();
        if (Wish.NO_TEMPLATE.equals(id)) {
            return null;
        } else if (id != null && !templates.containsKey(id)) {
            throw new UsageException("There is no template \"" + id + "\". " + Spelling.hint(id, templates.keySet())
                    + (templates.isEmpty()
                            ? "`reins config` shows how to write one."
                            : "The settings have: " + String.join(", ", templates.keySet()) + "."));
        }
        return id == null ? null : templates.get(id);
    }

    /** A template may have been there to narrow a session, so without it the session gets the least. */
    private @Nullable Template stillThere(Header.TemplateUsed used, List<String> shortfalls) {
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

    private static Set<Path> wanted(Wish wish, @Nullable SavedSession saved, Settings settings, Path cwd) {
        Set<Path> directories = new LinkedHashSet<>();
        for (String kept : saved == null ? List.<String>of() : saved.header().additionalDirectories()) {
            directories.add(Path.of(kept));
        }
        for (Path configured : settings.additionalDirectories()) {
            directories.add(cwd.resolve(configured).normalize());
        }
        directories.addAll(wish.directories());
        return directories;
    }

    private List<Path> directories(Set<Path> wanted, List<String> shortfalls) {
        List<Path> present = new ArrayList<>();
        for (Path directory : wanted) {
            if (Files.isDirectory(directory)) {
                present.add(directory);
            } else {
                warn(shortfalls, "The additional directory " + directory + " is left out, because it is not a folder.");
            }
        }
        return present;
    }

    /** The model comes first, since it decides what the others offer. A template's values mean nothing to another agent. */
    private Map<String, String> options(
            Wish wish, @Nullable Template template, ChosenAgent chosen, Plan.Kinship kinship) {
        Map<String, String> values = new LinkedHashMap<>();
        AgentSettings entry = chosen.settings(workbench);
        if (kinship == Plan.Kinship.OTHER && entry != null && !chosen.isInRoom()) {
            values.putAll(entry.options());
        }
        if (template != null
                && (template.agent() == null
                        ? wish.session() instanceof Wish.Which.Fresh || kinship != Plan.Kinship.OTHER
                        : chosen.isCalled(template.agent(), workbench))) {
            values.putAll(template.options());
        }
        values.putAll(wish.options());
        Map<String, String> ordered = new LinkedHashMap<>();
        if (values.containsKey(ConfigOption.MODEL)) {
            ordered.put(ConfigOption.MODEL, "");
        }
        ordered.putAll(values);
        return ordered;
    }

    private void warn(List<String> shortfalls, String message) {
        shortfalls.add(message);
        workbench.surroundings().warnings().accept(message);
    }
}
