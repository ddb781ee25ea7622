package dev.reins.sessions.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.agents.Agent;
import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.transport.AgentCommand;
import dev.reins.store.home.FileFormat;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;

/**
 * The variables that were entered to sign in. Their values are in the keychain. Their names are in a file for each
 * agent, so that an agent without one never costs a call to the keychain.
 */
public final class SavedLogins {
    private static final FileFormat FORMAT = new FileFormat("reins-login", 1);

    private final ProcessEnvironment environment;
    private final Secrets secrets;
    private final Path folder;

    SavedLogins(ProcessEnvironment environment, Secrets secrets) {
        this.environment = environment;
        this.secrets = secrets;
        this.folder = environment.folders().data().resolve("logins");
    }

    /** The agent with what was kept for it. A variable that it has anyway wins, and is not looked up. */
    public Agent restore(Agent agent) {
        Map<String, String> values = new HashMap<>();
        String wanted = "what is kept";
        try {
            for (String name : names(agent)) {
                wanted = name;
                String value = agent.hasVariable(name) ? null : secrets.find(secret(agent, name));
                if (value != null) {
                    values.put(name, value);
                }
            }
        } catch (UsageException e) {
            environment.warn("Cannot read " + wanted + " from your last sign-in. " + e.getMessage());
        }
        return agent.withEnv(values);
    }

    /**
     * Keeps these values in place of the agent's earlier ones.
     *
     * @throws UsageException if the keychain or the disk does not take them
     */
    public void keep(Agent agent, Map<String, String> values) {
        List<String> before = names(agent);
        values.forEach((name, value) -> secrets.set(secret(agent, name), value));
        for (String earlier : before) {
            if (!values.containsKey(earlier)) {
                secrets.remove(secret(agent, earlier));
            }
        }
        try {
            if (values.isEmpty()) {
                Files.deleteIfExists(file(agent));
            } else {
                PrivateFiles.createFolders(folder);
                Json kept = FORMAT.header().with("variables", new TreeSet<>(values.keySet()));
                PrivateFiles.replace(file(agent), (kept + "\n").getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UsageException("Cannot write " + file(agent) + ": " + PrivateFiles.cause(e) + ".");
        }
    }

    /**
     * Gives what was kept for an agent of the settings to its new name.
     *
     * @throws UsageException if the keychain or the disk does not take it
     */
    public void rename(String from, String to) {
        // Only its id says where an agent's sign-in is kept.
        Agent old = Agent.custom(from, AgentCommand.of(from));
        Map<String, String> values = new HashMap<>();
        names(old).forEach(name -> values.computeIfAbsent(name, _ -> secrets.find(secret(old, name))));
        if (!values.isEmpty()) {
            keep(Agent.custom(to, AgentCommand.of(to)), values);
            forget(old);
        }
    }

    /** Removes what was kept for the agent, and gives the names. */
    public List<String> forget(Agent agent) {
        List<String> names = names(agent);
        if (!names.isEmpty()) {
            keep(agent, Map.of());
        }
        return names;
    }

    /** Throws a {@link UsageException} for the file of a later Reins, before anything is changed. */
    private List<String> names(Agent agent) {
        try {
            Json kept = folder.toFile().exists() ? FORMAT.readOrEmpty(file(agent)) : Json.ABSENT;
            return kept.get("variables").items().stream()
                    .map(name -> name.string(""))
                    .filter(name -> name.matches("\\w+"))
                    .toList();
        } catch (FileFormat.TooNew e) {
            throw new UsageException(e.getMessage() + ".");
        }
    }

    private Path file(Agent agent) {
        return folder.resolve(key(agent) + ".json");
    }

    private static String secret(Agent agent, String variable) {
        return "login/" + key(agent) + "/" + variable;
    }

    /** The id if a file can have it on any system. A bare command is known by all its words. */
    private static String key(Agent agent) {
        boolean bare = agent.id().equals(AgentCatalogue.BARE);
        return !bare && agent.id().matches("[a-z][a-z0-9-]{0,63}")
                ? agent.id()
                : "_" + UUID.nameUUIDFromBytes((bare ? agent.toString() : agent.id()).getBytes(UTF_8));
    }
}
