package dev.reins.store.history;

import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import dev.reins.store.masking.Masker;
import java.io.File;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a session's agent: by its name in the catalogue, its command or its URL.
 *
 * @param id its name in the catalogue; null for a bare command
 * @param command a bare command, without its secrets
 * @param directory where that was started
 * @param url a bare URL, without its secrets
 * @param room the room that was joined beside the URL or the name
 */
public record AgentIdentity(
        @Nullable String id,
        List<String> command,
        @Nullable String directory,
        @Nullable String url,
        @Nullable String room) {
    public AgentIdentity(@Nullable String id, List<String> command, @Nullable String directory) {
        this(id, command, directory, null, null);
    }

    /** The words that name this agent on a command line, quoted for a shell. */
    public String commandLine() {
        if (id != null) {
            return "--agent " + AgentCommand.of(id);
        }
        return url != null ? "--url " + AgentCommand.of(url) : "-- " + AgentCommand.of(command);
    }

    public static AgentIdentity named(String id) {
        return new AgentIdentity(id, List.of(), null);
    }

    AgentIdentity withId(String other) {
        return new AgentIdentity(other, command, directory, url, room);
    }

    /** Whether the agent can be started again from this alone. */
    public boolean canRestart() {
        if (url != null) {
            return !url.contains(Masker.MASK);
        }
        return id != null || (!command.isEmpty() && command.stream().noneMatch(word -> word.contains(Masker.MASK)));
    }

    /** What to call the agent, given the name that it gives itself, which may be empty. */
    public String label(String ownName) {
        if (id != null) {
            return id;
        } else if (url != null && ownName.isEmpty()) {
            return url.replaceFirst("^\\w+://([^/?]*).*", "$1");
        }
        return !ownName.isEmpty() || command.isEmpty() ? ownName : new File(command.getFirst()).getName();
    }

    /** An agent's name without the scope of its package. */
    public static String withoutScope(String label) {
        return label.startsWith("@") ? label.substring(label.indexOf('/') + 1) : label;
    }

    public boolean isSameAgent(AgentIdentity other) {
        return Objects.equals(id, other.id) && command.equals(other.command) && Objects.equals(url, other.url);
    }

    /**
     * Whether two agents that give no name can be taken for one: but for flags one command is the start of the other, or
     * but for its query the URL is the same. An earlier one that its journal has lost can be any.
     */
    public boolean resembles(AgentIdentity earlier) {
        if (earlier.id == null && earlier.url == null && earlier.command.isEmpty()) {
            return true;
        } else if (url != null && earlier.url != null) {
            return url.split("\\?", 2)[0].equals(earlier.url.split("\\?", 2)[0]);
        }
        List<String> ours = operands();
        List<String> theirs = earlier.operands();
        int shared = Math.min(ours.size(), theirs.size());
        return shared > 0 && ours.subList(0, shared).equals(theirs.subList(0, shared));
    }

    /** The words of the command that are no flags, with the paths of existing files normalised. */
    private List<String> operands() {
        return command.stream()
                .filter(word -> !word.startsWith("-"))
                .map(word -> {
                    File file = new File(word).isAbsolute() ? new File(word) : new File(directory, word);
                    return file.exists() ? file.toPath().normalize().toString() : word;
                })
                .toList();
    }

    Json toJson() {
        return id != null || url != null
                ? Json.object("id", id, "url", url, "room", room)
                : Json.object("command", command, "cwd", directory);
    }

    static AgentIdentity read(Json json) {
        String id = json.get("id").string();
        List<String> command = JournalHeader.texts(json.get("command"));
        String directory = json.get("cwd").string();
        String url = json.get("url").string();
        return new AgentIdentity(id, command, directory, url, json.get("room").string());
    }
}
