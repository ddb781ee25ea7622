package dev.reins.cli.agents;

import dev.reins.agents.Agent;
import dev.reins.agents.SignIn;
import dev.reins.cli.console.SafeText;
import dev.reins.cli.console.Table;
import dev.reins.client.json.Json;
import dev.reins.store.settings.AgentSettings;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The list of agents, for people and for programs. */
final class AgentTable {
    private static final String REMOTE = "remote";

    private AgentTable() {}

    static Json json(List<AgentSettings> remotes, List<Agent> agents) {
        return Json.of(Stream.concat(
                        remotes.stream().map(AgentTable::json), agents.stream().map(AgentTable::json))
                .toList());
    }

    private static Json json(AgentSettings remote) {
        return Json.object("id", remote.name(), "name", remote.name(), "version", "", "source", REMOTE)
                .with("description", "")
                .with("aliases", List.of())
                .with("installed", true)
                .with("available", true)
                .with("reason", Json.NULL)
                .with("needs", List.of())
                .with("sign_in", word(SignIn.Strategy.INTERACTIVE))
                .with("variables", List.of())
                .with("url", String.valueOf(remote.remote()));
    }

    static Json json(Agent agent) {
        return Json.object("id", agent.id(), "name", agent.name())
                .with("version", agent.version().orElse(""))
                .with("source", word(agent.source()))
                .with("description", agent.description())
                .with("aliases", agent.aliases())
                .with("installed", agent.installed())
                .with("available", agent.unavailable().isEmpty())
                .with("reason", Json.of(agent.unavailable().orElse(null)))
                .with("needs", agent.needs())
                .with("sign_in", word(agent.strategy()))
                .with("variables", agent.variables())
                .with("url", Json.NULL);
    }

    static String text(List<AgentSettings> remotes, List<Agent> agents) {
        Table table = new Table().row("ID", "NAME", "VERSION", "SOURCE", "STATUS");
        for (AgentSettings remote : remotes) {
            table.row(
                    SafeText.label(remote.name(), 64),
                    SafeText.label(remote.name(), 24),
                    "-",
                    REMOTE,
                    SafeText.label("at " + remote.remote(), 200));
        }
        for (Agent agent : agents) {
            table.row(
                    SafeText.label(agent.id(), 64),
                    SafeText.label(agent.name(), 24),
                    agent.version().orElse("-"),
                    word(agent.source()),
                    SafeText.label(status(agent), 200));
        }
        return SafeText.text(table.toString());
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

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
