package dev.reins.cli.command;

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
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the flags that choose an agent and a session, for every command that takes them. */
public final class SessionFlags {
    /** Those that choose an agent, here or elsewhere. */
    public static final Set<Flag> AGENT = Set.of(Flag.AGENT, Flag.DEMO, Flag.URL, Flag.PROTOCOL);

    /** Those that set up new sessions on this machine. */
    public static final Set<Flag> NEW_SESSION = Flag.union(
            EnumSet.range(Flag.ADD_DIR, Flag.SET),
            Set.of(
                    Flag.AGENT,
                    Flag.DEMO,
                    Flag.PROTOCOL,
                    Flag.TEMPLATE,
                    Flag.CWD,
                    Flag.SANDBOX,
                    Flag.NO_SANDBOX,
                    Flag.APPROVE));

    private SessionFlags() {}

    public static SessionRequest read(Arguments arguments) {
        return read(arguments, agent(arguments));
    }

    /** For a command whose words after {@code --} are no agent's. */
    public static SessionRequest readAroundCommand(Arguments arguments) {
        String name = arguments.value(Flag.AGENT);
        return read(arguments, name == null ? null : new AgentRef.Named(name));
    }

    private static SessionRequest read(Arguments arguments, @Nullable AgentRef agent) {
        List<Path> further = new ArrayList<>();
        for (String folder : arguments.values(Flag.ADD_DIR)) {
            further.add(folder("The additional directory ", folder));
        }
        CopyMode fork = arguments.has(Flag.FORK) ? CopyMode.FORK : CopyMode.NO;
        String cwd = arguments.value(Flag.CWD);
        return new SessionRequest(
                agent,
                session(arguments),
                arguments.has(Flag.CONTEXT_FORK) ? CopyMode.CONTEXT_FORK : fork,
                protocol(arguments),
                arguments.value(Flag.TEMPLATE),
                cwd == null ? null : folder("The workspace ", cwd),
                further,
                options(arguments),
                arguments.choice(Flag.APPROVE, AgentProcessSpec.APPROVAL_MODES),
                sandbox(arguments),
                !arguments.has(Flag.NO_SAVE),
                new RemoteOptions(RemoteFlags.seat(arguments), arguments.has(Flag.LOCAL_WORKSPACE), false));
    }

    private static @Nullable Boolean sandbox(Arguments arguments) {
        boolean on = arguments.has(Flag.SANDBOX);
        if (on && arguments.has(Flag.NO_SANDBOX)) {
            throw new UsageException("Choose one: --sandbox or --no-sandbox.");
        }
        return (on || arguments.has(Flag.NO_SANDBOX)) ? Boolean.valueOf(on) : null;
    }

    /** Null unless the command line names a version. */
    public static @Nullable Integer protocol(Arguments arguments) {
        String version = arguments.choice(Flag.PROTOCOL, List.of("1", "2"));
        return version == null ? null : Integer.valueOf(version);
    }

    /** In how many ways the command line names an agent. */
    public static int agentsNamed(Arguments arguments) {
        int count = arguments.agentCommand() == null ? 0 : 1;
        for (Flag flag : List.of(Flag.AGENT, Flag.DEMO, Flag.URL)) {
            count += arguments.has(flag) ? 1 : 0;
        }
        return count;
    }

    private static @Nullable AgentRef agent(Arguments arguments) {
        List<String> argv = arguments.agentCommand();
        String name = arguments.value(Flag.AGENT);
        String url = arguments.value(Flag.URL);
        if (agentsNamed(arguments) > 1) {
            throw new UsageException("Choose one agent: --agent, --demo, --url, or the command after --.");
        } else if (url != null) {
            return new AgentRef.ByUrl(url);
        } else if (argv != null && (argv.isEmpty() || argv.getFirst().isBlank())) {
            throw new UsageException(
                    "Name an agent: put its command after --, as in `reins run hello -- opencode acp`.");
        } else if (argv != null) {
            return new AgentRef.ByCommand(argv);
        } else if (name != null) {
            return new AgentRef.Named(name);
        }
        return arguments.has(Flag.DEMO) ? new AgentRef.Demo() : null;
    }

    private static SessionRef session(Arguments arguments) {
        String id = arguments.value(Flag.SESSION);
        if (id != null && arguments.has(Flag.CONTINUE)) {
            throw new UsageException("Choose one session: --session, or --continue for the latest.");
        } else if (id != null) {
            return new SessionRef.ById(id);
        }
        return arguments.has(Flag.CONTINUE) ? new SessionRef.Latest() : new SessionRef.Fresh();
    }

    /**
     * Agents compare paths as text, so one with ".." in it is given to them as the place that it leads to. Whether it has to
     * exist here depends on the agent, and is left to the planner.
     */
    private static Path folder(String role, String typed) {
        Path path = Path.of(typed).toAbsolutePath();
        boolean climbs = ("/" + typed + "/").contains("/../") && Files.isDirectory(path);
        try {
            return climbs ? path.toRealPath() : SessionSetup.in(path).cwd();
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
            String[] parts = pair.split("=", 2);
            if (parts.length < 2 || parts[0].isEmpty()) {
                throw new UsageException("--set takes ID=VALUE, not \"" + pair + "\".");
            }
            options.put(parts[0].strip(), parts[1].strip());
        }
        options.values().removeAll(Collections.singleton(null));
        return options;
    }
}
