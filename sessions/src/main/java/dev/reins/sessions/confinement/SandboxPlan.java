package dev.reins.sessions.confinement;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.Agent;
import dev.reins.client.Rule;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import dev.reins.sandbox.Sandbox;
import dev.reins.sandbox.SandboxBuilder;
import dev.reins.sessions.Workbench;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.settings.SandboxSettings;
import dev.reins.store.settings.SettingsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What the sandbox of a session is to allow, wherever that works.
 *
 * @param settings {@code enabled} is true if there is to be one, false if the user has turned it off, and null if nothing says
 * @param directories the session's additional ones
 */
public record SandboxPlan(SandboxSettings settings, List<Rule> rules, List<Path> directories) {
    public static final SandboxPlan NONE = new SandboxPlan(SandboxSettings.NONE, List.of(), List.of());

    private static final int WORKTREE_PORTS = 10;

    public boolean isOn() {
        return Boolean.TRUE.equals(settings.enabled());
    }

    /**
     * Describes the sandbox for a workspace.
     *
     * @param worktree the variables of the worktree that it lies in, if it does
     */
    public SandboxBuilder builder(Workbench workbench, Path cwd, Map<String, String> worktree) {
        ProcessEnvironment environment = workbench.environment();
        Folders folders = environment.folders();
        List<Path> own = new ArrayList<>(List.of(folders.config(), folders.data(), folders.cache(), folders.live()));
        own.forEach(SandboxPlan::create);
        own.addAll(List.of(
                environment.settingsFile().toAbsolutePath(),
                SettingsFile.backup(environment).toAbsolutePath()));
        SandboxBuilder builder = Sandbox.builder(cwd)
                .environment(environment.env())
                .cache(folders.cache().resolve("sandbox"))
                .onWarning(workbench::warn)
                .directories(directories)
                .hide(own)
                .rules(rules)
                .read(settings.read())
                .write(settings.write())
                .hosts(settings.hosts())
                .variables(settings.env());
        if (worktree.isEmpty()) {
            return builder.ports(settings.ports());
        }
        int first = Integer.parseInt(requireNonNull(worktree.get("REINS_PORT")));
        return builder.directories(List.of(Path.of(requireNonNull(worktree.get("REINS_WORKTREE")))))
                .ports(IntStream.range(first, first + WORKTREE_PORTS).boxed().toList());
    }

    /** Only what exists can be hidden. */
    private static void create(Path folder) {
        try {
            PrivateFiles.createFolders(folder);
        } catch (IOException e) {
            // Nothing of Reins's can come to lie there either.
        }
    }

    /** As {@link #builder}, with what the agent behind a transport needs. */
    public SandboxBuilder builder(Workbench workbench, Path cwd, Map<String, String> worktree, Transport agent) {
        SandboxBuilder builder = builder(workbench, cwd, worktree);
        return agent instanceof Agent known
                ? builder.agent(known)
                : agent instanceof AgentCommand command ? builder.agent(command) : builder;
    }
}
