package dev.reins.workbench.session;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.Agent;
import dev.reins.client.failure.AcpException;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import dev.reins.testkit.demo.DemoAgent;
import dev.reins.workbench.Workbench;
import dev.reins.workbench.history.Launch;
import dev.reins.workbench.history.SavedSession;
import dev.reins.workbench.settings.AgentSettings;
import dev.reins.workbench.usage.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An agent to start, and the form in which a session remembers it. */
record ChosenAgent(Launch launch, Transport transport) {
    static final String DEMO = "demo";

    static ChosenAgent of(Wish.Who who, Workbench workbench) {
        if (who instanceof Wish.Who.Again again) {
            return new ChosenAgent(again.launch(), again.transport());
        } else if (who instanceof Wish.Who.Command command) {
            return bare(command.argv(), Path.of("").toAbsolutePath(), workbench);
        }
        return who instanceof Wish.Who.Named named ? named(named.name(), workbench) : demo(workbench);
    }

    static ChosenAgent named(String name, Workbench workbench) {
        if (name.equals(DEMO) && !workbench.settings().agents().containsKey(DEMO)) {
            return demo(workbench);
        }
        Agent agent = workbench.agency().find(name);
        return new ChosenAgent(Launch.named(agent.id()), agent);
    }

    /** The agent that a session was with. */
    static ChosenAgent of(SavedSession session, Workbench workbench) {
        Launch launch = session.header().agent();
        if (!launch.isComplete()) {
            throw new UsageException((launch.command().isEmpty()
                            ? "The journal of session " + session.shortId() + " has lost the name of its agent."
                            : "The command of session " + session.shortId() + " held a secret, which was not saved.")
                    + " Give the agent again, with --agent or after --.");
        } else if (launch.id() == null) {
            Path directory = Path.of(requireNonNullElse(launch.directory(), ""));
            return bare(
                    launch.command(),
                    Files.isDirectory(directory) ? directory : Path.of("").toAbsolutePath(),
                    workbench);
        }
        try {
            return named(launch.id(), workbench);
        } catch (UsageException e) {
            throw new UsageException(
                    "The session " + session.shortId() + " was with the agent " + launch.id() + ". " + e.getMessage());
        }
    }

    private static ChosenAgent demo(Workbench workbench) {
        return new ChosenAgent(
                Launch.named(DEMO),
                DemoAgent.inProcess(workbench.surroundings().folders().demo()));
    }

    private static ChosenAgent bare(List<String> argv, Path directory, Workbench workbench) {
        return new ChosenAgent(
                new Launch(null, workbench.surroundings().masker().arguments(argv), directory.toString()),
                workbench.agency().bare(AgentCommand.of(argv).in(directory)));
    }

    /** What the settings say of it. */
    @Nullable
    AgentSettings settings(Workbench workbench) {
        return launch.id() != null && transport instanceof Agent agent
                ? workbench.agency().settingsOf(agent)
                : null;
    }

    Plan.Kinship kinshipWith(SavedSession session, Workbench workbench) {
        Launch earlier = session.header().agent();
        if (launch.isSameAgent(earlier)) {
            return Plan.Kinship.SAME;
        } else if (launch.id() == null
                || (earlier.id() == null && earlier.command().isEmpty())) {
            return Plan.Kinship.UNKNOWN;
        }
        AgentSettings entry = settings(workbench);
        boolean same = earlier.id() == null
                ? entry != null
                        && workbench
                                .surroundings()
                                .masker()
                                .arguments(entry.argv())
                                .equals(earlier.command())
                : isCalled(earlier.id(), workbench);
        return same ? Plan.Kinship.SAME : Plan.Kinship.OTHER;
    }

    /** An agent has aliases, and a registry can bring another id for it. */
    boolean isCalled(String name, Workbench workbench) {
        try {
            return name.equals(launch.id())
                    || (!name.equals(DEMO)
                            && workbench.agency().listed(name).id().equals(launch.id()));
        } catch (UsageException | AcpException gone) {
            return false;
        }
    }
}
