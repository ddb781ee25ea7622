package dev.reins.cli.agents;

import dev.reins.agents.Agent;
import dev.reins.agents.SignIn;
import dev.reins.cli.command.Flag;
import dev.reins.cli.console.SafeText;
import dev.reins.cli.console.Table;
import dev.reins.client.json.Json;
import dev.reins.store.settings.AgentSettings;
import java.util.List;
import java.util.stream.Stream;

/** The list of agents, for people and for programs. */
final class AgentTable {
    private static final String REMOTE = "remote";

    private AgentTable() {}

    static Stream<Json> json(List<AgentSettings> remotes, List<Agent> agents) {
        return Stream.concat(
                remotes.stream().map(AgentTable::json), agents.stream().map(AgentTable::json));
    }

    private static Json json(AgentSettings remote) {
        return Json.object("id", remote.name(), "name", remote.name(), "version", "", "source", REMOTE)
                .with("description", "")
                .with("aliases", List.of())
                .with("installed", true)
                .with("available", true)
                .with("reason", Json.NULL)
                .with("needs", List.of())
                .with("sign_in", Flag.spelling(SignIn.Strategy.INTERACTIVE))
                .with("variables", List.of())
                .with("url", String.valueOf(remote.remote()));
    }

    static Json json(Agent agent) {
        return Json.object("id", agent.id(), "name", agent.name())
                .with("version", agent.version().orElse(""))
                .with("source", Flag.spelling(agent.source()))
                .with("description", agent.description())
                .with("aliases", agent.aliases())
                .with("installed", agent.installed())
                .with("available", agent.unavailable().isEmpty())
                .with("reason", Json.of(agent.unavailable().orElse(null)))
                .with("needs", agent.needs())
                .with("sign_in", Flag.spelling(agent.strategy()))
                .with("variables", agent.variables())
                .with("url", Json.NULL);
    }

    static String text(List<AgentSettings> remotes, List<Agent> agents) {
        Table table = new Table().row("ID", "NAME", "VERSION", "SOURCE", "STATUS");
        for (AgentSettings remote : remotes) {
            addRow(table, remote.name(), remote.name(), "-", REMOTE, "at " + remote.remote());
        }
        for (Agent agent : agents) {
            String version = agent.version().orElse("-");
            addRow(table, agent.id(), agent.name(), version, Flag.spelling(agent.source()), status(agent));
        }
        return SafeText.text(table.toString());
    }

    private static void addRow(Table table, String id, String name, String version, String source, String status) {
        table.row(SafeText.label(id, 64), SafeText.label(name, 24), version, source, SafeText.label(status, 200));
    }

    /** Only the cause fits in a row. {@code reins agents install} tells the remedy. */
    private static String status(Agent agent) {
        String reason = agent.unavailable().orElse(null);
        if (reason != null) {
            return "unavailable: " + Character.toLowerCase(reason.charAt(0))
                    + reason.substring(1).split("\\.( |$)", 2)[0];
        } else if (agent.source() == Agent.Source.REGISTRY && agent.detected().isPresent()) {
            return "installed; the registry's starts until you `reins agents add` yours";
        } else if (agent.installed() && !agent.needsInstall()) {
            return "installed";
        }
        return agent.needsInstall() || agent.needs().isEmpty()
                ? "downloads on first use"
                : "runs through " + String.join(", ", agent.needs());
    }
}
