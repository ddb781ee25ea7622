package dev.reins.sessions.plan;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.Agent;
import dev.reins.client.failure.AcpException;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.SavedSession;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.store.remote.RemoteUrl;
import dev.reins.store.settings.AgentSettings;
import dev.reins.testkit.demo.DemoAgent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An agent to start, and the form in which a session remembers it. */
public record ChosenAgent(AgentIdentity launch, Transport transport) {
    static final String DEMO = "demo";

    @SuppressWarnings("IfChainToSwitch") // Linking a pattern switch shows in the time of a short run.
    static ChosenAgent of(AgentRef who, RemoteOptions reach, Workbench workbench) {
        if (who instanceof AgentRef.Resolved own) {
            return new ChosenAgent(own.launch(), own.transport());
        } else if (who instanceof AgentRef.OfSession earlier) {
            return of(earlier.session(), reach, workbench);
        } else if (who instanceof AgentRef.ByCommand command) {
            return bare(
                    command.argv(),
                    requireNonNullElse(command.directory(), Path.of("").toAbsolutePath()),
                    workbench);
        } else if (who instanceof AgentRef.ByUrl typed) {
            RemoteUrl place = reach.urlFor(typed.url(), workbench.environment().env());
            return at(place, place.withToken(workbench.environment()), workbench);
        }
        return who instanceof AgentRef.Named named ? named(named.name(), reach, workbench) : demo(workbench);
    }

    private static ChosenAgent at(RemoteUrl place, RemoteAgent agent, Workbench workbench) {
        String kept = workbench.masker().text(place.withoutCredentials());
        return new ChosenAgent(new AgentIdentity(null, List.of(), null, kept, roomBeside(kept, agent)), agent);
    }

    /** A URL with a query names its room itself. */
    private static @Nullable String roomBeside(String url, RemoteAgent agent) {
        return RemoteAgent.at(url).room() == null ? agent.room() : null;
    }

    public static ChosenAgent named(String name, Workbench workbench) {
        return named(name, RemoteOptions.DEFAULT, workbench);
    }

    /** A flag or a live session may have a name from before a renaming. One that still finds an agent means that. */
    private static String currentName(String name, Workbench workbench) {
        String now = workbench.renamingCount() == 0
                ? name
                : workbench.renamedSince(0).agent(name);
        if (now.equals(name)
                || name.equals(DEMO)
                || workbench.settings().agents().containsKey(name)) {
            return name;
        }
        try {
            workbench.catalogue().listed(name);
            return name;
        } catch (UsageException | AcpException gone) {
            return now;
        }
    }

    static ChosenAgent named(String asked, RemoteOptions reach, Workbench workbench) {
        String name = currentName(asked, workbench);
        AgentSettings own = workbench.settings().agents().get(name);
        AgentSettings.RemoteAddress remote = own == null ? null : own.remote();
        if (remote != null) {
            RemoteAgent agent = remote.reach(reach, workbench.secrets(), workbench.environment());
            return new ChosenAgent(
                    new AgentIdentity(name, List.of(), null, null, roomBeside(remote.url(), agent)), agent);
        }
        if (name.equals(DEMO) && !workbench.settings().agents().containsKey(DEMO)) {
            return demo(workbench);
        }
        Agent agent = workbench.catalogue().find(name);
        return new ChosenAgent(AgentIdentity.named(agent.id()), agent);
    }

    /** The agent that a session was with. */
    static ChosenAgent of(SavedSession session, RemoteOptions reach, Workbench workbench) {
        AgentIdentity launch = session.header().agent();
        String url = launch.url();
        if (url != null) {
            return atSaved(url, session, reach, workbench);
        } else if (!launch.canRestart()) {
            throw new UsageException((launch.command().isEmpty()
                            ? "The journal of session " + session.shortId() + " has lost the name of its agent."
                            : "The command of session " + session.shortId() + " held a secret, which was not saved.")
                    + " Give the agent again, with --agent or after --.");
        } else if (launch.id() == null) {
            Path directory = Path.of(requireNonNullElse(launch.directory(), ""));
            Path cwd = Files.isDirectory(directory) ? directory : Path.of("").toAbsolutePath();
            return bare(launch.command(), cwd, workbench);
        }
        try {
            return named(launch.id(), reach, workbench);
        } catch (UsageException e) {
            throw new UsageException(
                    "The session " + session.shortId() + " was with the agent " + launch.id() + ". " + e.getMessage());
        }
    }

    /** A journal can come from anywhere, so the URL in it gets no token. */
    private static ChosenAgent atSaved(String url, SavedSession session, RemoteOptions reach, Workbench workbench) {
        ProcessEnvironment around = workbench.environment();
        if (!session.header().agent().canRestart()) {
            throw new UsageException("The URL of session " + session.shortId()
                    + " held a secret, which was not saved. Give it again with --url.");
        } else if (RemoteUrl.hasToken(around)) {
            workbench.warn(
                    "REINS_TOKEN goes only to a URL on the command line. If this session's server needs it, add --url "
                            + AgentCommand.of(url) + ".");
        }
        RemoteUrl place = reach.urlFor(url, around.env());
        return at(place, place.withHeaders(Map.of(), around), workbench);
    }

    static boolean worksHere(Transport transport, @Nullable AgentSettings entry, RemoteOptions reach) {
        return reach.localWorkspace() || (entry != null ? entry.localWorkspace() : !(transport instanceof RemoteAgent));
    }

    public boolean isInRoom() {
        return transport instanceof RemoteAgent remote && remote.room() != null;
    }

    private static ChosenAgent demo(Workbench workbench) {
        Path store = workbench.folders().demo();
        return new ChosenAgent(AgentIdentity.named(DEMO), DemoAgent.inProcess(store));
    }

    private static ChosenAgent bare(List<String> argv, Path directory, Workbench workbench) {
        return new ChosenAgent(
                new AgentIdentity(null, workbench.masker().arguments(argv), directory.toString()),
                workbench.catalogue().bare(AgentCommand.of(argv).withCwd(directory)));
    }

    /** What the settings say of it. */
    public @Nullable AgentSettings settings(Workbench workbench) {
        if (launch.id() != null && transport instanceof RemoteAgent) {
            return workbench.settings().agents().get(launch.id());
        }
        return launch.id() != null && transport instanceof Agent agent
                ? workbench.catalogue().settingsOf(agent)
                : null;
    }

    public AgentMatch matchWith(SavedSession session, Workbench workbench) {
        AgentIdentity earlier = session.header().agent();
        if (launch.isSameAgent(earlier)) {
            return AgentMatch.SAME;
        } else if (earlier.id() != null && runs(workbench.settings().agents().get(earlier.id()), launch, workbench)) {
            return AgentMatch.SAME;
        } else if (launch.id() == null
                || earlier.url() != null
                || (earlier.id() == null && earlier.command().isEmpty())) {
            return AgentMatch.UNKNOWN;
        }
        boolean same = earlier.id() == null
                ? runs(settings(workbench), earlier, workbench)
                : isCalled(earlier.id(), workbench);
        return same ? AgentMatch.SAME : AgentMatch.OTHER;
    }

    /** Whether an entry of the settings has the very command that was given bare. */
    private static boolean runs(@Nullable AgentSettings entry, AgentIdentity bare, Workbench workbench) {
        return entry != null
                && !bare.command().isEmpty()
                && workbench.masker().arguments(entry.argv()).equals(bare.command());
    }

    /** An agent has aliases, and a registry can bring another id for it. */
    boolean isCalled(String name, Workbench workbench) {
        try {
            return name.equals(launch.id())
                    || (!name.equals(DEMO)
                            && workbench.catalogue().listed(name).id().equals(launch.id()));
        } catch (UsageException | AcpException gone) {
            return false;
        }
    }
}
