package dev.reins.cli.agents;

import dev.reins.agents.Agent;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.client.failure.AcpException;
import dev.reins.client.transport.AgentCommand;
import dev.reins.sessions.catalogue.AgentCatalogue;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.AgentSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** {@code reins agents}. */
public final class AgentsCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "agents", "[--json] | install ID | add ID", "List, install and add agents", """
                install ID  Download an agent now, and not at its first use
                add ID      Save the command of an agent on this machine in the settings
                """, Set.of(Flag.JSON));
    }

    @Override
    public List<String> actions() {
        return List.of("list", "install", "add");
    }

    @Override
    public int run(Invocation call) {
        List<String> words = call.arguments().words();
        String action = call.arguments().action(actions());
        if (call.arguments().agentCommand() != null) {
            throw new UsageException(
                    "`reins agents` takes no command after --. Put an agent of your own in the settings: see `reins config`.");
        } else if (action.equals("list") ? words.size() > 1 : words.size() != 2) {
            throw new UsageException("Write `reins agents " + (action.equals("list") ? "list" : action + " ID") + "`.");
        }
        AgentCatalogue catalogue = call.workbench().catalogue();
        switch (action) {
            case "install" -> install(call, catalogue, words.get(1));
            case "add" -> add(call, catalogue, catalogue.listed(words.get(1)));
            default -> list(call, catalogue.remotes(), catalogue.refresh());
        }
        return ExitCode.OK;
    }

    private static void list(Invocation call, List<AgentSettings> remotes, List<Agent> agents) {
        if (call.has(Flag.JSON)) {
            call.console().data(AgentTable.json(remotes, agents));
            return;
        }
        call.console().data(AgentTable.text(remotes, agents));
        if (call.console().sharesScreen()) {
            call.console().data("""

                    Start one with `reins run --agent ID PROMPT`.
                    For one that is unavailable, `reins agents install ID` says what to do.
                    """);
        }
    }

    private static void install(Invocation call, AgentCatalogue catalogue, String name) {
        Agent wanted = catalogue.latest(name);
        wanted.unavailable().ifPresent(reason -> {
            throw new AcpException("The agent " + wanted.id() + " is unavailable. " + reason);
        });
        AtomicBoolean downloaded = new AtomicBoolean();
        catalogue.onDownload(new DownloadBar(call.console()).andThen(_ -> downloaded.set(true)));
        catalogue.install(wanted);
        // The install may have learnt its version.
        Stream<Agent> listed = catalogue.agents().stream();
        Agent agent =
                listed.filter(each -> each.id().equals(wanted.id())).findFirst().orElse(wanted);
        String program = agent.command().argv().getFirst();
        String label = agent.id() + agent.version().map(" "::concat).orElse("");
        AgentCommand packaged = agent.packageCommand().orElse(null);
        if (packaged != null && packaged.argv().getFirst().equals(program)) {
            done(call, agent, label + " runs through " + program + ", which fetches it at its first start.");
        } else {
            done(call, agent, label + (downloaded.get() ? " is installed: " : " is installed already: ") + program);
        }
    }

    private static void add(Invocation call, AgentCatalogue catalogue, Agent agent) {
        Path file = call.environment().settingsFile();
        if (agent.source() == Agent.Source.CUSTOM) {
            done(call, agent, file + " has this agent already, as " + agent.id() + ".");
        } else {
            done(call, agent, "Added " + agent.id() + " to " + file + ": " + catalogue.add(agent));
        }
    }

    private static void done(Invocation call, Agent agent, String message) {
        call.console().success(message);
        if (call.has(Flag.JSON)) {
            call.console().data(AgentTable.json(agent));
        }
    }
}
