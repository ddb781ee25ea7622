package dev.reins.cli.agents;

import dev.reins.agents.Agent;
import dev.reins.cli.console.Harmless;
import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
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
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("ID", "NAME", "VERSION", "SOURCE", "STATUS"));
        for (Agent agent : agents) {
            rows.add(List.of(
                    Harmless.label(agent.id(), 64),
                    Harmless.label(agent.name(), 24),
                    agent.version().orElse("-"),
                    word(agent.source()),
                    Harmless.label(status(agent), 200)));
        }
        int[] widths = new int[4];
        for (List<String> row : rows) {
            Arrays.setAll(widths, column -> Math.max(widths[column], width(row.get(column))));
        }
        StringBuilder table = new StringBuilder();
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                table.append(row.get(column)).repeat(' ', widths[column] - width(row.get(column)) + 2);
            }
            table.append(row.getLast()).append('\n');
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

    /** In cells: Chinese, Japanese and Korean letters take two. */
    private static int width(String text) {
        return text.codePoints()
                .map(letter -> switch (Character.UnicodeScript.of(letter)) {
                    case HAN, HIRAGANA, KATAKANA, HANGUL -> 2;
                    default -> 1;
                })
                .sum();
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
