package dev.reins.server.calls;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.Agent;
import dev.reins.changes.Ledger;
import dev.reins.client.json.Json;
import dev.reins.server.view.Texts;
import dev.reins.sessions.catalogue.Agency;
import dev.reins.sessions.plan.Wish;
import dev.reins.store.settings.Settings;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What a new session can be started with: agents, templates and folders. All are the owner's. */
record ChoiceCalls(Office office) {
    /** Stands for the agent whose command the hub was given. */
    static final String HUBS_OWN = "--";

    private static final int MAX_FOLDERS = 50;

    void addTo(Calls calls) {
        calls.forOwner("starters", this::starters);
        calls.forOwner("folders", call -> folders(call.text("typed")));
    }

    private Json starters(Call call) {
        Settings settings = office.workbench().settings();
        Agency agency = office.workbench().agency();
        boolean fresh =
                call.flag("refresh") && !office.workbench().surroundings().offline();
        List<Json> agents = new ArrayList<>();
        String usual = switch (office.usual().agent()) {
            case Wish.Who.Named(String name) ->
                name.equals("demo") ? name : agency.listed(name).id();
            case Wish.Who.Demo _ -> "demo";
            case Wish.Who.Command(List<String> argv) -> {
                String line = String.join(
                        " ", office.workbench().surroundings().masker().arguments(argv));
                agents.add(agent(HUBS_OWN, "The hub's agent", "ready", line));
                yield HUBS_OWN;
            }
            case null -> settings.defaultAgent();
            default -> {
                agents.add(agent(HUBS_OWN, "The hub's agent", "ready", "Remote"));
                yield HUBS_OWN;
            }
        };
        (fresh ? agency.refresh() : agency.agents())
                .forEach(agent -> agents.add(
                        agent(agent).with("configured", settings.agents().containsKey(agent.id()))));
        if (!settings.agents().containsKey("demo")) {
            agents.add(agent("demo", "Demo", "ready", "Try Reins with no account"));
        }
        return Json.object(
                "agents",
                agents,
                "agent",
                usual,
                "templates",
                settings.templates().values().stream()
                        .map(template -> Json.object(
                                "id", template.id(),
                                "name", template.name(),
                                "version", template.version(),
                                "description", template.description(),
                                "agent", template.agent()))
                        .toList(),
                "template",
                office.usual().template() != null ? office.usual().template() : settings.defaultTemplate(),
                "cwd",
                Texts.place(String.valueOf(office.usual().cwd())));
    }

    private static Json agent(Agent agent) {
        String state = agent.unavailable().isPresent() ? "unavailable" : agent.installed() ? "ready" : "download";
        String found = agent.detected().isPresent()
                ? "Found on this machine"
                : agent.installed() ? "Installed" : "Downloads on first use";
        return agent(
                agent.id(),
                agent.name(),
                state,
                agent.unavailable()
                        .orElse(found
                                + agent.version()
                                        .map(version -> " · " + version)
                                        .orElse("")));
    }

    private static Json agent(String id, String name, String state, String detail) {
        return Json.object("id", id, "name", name, "state", state, "detail", detail);
    }

    /** The folders whose names start as the last part of what was typed does, spelled as that is. */
    private Json folders(String typed) {
        int nameStart = Math.max(typed.lastIndexOf('/'), typed.lastIndexOf(File.separatorChar)) + 1;
        String parent = typed.substring(0, nameStart);
        String start = typed.substring(nameStart).toLowerCase(Locale.ROOT);
        Path folder = office.folder(parent.isEmpty() ? "." : parent);
        File[] found = folder == null
                ? null
                : folder.toFile().listFiles(file -> {
                    String name = file.getName().toLowerCase(Locale.ROOT);
                    return name.startsWith(start) && (!name.startsWith(".") || !start.isEmpty()) && file.isDirectory();
                });
        Path whole = office.folder(typed);
        return Json.object(
                "folders",
                Arrays.stream(requireNonNullElse(found, new File[0]))
                        .map(file -> parent + file.getName() + File.separator)
                        .sorted(String.CASE_INSENSITIVE_ORDER)
                        .limit(MAX_FOLDERS)
                        .toList(),
                "repository",
                whole != null && Ledger.inRepository(whole));
    }
}
