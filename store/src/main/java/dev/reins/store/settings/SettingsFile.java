package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads and changes the settings file. Only the changed values are written anew, so other keys, their spelling and the comments
 * stay. Each method throws {@link UsageException} if the file has a mistake or cannot be written, and leaves it as it was.
 */
public final class SettingsFile {
    private SettingsFile() {}

    /**
     * Adds an agent. If the file has one of that name with no command, that one gets the command and keeps the rest.
     *
     * @param env values as the file holds them, so they may refer to secrets
     */
    public static void addAgent(
            ProcessEnvironment environment, String name, List<String> argv, Map<String, String> env) {
        edit(environment, draft -> {
            SettingNode present = draft.top().node().named("agents").get(name);
            if (present == null) {
                draft.put(JsoncDocument.extend(draft.top().homes("agents").getFirst(), name), Json.object());
            } else if (present.get("command") != null || present.get("url") != null) {
                throw present.mistake("is there already. Edit it there, or remove it first.");
            }
            for (DraftObject agent : entries(draft, "agents", name)) {
                agent.set("type", agent.needsAgentType() ? Json.of("custom") : Json.ABSENT);
                agent.set("command", Json.of(argv.getFirst()));
                agent.set("args", Json.of(argv.subList(1, argv.size())));
                Map<String, String> missing = new TreeMap<>(env);
                agent.members("env").forEach(variable -> missing.remove(variable.name()));
                missing.forEach((variable, value) -> agent.addVariable("env", variable, value));
            }
        });
    }

    /** Adds a rule, unless it is there: to a template's own permissions, or with null to the general ones. */
    public static void addRule(ProcessEnvironment environment, @Nullable String template, SavedRule rule) {
        edit(environment, draft -> {
            List<DraftObject> owners = template == null ? List.of(draft.top()) : entries(draft, "templates", template);
            boolean inherits =
                    owners.stream().allMatch(owner -> owner.find("permissions").isEmpty());
            if (template != null && inherits) {
                throw new UsageException(
                        "The template " + template + " no longer has permissions of its own in the settings file.");
            }
            owners.forEach(owner -> owner.addRule(rule));
        });
    }

    /** Adds a host to the general {@code sandbox.hosts}, unless it is there. */
    public static void addSandboxHost(ProcessEnvironment environment, String host) {
        edit(environment, draft -> {
            Set<Json> hosts =
                    new LinkedHashSet<>(draft.top().get("sandbox.hosts").items());
            hosts.add(Json.of(host));
            draft.top().set("sandbox.hosts", Json.of(List.copyOf(hosts)));
        });
    }

    private static List<DraftObject> entries(SettingsDraft draft, String collection, String name) {
        return draft.top().members(collection).stream()
                .filter(member -> member.name().equals(name))
                .map(member -> new DraftObject(draft, member.entryPath()))
                .toList();
    }

    private static void edit(ProcessEnvironment environment, Consumer<SettingsDraft> edit) {
        change(environment, old -> {
            SettingsDraft draft = draftOf(old, environment);
            edit.accept(draft);
            if (!draft.document().equals(old)) {
                save(environment, old, draft.document(), false);
            }
            return draft;
        });
    }

    /** A draft of the file. That of an empty one starts with the {@code $schema} line. */
    public static SettingsDraft draftOf(JsoncDocument document, ProcessEnvironment environment) {
        Path schema = document.isEmpty() ? SettingsSchema.write(environment) : null;
        Json address = schema == null ? null : Json.of(schema.toUri().toString());
        return new SettingsDraft(address == null ? document : document.put(List.of("$schema"), address));
    }

    /** Where a file with comments is copied before it is changed. */
    public static Path backup(ProcessEnvironment environment) {
        Path file = environment.settingsFile();
        return file.resolveSibling(file.getFileName() + ".reins.bak");
    }

    public static JsoncDocument read(Path file) {
        try {
            return JsoncDocument.read(file);
        } catch (NoSuchFileException e) {
            throw new UsageException("The settings file " + file + " does not exist. Create it, or name another with"
                    + " --config or REINS_CONFIG.");
        } catch (IOException e) {
            throw new UsageException("Cannot read the settings file " + file + ": " + PrivateFiles.cause(e)
                    + ". Put that right, or name another with --config.");
        }
    }

    /** Gives the action the file as it is now, checked, while no other Reins can change it. */
    public static <T> T change(ProcessEnvironment environment, Function<JsoncDocument, T> action) {
        Path file = environment.settingsFile();
        try {
            Path target = target(file);
            if (Files.exists(target) && !(Files.isRegularFile(target) && Files.isWritable(target))) {
                throw new IOException("it is not a file that you can write");
            }
            PrivateFiles.createFolders(requireNonNull(target.getParent()));
            return LockFile.locked(target.resolveSibling("." + target.getFileName() + ".lock"), () -> {
                JsoncDocument old = Files.exists(file) ? read(file) : JsoncDocument.empty(file);
                CheckedSettings.of(old, environment);
                return action.apply(old);
            });
        } catch (IOException e) {
            throw unsaved(file, e);
        }
    }

    /**
     * Replaces the old document, inside {@link #change}. One that would not load is never written. If the old one has comments, it
     * is backed up.
     *
     * @param scrub whether plaintext has left the file. No backup may keep that, so one gets the new text, with every comment
     */
    public static void save(ProcessEnvironment environment, JsoncDocument old, JsoncDocument edited, boolean scrub) {
        CheckedSettings.of(edited, environment);
        try {
            if (old.hasComments() || (scrub && Files.exists(backup(environment)))) {
                PrivateFiles.replace(backup(environment), (scrub ? edited : old).bytes());
            }
            PrivateFiles.replace(target(environment.settingsFile()), edited.bytes());
        } catch (IOException e) {
            throw unsaved(environment.settingsFile(), e);
        }
    }

    /** Where links lead, even to a file that does not exist yet. */
    private static Path target(Path file) throws IOException {
        if (!Files.notExists(file)) {
            return file.toRealPath();
        }
        Path absolute = file.toAbsolutePath();
        return Files.isSymbolicLink(file) ? target(absolute.resolveSibling(Files.readSymbolicLink(file))) : absolute;
    }

    private static UsageException unsaved(Path file, IOException failure) {
        return new UsageException("Cannot save " + file + ": " + PrivateFiles.cause(failure)
                + ". It is unchanged. Put that right, or edit it by hand.");
    }
}
