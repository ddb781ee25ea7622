package dev.reins.server.calls;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.Agent;
import dev.reins.changes.Ledger;
import dev.reins.sessions.catalogue.AgentCatalogue;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.settings.Settings;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The calls that list what a new session can be started with: agents, templates and folders. */
record ChoiceCalls(CallContext context) {
    record RefreshArgs(boolean refresh) {}

    /** The {@code agent}, {@code template} and {@code cwd} are the defaults. */
    record StartChoices(
            List<AgentCard> agents,
            @Nullable String agent,
            List<TemplateCard> templates,
            @Nullable String template,
            String cwd) {}

    record AgentCard(String id, String name, Readiness state, String detail, boolean configured) {}

    enum Readiness {
        READY,
        DOWNLOAD,
        UNAVAILABLE
    }

    record TemplateCard(
            String id,
            String name,
            int version,
            @Nullable String description,
            @Nullable String agent) {}

    record FoldersArgs(String typed) {}

    record FolderMatches(List<String> folders, boolean repository) {}

    /** Stands for the agent whose command the hub was given. */
    static final String HUB_AGENT = "--";

    private static final int MAX_FOLDERS = 50;

    void addTo(CallTable calls) {
        calls.owner.add("starters", RefreshArgs.class, StartChoices.class, (_, args) -> starters(args.refresh()));
        calls.owner.add("folders", FoldersArgs.class, FolderMatches.class, (_, args) -> folders(args.typed()));
    }

    private StartChoices starters(boolean refresh) {
        Settings settings = context.workbench().settings();
        AgentCatalogue catalogue = context.workbench().catalogue();
        boolean fresh = refresh && !context.workbench().environment().offline();
        List<AgentCard> agents = new ArrayList<>();
        String usual = switch (context.defaults().agent()) {
            case AgentRef.Named(String name) ->
                name.equals("demo") ? name : catalogue.listed(name).id();
            case AgentRef.Demo _ -> "demo";
            case AgentRef.ByCommand(List<String> argv, Path _) -> {
                String line = String.join(" ", context.masker().arguments(argv));
                agents.add(ready(HUB_AGENT, "The hub's agent", line));
                yield HUB_AGENT;
            }
            case null -> settings.defaultAgent();
            default -> {
                agents.add(ready(HUB_AGENT, "The hub's agent", "Remote"));
                yield HUB_AGENT;
            }
        };
        (fresh ? catalogue.refresh() : catalogue.agents())
                .forEach(agent -> agents.add(card(agent, settings.agents().containsKey(agent.id()))));
        if (!settings.agents().containsKey("demo")) {
            agents.add(ready("demo", "Demo", "Try Reins with no account"));
        }
        List<TemplateCard> templates = settings.templates().values().stream()
                .map(it -> new TemplateCard(it.id(), it.name(), it.version(), it.description(), it.agent()))
                .toList();
        SessionRequest defaults = context.defaults();
        String template = defaults.template() != null ? defaults.template() : settings.defaultTemplate();
        String cwd = context.workbench().environment().fromHome(String.valueOf(defaults.cwd()));
        return new StartChoices(agents, usual, templates, template, cwd);
    }

    private static AgentCard card(Agent agent, boolean configured) {
        Readiness usable = agent.installed() ? Readiness.READY : Readiness.DOWNLOAD;
        Readiness state = agent.unavailable().isPresent() ? Readiness.UNAVAILABLE : usable;
        String download = agent.installed() ? "Installed" : "Downloads on first use";
        String found = agent.detected().isPresent() ? "Found on this machine" : download;
        String version = agent.version().map(number -> " · " + number).orElse("");
        return new AgentCard(
                agent.id(), agent.name(), state, agent.unavailable().orElse(found + version), configured);
    }

    private static AgentCard ready(String id, String name, String detail) {
        return new AgentCard(id, name, Readiness.READY, detail, false);
    }

    /** The folders whose names start as the last part of what was typed does, spelled as that is. */
    private FolderMatches folders(String typed) {
        int nameStart = typed.lastIndexOf('/') + 1;
        String parent = typed.substring(0, nameStart);
        String start = typed.substring(nameStart).toLowerCase(Locale.ROOT);
        Path folder = context.folder(parent.isEmpty() ? "." : parent);
        File[] found = folder == null
                ? null
                : folder.toFile().listFiles(file -> {
                    String name = file.getName().toLowerCase(Locale.ROOT);
                    return name.startsWith(start) && (!name.startsWith(".") || !start.isEmpty()) && file.isDirectory();
                });
        Path whole = context.folder(typed);
        List<String> folders = Arrays.stream(requireNonNullElse(found, new File[0]))
                .map(file -> parent + file.getName() + "/")
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .limit(MAX_FOLDERS)
                .toList();
        return new FolderMatches(folders, whole != null && Ledger.inRepository(whole));
    }
}
