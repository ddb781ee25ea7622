package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.Surroundings;
import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Changes the settings file. Only the changed values are written anew, so other keys, their spelling and the comments
 * stay. Each method throws {@link UsageException} if the file has a mistake or cannot be written, and leaves it as it was.
 */
public final class SettingsFile {
    private SettingsFile() {}

    /**
     * Adds an agent. If the file has one of that name with no command, that one gets the command and keeps the rest.
     *
     * @param env values as the file holds them, so they may refer to secrets
     */
    public static void addAgent(Surroundings surroundings, String name, List<String> argv, Map<String, String> env) {
        change(surroundings, old -> {
            JsoncNode top = old.top();
            List<JsoncNode> blocks = new Section(top, ObjectType.TOP, warning -> {}).all("agents");
            JsoncNode present = ReadContext.named(blocks).get(name);
            if (present != null
                    && (present.json().get("command").hasValue()
                            || present.json().get("url").hasValue())) {
                throw present.location().mistake("is there already. Edit it there, or remove it first.");
            }
            String block = "agents";
            for (JsoncNode candidate : blocks.reversed()) {
                block = present == null || candidate.fields().containsValue(present)
                        ? candidate.location().key()
                        : block;
            }
            JsoncDocument edited = top == null ? withSchema(old, surroundings) : old;
            if (present == null
                    ? !block.equals("agents")
                    : present.json().get("type").hasValue()) {
                edited = edited.put(List.of(block, name, "type"), Json.of("custom"));
            }
            edited = edited.put(List.of(block, name, "command"), Json.of(argv.getFirst()))
                    .put(List.of(block, name, "args"), Json.of(argv.subList(1, argv.size())));
            Json own = present == null ? Json.ABSENT : present.json().get("env");
            edited = env.isEmpty() ? edited : withVariables(edited, List.of(block, name), own, env);
            save(surroundings, edited, old.hasComments() ? old : null);
            return edited;
        });
    }

    /** Adds a rule, unless it is there: to a template's own permissions, or with null to the general ones. */
    public static void addRule(Surroundings surroundings, @Nullable String template, SavedRule rule) {
        change(surroundings, old -> {
            JsoncDocument edited = old.top() == null ? withSchema(old, surroundings) : old;
            for (List<String> keys : placesOfPermissions(old, template)) {
                edited = withRule(edited, keys, rule);
            }
            if (!edited.equals(old)) {
                save(surroundings, edited, old.hasComments() ? old : null);
            }
            return edited;
        });
    }

    private static JsoncDocument withRule(JsoncDocument document, List<String> keys, SavedRule rule) {
        JsoncNode permissions = document.top();
        for (String key : keys) {
            permissions = permissions == null || permissions.json().isNull()
                    ? null
                    : permissions.fields().get(key);
        }
        Section present = new Section(
                permissions == null || permissions.json().isNull() ? null : permissions,
                ObjectType.PERMISSIONS,
                warning -> {});
        if (RuleReader.read(present).contains(rule)) {
            return document;
        }
        List<String> list = new ArrayList<>(keys);
        list.add(rule.rule().effect().name().toLowerCase(Locale.ROOT));
        return (present.get(list.getLast()) == null ? document.put(list, Json.array()) : document)
                .add(list, rule.json());
    }

    /** The keys that lead to a {@code permissions} object, as the file spells them. One that stands twice has to stay the same in both places. */
    private static List<List<String>> placesOfPermissions(JsoncDocument document, @Nullable String template) {
        Section top = new Section(document.top(), ObjectType.TOP, warning -> {});
        List<List<String>> places = new ArrayList<>();
        for (JsoncNode block : top.all(template == null ? "client_providers" : "templates")) {
            if (template == null && block.json().get("permissions").hasValue()) {
                places.add(List.of(block.location().key(), "permissions"));
            }
            block.fields().forEach((id, entry) -> {
                if (id.strip().equals(template)
                        && entry.json().get("permissions").hasValue()) {
                    places.add(List.of(block.location().key(), id, "permissions"));
                }
            });
        }
        if (template == null && (places.isEmpty() || top.get("permissions") != null)) {
            places.add(List.of("permissions"));
        } else if (places.isEmpty()) {
            throw new UsageException(
                    "The template " + template + " no longer has permissions of its own in the settings file.");
        }
        return places;
    }

    /** The variables that the agent has already keep their values. */
    private static JsoncDocument withVariables(
            JsoncDocument document, List<String> agent, Json own, Map<String, String> env) {
        JsoncDocument edited = document;
        List<Json> pairs = new ArrayList<>(own.items());
        for (Map.Entry<String, String> variable : new TreeMap<>(env).entrySet()) {
            Json name = Json.of(variable.getKey());
            if (own.isArray()
                    && pairs.stream().noneMatch(pair -> pair.get("name").equals(name))) {
                pairs.add(Json.object("name", name, "value", variable.getValue()));
                edited = edited.put(List.of(agent.get(0), agent.get(1), "env"), Json.of(pairs));
            } else if (!own.isArray() && !own.get(variable.getKey()).hasValue()) {
                edited = edited.put(
                        List.of(agent.get(0), agent.get(1), "env", variable.getKey()), Json.of(variable.getValue()));
            }
        }
        return edited;
    }

    static JsoncDocument withSchema(JsoncDocument empty, Surroundings surroundings) {
        Path schema = SettingsSchema.write(surroundings);
        return schema == null
                ? empty
                : empty.put(List.of("$schema"), Json.of(schema.toUri().toString()));
    }

    /** Where a file with comments is copied before it is changed. */
    public static Path backup(Surroundings surroundings) {
        Path file = surroundings.settingsFile();
        return file.resolveSibling(file.getFileName() + ".reins.bak");
    }

    static JsoncDocument read(Path file) {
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
    static <T> T change(Surroundings surroundings, Function<JsoncDocument, T> action) {
        Path file = surroundings.settingsFile();
        try {
            Path target = target(file);
            if (Files.exists(target) && !(Files.isRegularFile(target) && Files.isWritable(target))) {
                throw new IOException("it is not a file that you can write");
            }
            PrivateFiles.createFolders(requireNonNull(target.getParent()));
            return LockFile.locked(target.resolveSibling("." + target.getFileName() + ".lock"), () -> {
                JsoncDocument old = Files.exists(file) ? read(file) : JsoncDocument.empty(file);
                SettingsReader.read(old, new ReadContext(surroundings, warning -> {}));
                return action.apply(old);
            });
        } catch (IOException e) {
            throw unsaved(file, e);
        }
    }

    /** Is called inside {@link #change}. A document that would not load is never written. */
    static void save(Surroundings surroundings, JsoncDocument edited, @Nullable JsoncDocument backup) {
        SettingsReader.read(edited, new ReadContext(surroundings, warning -> {}));
        try {
            if (backup != null) {
                PrivateFiles.replace(backup(surroundings), backup.bytes());
            }
            PrivateFiles.replace(target(surroundings.settingsFile()), edited.bytes());
        } catch (IOException e) {
            throw unsaved(surroundings.settingsFile(), e);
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
