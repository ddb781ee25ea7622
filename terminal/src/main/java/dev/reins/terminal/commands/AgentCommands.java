package dev.reins.terminal.commands;

import dev.reins.agents.Agent;
import dev.reins.sessions.catalogue.AgentCatalogue;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.AgentSettings;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import java.util.ArrayList;
import java.util.List;

/** Choosing an agent, signing in to it and starting it again. */
public final class AgentCommands {
    private final Chat chat;

    public AgentCommands(Chat chat) {
        this.chat = chat;
    }

    public List<LocalCommand> all() {
        return List.of(
                LocalCommand.of("agents", "[ID]", "Start a session with another agent", this::choose)
                        .onKey("ctrl+g")
                        .offering(
                                () -> agents(chat, chat.workbench().catalogue().agents())),
                LocalCommand.of("refresh", "Look for new agents and versions", this::refresh),
                LocalCommand.of("auth", "[METHOD]", "Sign in to the agent", this::signIn)
                        .offering(() -> chat.signIns().methods(chat.tab())),
                LocalCommand.of("logout", "Sign out of the agent", this::signOut),
                LocalCommand.of(
                        "reconnect",
                        "Start the agent again, and resume the session",
                        () -> chat.tabs().restart(chat.tab())),
                LocalCommand.of(
                                "agent",
                                "COMMAND",
                                "Run the agent's own command of that name",
                                text -> chat.draft().send(text.startsWith("/") ? text : "/" + text, false))
                        .offering(() -> chat.tab().commands().stream()
                                .map(command ->
                                        new MenuItem<>(command.name(), command.name(), command.description(), false))
                                .toList()));
    }

    /** Those that are installed come first, then the demo, and those that cannot start last. */
    static List<MenuItem<String>> agents(Chat chat, List<Agent> agents) {
        SessionPlan plan = chat.tab().plan();
        String current = plan == null ? null : plan.spec().agent().id();
        List<List<MenuItem<String>>> groups = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (AgentSettings remote : chat.workbench().catalogue().remotes()) {
            groups.getFirst()
                    .add(new MenuItem<>(
                            remote.name(),
                            remote.name(),
                            "at " + remote.remote(),
                            remote.name().equals(current)));
        }
        for (Agent agent : agents) {
            int group = agent.unavailable().isPresent() ? 2 : agent.installed() ? 0 : 1;
            String state = group == 2 ? "unavailable" : group == 0 ? "installed" : "downloads on first use";
            groups.get(group)
                    .add(new MenuItem<>(
                            agent.id(),
                            agent.id(),
                            (agent.name() + " " + agent.version().orElse("")).strip() + " · " + state,
                            agent.id().equals(current)));
        }
        if (agents.stream().noneMatch(agent -> agent.id().equals("demo"))) {
            groups.getFirst().add(new MenuItem<>("demo", "demo", "Try Reins with no account", "demo".equals(current)));
        }
        return groups.stream().flatMap(List::stream).toList();
    }

    private void choose(String id) {
        if (!id.isEmpty()) {
            chat.tabs().open(chat.tab().another().withAgent(new AgentRef.Named(id)));
            return;
        }
        AgentCatalogue catalogue = chat.workbench().catalogue();
        Picker<String> picker = new Picker<>("Choose an agent", agents(chat, catalogue.agents()), this::choose);
        chat.dialogs().open(picker);
        if (!chat.workbench().environment().offline() && !chat.isPlain()) {
            chat.loop().job(catalogue::refresh, fresh -> picker.update(agents(chat, fresh)));
        }
    }

    private void refresh() {
        chat.loop()
                .job(
                        chat.workbench().catalogue()::refresh,
                        agents -> chat.say(
                                Chat.NoteTone.GOOD,
                                agents.size() + " agents are known"
                                        + (chat.workbench().environment().offline() ? ", by the cache" : "")
                                        + ". /agents lists them."));
    }

    private void signIn(String method) {
        Tab tab = chat.tab();
        if (tab.agent() == null) {
            throw new UsageException(
                    tab.phase() == SessionStatus.Phase.STARTING
                            ? "The agent is still starting."
                            : "No agent has answered yet. Try /reconnect or /agents.");
        } else if (chat.signIns().methods(tab).isEmpty()) {
            throw new UsageException(tab.agentName() + " offers no way to sign in. It may need none.");
        } else if (method.isEmpty()) {
            chat.dialogs().open(chat.signIns().picker(tab));
        } else {
            tab.command(session -> session.signIn(method));
        }
    }

    private void signOut() {

        chat.loop().job(chat.tab().controller()::signOut, () -> chat.say(Chat.NoteTone.GOOD, "Signed out."));
    }
}
