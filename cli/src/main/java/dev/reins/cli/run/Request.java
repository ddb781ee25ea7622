package dev.reins.cli.run;

import static java.util.Objects.requireNonNullElse;

import dev.reins.cli.arguments.Arguments;
import dev.reins.cli.arguments.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.client.Policy;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import dev.reins.testkit.demo.DemoAgent;
import dev.reins.workbench.home.PrivateFiles;
import dev.reins.workbench.usage.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the command line asks of a run, checked before anything starts.
 *
 * @param options the agent's options to set, in order: the model first, since it decides what the others offer
 */
record Request(
        Agent agent,
        int protocol,
        SessionSetup setup,
        Map<String, String> options,
        Policy policy,
        Format format,
        @Nullable Duration timeout,
        @Nullable Duration idleTimeout,
        Prompt prompt) {

    /**
     * The agent to run.
     *
     * @param id its name in Reins; null for a bare command
     * @param command without its secrets; empty for the demo
     */
    record Agent(Transport transport, @Nullable String id, List<String> command) {}

    /** The prompt comes last, so that a mistake elsewhere is told before stdin is awaited. */
    static Request read(Invocation call) {
        Arguments arguments = call.arguments();
        return new Request(
                agent(call),
                Integer.parseInt(arguments.choice(Flag.PROTOCOL, List.of("1", "2"), "1")),
                setup(arguments),
                options(arguments),
                policy(arguments),
                arguments.choice(Flag.FORMAT, Format.TEXT),
                arguments.duration(Flag.TIMEOUT),
                arguments.duration(Flag.IDLE_TIMEOUT),
                Prompts.read(arguments, call.console().pipedInput()));
    }

    private static Agent agent(Invocation call) {
        List<String> argv = call.arguments().agentCommand();
        if (call.arguments().has(Flag.DEMO)) {
            if (argv != null) {
                throw new UsageException("Choose one agent: --demo, or the command after --.");
            }
            return new Agent(DemoAgent.inProcess(call.folders().demo()), "demo", List.of());
        }
        if (argv == null || argv.isEmpty() || argv.getFirst().isBlank()) {
            throw new UsageException(
                    "Name an agent: put its command after --, as in `reins run hello -- opencode acp`, or use --demo.");
        }
        return new Agent(AgentCommand.of(argv), null, call.console().masker().arguments(argv));
    }

    private static SessionSetup setup(Arguments arguments) {
        List<Path> further = new ArrayList<>();
        for (String folder : arguments.values(Flag.ADD_DIR)) {
            further.add(folder("The additional directory ", folder));
        }
        return SessionSetup.in(folder("The workspace ", requireNonNullElse(arguments.value(Flag.CWD), ".")))
                .withAdditionalDirectories(further);
    }

    /** Agents compare paths as text, so one with ".." in it is given to them as the place that it leads to. */
    private static Path folder(String role, String typed) {
        Path path = Path.of(typed).toAbsolutePath();
        if (!Files.isDirectory(path)) {
            throw new UsageException(role + typed + (Files.exists(path) ? " is not a folder." : " does not exist."));
        }
        try {
            return ("/" + typed + "/").contains("/../") ? path.toRealPath() : path;
        } catch (IOException e) {
            throw new UsageException(role + typed + " cannot be used: " + PrivateFiles.cause(e) + ".");
        }
    }

    private static Map<String, String> options(Arguments arguments) {
        Map<String, String> options = new LinkedHashMap<>();
        options.put(ConfigOption.MODEL, arguments.value(Flag.MODEL));
        options.put(ConfigOption.MODE, arguments.value(Flag.MODE));
        options.put(ConfigOption.EFFORT, arguments.value(Flag.EFFORT));
        for (String pair : arguments.values(Flag.SET)) {
            int equals = pair.indexOf('=');
            if (equals < 1) {
                throw new UsageException("--set takes ID=VALUE, not \"" + pair + "\".");
            }
            options.put(
                    pair.substring(0, equals).strip(),
                    pair.substring(equals + 1).strip());
        }
        options.values().removeAll(Collections.singleton(null));
        return options;
    }

    private static Policy policy(Arguments arguments) {
        return switch (arguments.choice(Flag.APPROVE, List.of("ask", "reads", "all", "none"), "ask")) {
            case "reads" -> Policy.reads();
            case "all" -> Policy.all();
            case "none" -> Policy.none();
            default -> Policy.ask();
        };
    }
}
