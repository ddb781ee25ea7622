package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.agents.Agent;
import dev.reins.sessions.catalogue.AgentCatalogue;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.AgentSettings;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The commands that choose an agent, sign in to it and start it again. */
public record AgentCommands(Chat chat) {
    public List<LocalCommand> all() {
        return List.of(
                command("agents", "[ID]", "Start a session with another agent", this::choose)
                        .onKey("ctrl+g")
                        .offering(this::agents),
                command("refresh", "Look for new agents and versions", this::refresh),
                command("auth", "[METHOD]", "Sign in to the agent", this::signIn)
                        .offering(() -> chat.signIns().methods(chat.tab())),
                command("logout", "Sign out of the agent", this::signOut),
                command("reconnect", "Start the agent again, and resume the session", this::reconnect),
                command("agent", "COMMAND", "Run the agent's own command of that name", this::runAgentCommand)
                        .offering(this::agentCommands));
    }

    private void reconnect() {
        chat.tabs().restart(chat.tab());
    }

    private void runAgentCommand(String text) {
        chat.draft().send(text.startsWith("/") ? text : "/" + text, false);
    }

    private List<MenuItem<String>> agentCommands() {
        return chat.tab().commands().stream()
                .map(command -> MenuItem.of(command.name(), command.description()))
                .toList();
    }

    List<MenuItem<String>> agents() {
        return items(chat.workbench().catalogue().agents());
    }

    /** Those that are installed come first, then the demo, and those that cannot start last. */
    private List<MenuItem<String>> items(List<Agent> agents) {
        List<MenuItem<String>> ready = new ArrayList<>();
        List<MenuItem<String>> downloadable = new ArrayList<>();
        List<MenuItem<String>> unavailable = new ArrayList<>();
        for (AgentSettings remote : chat.workbench().catalogue().remotes()) {
            ready.add(MenuItem.of(remote.name(), "at " + remote.remote()));
        }
        for (Agent agent : agents) {
            String name = (agent.name() + " " + agent.version().orElse("")).strip();
            if (agent.unavailable().isPresent()) {
                unavailable.add(MenuItem.of(agent.id(), name + " · unavailable"));
            } else if (agent.installed()) {
                ready.add(MenuItem.of(agent.id(), name + " · installed"));
            } else {
                downloadable.add(MenuItem.of(agent.id(), name + " · downloads on first use"));
            }
        }
        if (agents.stream().noneMatch(agent -> agent.id().equals("demo"))) {
            ready.add(MenuItem.of("demo", "Try Reins with no account"));
        }
        PlanOutline plan = chat.tab().plan();
        String current = plan == null ? null : plan.agent().id();
        Stream<MenuItem<String>> all =
                Stream.of(ready, downloadable, unavailable).flatMap(List::stream);
        return all.map(item -> item.currentIf(current)).toList();
    }

    private void choose(String id) {
        if (!id.isEmpty()) {
            chat.tabs().open(chat.tab().another().withAgent(new AgentRef.Named(id)));
            return;
        }
        AgentCatalogue catalogue = chat.workbench().catalogue();
        Picker<String> picker = new Picker<>("Choose an agent", agents(), this::choose);
        chat.open(picker);
        if (!chat.environment().offline() && !chat.isPlain()) {
            chat.job(catalogue::refresh, fresh -> picker.update(items(fresh)));
        }
    }

    private void refresh() {
        String source = chat.environment().offline() ? ", by the cache" : "";
        String known = " agents are known" + source + ". /agents lists them.";
        chat.job(chat.workbench().catalogue()::refresh, agents -> chat.success(agents.size() + known));
    }

    private void signIn(String method) {
        Tab tab = chat.tab();
        if (tab.agent() == null) {
            throw tab.notReady("No agent has answered yet. Try /reconnect or /agents.");
        } else if (chat.signIns().methods(tab).isEmpty()) {
            throw new UsageException(tab.agentName() + " offers no way to sign in. It may need none.");
        } else if (method.isEmpty()) {
            chat.open(chat.signIns().picker(tab));
        } else {
            chat.signIns().begin(tab, method);
        }
    }

    private void signOut() {

        chat.job(chat.tab().controller().signIn()::signOut, () -> chat.success("Signed out."));
    }
}
