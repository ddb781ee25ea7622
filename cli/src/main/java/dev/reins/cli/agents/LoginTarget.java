package dev.reins.cli.agents;

import dev.reins.agents.Agent;
import dev.reins.cli.arguments.Arguments;
import dev.reins.cli.arguments.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.RemoteFlags;
import dev.reins.cli.console.Console;
import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.catalogue.AgentCatalogue;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The agent that {@code reins login} or {@code reins logout} is about, without what an earlier sign-in left.
 *
 * @param agent null for the demo agent and for a remote one
 */
record LoginTarget(@Nullable Agent agent, @Nullable RemoteAgent remote, String label, int protocol) {
    private LoginTarget(@Nullable Agent agent, String label, int protocol) {
        this(agent, null, label, protocol);
    }

    static final Set<Flag> FLAGS = Set.of(Flag.AGENT, Flag.DEMO, Flag.URL, Flag.PROTOCOL);

    static LoginTarget read(Invocation call, String command) {
        Arguments arguments = call.arguments();
        List<String> argv = arguments.agentCommand();
        List<String> names = new ArrayList<>(arguments.words());
        if (arguments.has(Flag.AGENT)) {
            names.add(arguments.values(Flag.AGENT).getLast());
        }
        if (names.size()
                        + (argv == null ? 0 : 1)
                        + (arguments.has(Flag.DEMO) ? 1 : 0)
                        + (arguments.has(Flag.URL) ? 1 : 0)
                > 1) {
            throw new UsageException("Choose one agent: its id, --demo, --url, or the command after --.");
        }
        RemoteAgent typed = RemoteFlags.agent(call);
        if (typed != null) {
            return new LoginTarget(null, typed, typed.toString(), protocol(arguments, 1));
        }
        Settings settings = call.workbench().settings();
        AgentCatalogue catalogue = call.workbench().catalogue();
        String name = !names.isEmpty() ? names.getFirst() : argv == null ? defaultAgent(settings) : null;
        if (arguments.has(Flag.DEMO)
                || ("demo".equals(name) && !settings.agents().containsKey(name))) {
            return new LoginTarget(null, "the demo agent", 1);
        } else if (argv != null && !argv.isEmpty() && !argv.getFirst().isBlank()) {
            call.console().masker().arguments(argv);
            return new LoginTarget(catalogue.listed(AgentCommand.of(argv)), "the agent", protocol(arguments, 1));
        } else if (name == null) {
            throw new UsageException("Name an agent, as in `reins " + command + " claude`. `reins agents` lists them.");
        }
        AgentSettings entry = settings.agents().get(name);
        if (entry != null && entry.remote() != null) {
            RemoteAgent remote = entry.remote()
                    .reach(
                            RemoteOptions.USUAL,
                            call.workbench().secrets(),
                            call.workbench().environment());
            return new LoginTarget(null, remote, name, protocol(arguments, entry.protocol()));
        }
        catalogue.onDownload(new DownloadBar(call.console()));
        Agent agent = catalogue.configured(catalogue.listed(name));
        AgentSettings own = catalogue.settingsOf(agent);
        return new LoginTarget(agent, agent.id(), protocol(arguments, own == null ? 1 : own.protocol()));
    }

    /** The agent that {@code reins run} would start. */
    private static @Nullable String defaultAgent(Settings settings) {
        Template template =
                settings.defaultTemplate() == null ? null : settings.templates().get(settings.defaultTemplate());
        return template != null && template.agent() != null ? template.agent() : settings.defaultAgent();
    }

    private static int protocol(Arguments arguments, int usual) {
        return Integer.parseInt(arguments.choice(Flag.PROTOCOL, List.of("1", "2"), String.valueOf(usual)));
    }

    /** A client that says that it is waiting, since a first start through uvx can take minutes. */
    AcpClientBuilder client(Transport transport, Console console) {
        if (console.canShowStatus()) {
            console.status("Starting " + label + "…");
        }
        return AcpClient.builder().protocol(protocol).agent(transport);
    }
}
