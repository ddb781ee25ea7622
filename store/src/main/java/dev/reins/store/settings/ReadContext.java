package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;

import dev.reins.store.home.Surroundings;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncLocation;
import dev.reins.store.jsonc.JsoncNode;
import dev.reins.store.secrets.Value;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over the file: what its parts are read against, and what they leave behind. */
final class ReadContext {
    /** A string in an {@code env} or {@code headers} that refers to nothing, of the agent or server {@code owner}. */
    record Plaintext(String owner, String name, JsoncNode node, String value) {
        @Override
        public String toString() {
            return node.toString();
        }
    }

    final Consumer<String> warnings;
    final List<Plaintext> plaintexts = new ArrayList<>();
    final List<Value> values = new ArrayList<>();

    /** For an argument of an MCP server, the names in that server's {@code env}, to which it may refer. */
    final Map<Value, Set<String>> ownVariables = new HashMap<>();

    /** Those in MCP servers that are not disabled. The file loads all the same. */
    final List<InvalidValueException> serverMistakes = new ArrayList<>();

    private final Surroundings surroundings;

    ReadContext(Surroundings surroundings, Consumer<String> warnings) {
        this.surroundings = surroundings;
        this.warnings = warnings;
    }

    Section section(@Nullable JsoncNode object, ObjectType shape) {
        return new Section(object, shape, warnings);
    }

    void warn(JsoncNode node, String predicate) {
        warnings.accept(node.location().message(predicate));
    }

    /** The members of objects that are keyed by name, such as the agents under both of their spellings. */
    static Map<String, JsoncNode> named(List<JsoncNode> objects) {
        Map<String, JsoncNode> named = new LinkedHashMap<>();
        for (JsoncNode object : objects) {
            for (Map.Entry<String, JsoncNode> field : object.fields().entrySet()) {
                if (field.getKey().isBlank()) {
                    throw object.location().mistake("has an entry with an empty name. Give it one.");
                }
                if (!field.getValue().json().isNull() && !JsoncDocument.isCommentKey(field.getKey())) {
                    Section.agreed(named.putIfAbsent(field.getKey().strip(), field.getValue()), field.getValue());
                }
            }
        }
        return named;
    }

    /** The folder of the settings file. */
    Path folder() {
        return requireNonNull(surroundings.settingsFile().toAbsolutePath().getParent());
    }

    /** A path, with {@code ~} as the home folder. It may be relative. */
    Path path(JsoncNode node) {
        String path = node.name();
        try {
            if (!path.equals("~") && !path.startsWith("~/")) {
                return Path.of(path);
            }
            String home = surroundings.env().getOrDefault("HOME", "");
            return Path.of(home.isEmpty() ? System.getProperty("user.home") : home, path.substring(1));
        } catch (InvalidPathException e) {
            throw node.location().mistake("is not a path on this system. Correct it.");
        }
    }

    List<Path> paths(List<JsoncNode> arrays) {
        Set<Path> paths = new LinkedHashSet<>();
        for (JsoncNode array : arrays) {
            for (JsoncNode item : array.items()) {
                paths.add(path(item));
            }
        }
        return List.copyOf(paths);
    }

    /** A program and its arguments. A bare name is left for the PATH, and a relative path starts at {@code base}. */
    List<String> argv(JsoncNode command, @Nullable JsoncNode args, Path base) {
        if (command.json().isArray()) {
            throw command.location().mistake("must be the program alone, as a string. Put its arguments in args.");
        }
        List<String> argv = new ArrayList<>();
        String program = command.name();
        argv.add(
                program.indexOf('/') < 0
                        ? program
                        : resolve(base, path(command)).toString());
        for (JsoncNode arg : args == null ? List.<JsoncNode>of() : args.items()) {
            argv.add(arg.word());
        }
        return List.copyOf(argv);
    }

    static Path resolve(Path base, Path path) {
        return path.isAbsolute() ? path : base.resolve(path).normalize();
    }

    /** A text that may refer to secrets. */
    Value value(String text, JsoncNode node) {
        values.add(Value.parse(text, node.location(), warnings));
        return values.getLast();
    }

    static URI webAddress(JsoncNode node) {
        return webAddress(node.name(), node.location());
    }

    static URI webAddress(String text, JsoncLocation location) {
        try {
            URI url = new URI(text);
            boolean web = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
            if (web && url.getRawAuthority() != null) {
                return url;
            }
        } catch (URISyntaxException ignored) {
            // Its message quotes the address, which may hold a password.
        }
        throw location.mistake("must be an address that starts with https:// or http://, with no spaces or braces.");
    }
}
