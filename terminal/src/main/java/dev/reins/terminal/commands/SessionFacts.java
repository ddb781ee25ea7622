package dev.reins.terminal.commands;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.TokenUsage;
import dev.reins.client.model.TurnResult;
import dev.reins.present.wording.Escapes;
import dev.reins.sessions.inventory.Inventory;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.markdown.MarkdownStream;
import dev.reins.terminal.text.Columns;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the shown session's inventory, for {@code /info}. */
final class SessionFacts {
    private final Chat chat;
    private final Tab tab;
    private final Map<String, String> facts = new LinkedHashMap<>();

    SessionFacts(Chat chat) {
        this.chat = chat;
        this.tab = chat.tab();
    }

    void show() {
        if (tab.plan() == null) {
            print(List.of());
            return;
        }
        Supplier<Inventory> taking = tab.status() != null
                ? tab.controller()::inventory
                : () -> Inventory.take(
                        chat.plan(tab.another()), null, null, tab.sandbox(), List.of(), chat.workbench());
        chat.job(taking, inventory -> {
            add(inventory);
            print(inventory.degraded());
        });
    }

    private void add(Inventory inventory) {
        Inventory.AgentFacts agent = inventory.agent();
        if (agent != null) {
            facts.put("Agent", (agent.name() + " " + agent.version()).strip() + ", ACP v" + agent.protocol());
            facts.put("Capabilities", listed(agent.capabilities().stream()));
            facts.put("Sign-in", listed(agent.signIn().stream()));
        }
        facts.put("Reins serves", listed(inventory.providers().stream()));
        facts.put("Approval", inventory.approval());
        facts.put("Sandbox", inventory.sandbox());
        facts.put("Rules", counted(inventory.rules(), " "));
        facts.put("Reviewer", requireNonNullElse(inventory.reviewer(), "none"));
        facts.put("Helper", requireNonNullElse(inventory.helper(), "none"));
        Stream<String> servers = inventory.mcpServers().stream()
                .map(server -> server.name() + " (" + server.transport() + (server.leftOut() ? ", left out)" : ")"));
        facts.put("MCP servers", listed(servers));
        facts.put("Secrets", counted(inventory.secrets(), " for "));
        facts.put("Directories", listed(inventory.directories().stream().map(chat::displayPath)));
        facts.put("Template", requireNonNullElse(inventory.template(), "none"));
    }

    private void print(List<String> degraded) {
        facts.put("Workspace", chat.displayPath(tab.workspace()));
        if (tab.isOpen()) {
            String agentId = tab.session().status().agentSessionId();
            facts.put("Session", requireNonNullElse(tab.savedId(), "not saved") + "; the agent's id is " + agentId);
            TurnResult turn = tab.session().state().lastTurn();
            if (turn != null && turn.usage() != null) {
                facts.put("Last turn", tokens(turn.usage()));
            }
        }
        tab.options().forEach(option -> facts.putIfAbsent(option.name(), OptionCommands.valueOf(option)));
        facts.put("Settings", chat.displayPath(chat.environment().settingsFile()));
        int width = Math.min(MarkdownStream.MAX_PROSE_CELLS, chat.width());
        List<Line> lines = new ArrayList<>(List.of(Line.of("This session", Style.STRONG)));
        lines.addAll(Columns.of(facts, width, Style.MUTED));
        if (!degraded.isEmpty()) {
            lines.addAll(List.of(Line.EMPTY, Line.of("Degraded", Style.STRONG)));
        }
        for (String reason : degraded) {
            lines.addAll(Line.of(Escapes.oneLine(reason))
                    .wrap(width, Line.of("  ! ", Style.WARNING.withBold()), Line.EMPTY.pad(4)));
        }
        chat.print(tab, lines);
    }

    private static String tokens(TokenUsage usage) {
        return String.format(
                Locale.ROOT,
                "%,d tokens: %,d in, %,d out, %,d of reasoning, %,d read from a cache and %,d written to one",
                usage.total(),
                usage.input(),
                usage.output(),
                usage.thought(),
                usage.cachedRead(),
                usage.cachedWrite());
    }

    private static String counted(Map<String, Integer> counts, String between) {
        return listed(counts.entrySet().stream().map(each -> each.getValue() + between + each.getKey()));
    }

    private static String listed(Stream<String> words) {
        String text = words.collect(Collectors.joining(", "));
        return text.isEmpty() ? "none" : text;
    }
}
