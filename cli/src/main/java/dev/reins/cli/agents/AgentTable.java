package dev.reins.cli.agents;

import dev.reins.agents.Agent;
import dev.reins.cli.console.Harmless;
import dev.reins.cli.console.Table;
import dev.reins.client.json.Json;
import java.util.List;
import java.util.Locale;

/** The list of agents, for people and for programs. */
final class AgentTable {
    private AgentTable() {}

    static Json json(List<Agent> agents) {
        return Json.of(agents.stream().map(AgentTable::json).toList());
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
                .with("variables", agent.variables());
    }

    static String text(List<Agent> agents) {
        Table table = new Table().row("ID", "NAME", "VERSION", "SOURCE", "STATUS");
        for (Agent agent : agents) {
            table.row(
                    Harmless.label(agent.id(), 64),
                    Harmless.label(agent.name(), 24),
                    agent.version().orElse("-"),
                    word(agent.source()),
                    Harmless.label(status(agent), 200));
        }
        return Harmless.text(table.toString());
    }

    /** Only the cause fits in a row. {@code reins agents install} tells the remedy. */
    private static String status(Agent agent) {
        String reason = agent.unavailable().orElse(null);
        if (reason != null) {
            return "unavailable: " + Character.toLowerCase(reason.charAt(0))
                    + reason.substring(1).split("\\.( |$)", 2)[0];
        } else if (agent.source() == Agent.Source.REGISTRY && agent.detected().isPresent()) {
            return "installed; the registry's starts until you `reins agents add` yours";
        } else if (agent.installed()) {
            return "installed";
        }
        return agent.needs().isEmpty() ? "downloads on first use" : "runs through " + String.join(", ", agent.needs());
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
