package dev.reins.cli.agents;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.Agent;
import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.RemoteFlags;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.console.Console;
import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.catalogue.AgentCatalogue;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Template;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The agent that {@code reins login} or {@code reins logout} is about, without what an earlier sign-in left.
 *
 * @param agent null for the demo agent and for a remote one
 */
record LoginTarget(@Nullable Agent agent, @Nullable RemoteAgent remote, String label, int protocol) {

    static LoginTarget read(Invocation call, String command) {
        Arguments arguments = call.arguments();
        List<String> argv = arguments.agentCommand();
        List<String> words = arguments.words();
        if (words.size() + SessionFlags.agentsNamed(arguments) > 1) {
            throw new UsageException("Choose one agent: its id, --demo, --url, or the command after --.");
        }
        String named = words.isEmpty() ? arguments.value(Flag.AGENT) : words.getFirst();
        RemoteAgent typed = RemoteFlags.agent(call);
        if (typed != null) {
            return new LoginTarget(null, typed, typed.toString(), protocol(arguments, 1));
        }
        Workbench workbench = call.workbench();
        Settings settings = workbench.settings();
        AgentCatalogue catalogue = workbench.catalogue();
        String name = named == null && argv == null ? defaultAgent(settings) : named;
        if (arguments.has(Flag.DEMO)
                || ("demo".equals(name) && !settings.agents().containsKey(name))) {
            return new LoginTarget(null, null, "the demo agent", 1);
        } else if (argv != null && !argv.isEmpty() && !argv.getFirst().isBlank()) {
            call.console().masker().arguments(argv);
            return new LoginTarget(catalogue.listed(AgentCommand.of(argv)), null, "the agent", protocol(arguments, 1));
        } else if (name == null) {
            throw new UsageException("Name an agent, as in `reins " + command + " claude`. `reins agents` lists them.");
        }
        AgentSettings entry = settings.agents().get(name);
        if (entry != null && entry.remote() != null) {
            RemoteAgent remote = entry.remote().reach(RemoteOptions.DEFAULT, workbench.secrets(), call.environment());
            return new LoginTarget(null, remote, name, protocol(arguments, entry.protocol()));
        }
        catalogue.onDownload(new DownloadBar(call.console()));
        Agent agent = catalogue.configured(catalogue.listed(name));
        AgentSettings own = catalogue.settingsOf(agent);
        return new LoginTarget(agent, null, agent.id(), protocol(arguments, own == null ? 1 : own.protocol()));
    }

    /** The agent that {@code reins run} would start. */
    private static @Nullable String defaultAgent(Settings settings) {
        Template template =
                settings.defaultTemplate() == null ? null : settings.templates().get(settings.defaultTemplate());
        return template != null && template.agent() != null ? template.agent() : settings.defaultAgent();
    }

    private static int protocol(Arguments arguments, int usual) {
        return requireNonNullElse(SessionFlags.protocol(arguments), usual);
    }

    /** A client that says that it is waiting, since a first start through uvx can take minutes. */
    AcpClientBuilder client(Transport transport, Console console) {
        console.status("Starting " + label + "…");
        return AcpClient.builder().protocol(protocol).agent(transport);
    }
}
