package dev.reins.cli.command;

import dev.reins.cli.arguments.Arguments;
import dev.reins.cli.arguments.Flag;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.RemoteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the flags that choose an agent and a session, for every command that takes them. */
public final class SessionFlags {
    private SessionFlags() {}

    public static SessionRequest read(Arguments arguments) {
        List<Path> further = new ArrayList<>();
        for (String folder : arguments.values(Flag.ADD_DIR)) {
            further.add(folder("The additional directory ", folder));
        }
        String cwd = arguments.value(Flag.CWD);
        return new SessionRequest(
                agent(arguments),
                session(arguments),
                arguments.has(Flag.CONTEXT_FORK)
                        ? CopyMode.CONTEXT_FORK
                        : arguments.has(Flag.FORK) ? CopyMode.FORK : CopyMode.NO,
                arguments.has(Flag.PROTOCOL)
                        ? Integer.valueOf(arguments.choice(Flag.PROTOCOL, List.of("1", "2"), "1"))
                        : null,
                arguments.value(Flag.TEMPLATE),
                cwd == null ? null : folder("The workspace ", cwd),
                further,
                options(arguments),
                arguments.value(Flag.APPROVE) == null
                        ? null
                        : arguments.choice(Flag.APPROVE, AgentProcessSpec.APPROVAL_MODES, "ask"),
                !arguments.has(Flag.NO_SAVE),
                new RemoteOptions(RemoteFlags.seat(arguments), arguments.has(Flag.LOCAL_WORKSPACE), false));
    }

    private static @Nullable AgentRef agent(Arguments arguments) {
        List<String> argv = arguments.agentCommand();
        String name = arguments.value(Flag.AGENT);
        String url = arguments.value(Flag.URL);
        if ((argv != null ? 1 : 0) + (name != null ? 1 : 0) + (url != null ? 1 : 0) + (arguments.has(Flag.DEMO) ? 1 : 0)
                > 1) {
            throw new UsageException("Choose one agent: --agent, --demo, --url, or the command after --.");
        } else if (url != null) {
            return new AgentRef.ByUrl(url);
        } else if (argv != null && (argv.isEmpty() || argv.getFirst().isBlank())) {
            throw new UsageException(
                    "Name an agent: put its command after --, as in `reins run hello -- opencode acp`.");
        } else if (argv != null) {
            return new AgentRef.ByCommand(argv);
        }
        return name != null ? new AgentRef.Named(name) : arguments.has(Flag.DEMO) ? new AgentRef.Demo() : null;
    }

    private static SessionRef session(Arguments arguments) {
        String id = arguments.value(Flag.SESSION);
        if (id != null && arguments.has(Flag.CONTINUE)) {
            throw new UsageException("Choose one session: --session, or --continue for the latest.");
        }
        return id != null
                ? new SessionRef.ById(id)
                : arguments.has(Flag.CONTINUE) ? new SessionRef.Latest() : new SessionRef.Fresh();
    }

    /**
     * Agents compare paths as text, so one with ".." in it is given to them as the place that it leads to. Whether it has to
     * exist here depends on the agent, and is left to the planner.
     */
    private static Path folder(String role, String typed) {
        Path path = Path.of(typed).toAbsolutePath();
        if (!Files.isDirectory(path)) {
            return SessionSetup.in(path).cwd();
        }
        try {
            return ("/" + typed + "/").contains("/../")
                    ? path.toRealPath()
                    : SessionSetup.in(path).cwd();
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
}
