package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;

import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.Spelling;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.jsonc.JsoncLocation;
import dev.reins.store.secrets.ServerReferenceParser;
import dev.reins.store.secrets.SettingText;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the readers of one file share: its folders, the MCP servers read so far, and the parts of {@link CheckedSettings}. */
final class ReadContext {
    private static final int LONGEST_TIMEOUT_MS = 3_600_000;

    final List<SettingText> values = new ArrayList<>();
    final Map<SettingText, Set<String>> ownVariables = new HashMap<>();
    final List<CheckedSettings.PlaintextVariable> plaintexts = new ArrayList<>();
    final List<InvalidValueException> serverMistakes = new ArrayList<>();

    /** By name, the disabled ones too. */
    final Map<String, McpSettings> servers = new LinkedHashMap<>();

    private final ProcessEnvironment environment;
    private final Consumer<String> warnings;
    private final ServerReferenceParser serverReferences;

    /** {@code inputs} are the items of VS Code's array of that name. */
    ReadContext(ProcessEnvironment environment, Consumer<String> warnings, List<SettingNode> inputs) {
        this.environment = environment;
        this.warnings = warnings;
        Map<String, String> defaults = new HashMap<>();
        for (SettingNode input : inputs) {
            String value = input.json().get("default").string();
            if (value != null) {
                defaults.put(input.json().get("id").string(""), value);
            }
        }
        this.serverReferences = new ServerReferenceParser(defaults);
    }

    void warn(SettingNode node, String predicate) {
        warnings.accept(node.location().message(predicate));
    }

    /** The server that a value names. */
    McpSettings server(SettingNode name) {
        McpSettings server = servers.get(name.nonBlank());
        if (server == null) {
            throw name.mistake("names the MCP server " + name.nonBlank() + ", which is not defined. "
                    + Spelling.hint(name.nonBlank(), servers.keySet()) + "Add it to the top-level mcp_servers.");
        }
        return server;
    }

    /** The folder of the settings file. */
    Path folder() {
        return requireNonNull(environment.settingsFile().toAbsolutePath().getParent());
    }

    /** A path, with {@code ~} as the home folder. It may be relative. */
    Path path(SettingNode node) {
        return path(node.nonBlank(), node);
    }

    /** The same for another text of the node's, such as its name. */
    Path path(String text, SettingNode node) {
        return path(text, environment.userHome().toString(), node.location());
    }

    static Path path(String text, String home, JsoncLocation location) {
        try {
            return text.equals("~") || text.startsWith("~/") ? Path.of(home, text.substring(1)) : Path.of(text);
        } catch (InvalidPathException e) {
            throw location.mistake("is not a path on this system. Correct it.");
        }
    }

    static Path resolve(Path base, Path path) {
        return path.isAbsolute() ? path : base.resolve(path).normalize();
    }

    List<Path> additionalDirectories(SettingNode owner) {
        Set<Path> paths = new LinkedHashSet<>();
        for (SettingNode item : owner.members("additional_directories")) {
            paths.add(path(item));
        }
        return List.copyOf(paths);
    }

    /** An object's command and its arguments. A bare name is left for the PATH, and a relative path starts at {@code base}. */
    List<String> argv(SettingNode owner, Path base) {
        SettingNode command = owner.required("command");
        String program = program(command);
        List<String> argv = new ArrayList<>();
        argv.add(program.contains("/") ? resolve(base, path(command)).toString() : program);
        for (SettingNode arg : owner.items("args")) {
            argv.add(arg.scalarText());
        }
        return List.copyOf(argv);
    }

    static String program(SettingNode command) {
        if (command.json().isArray()) {
            throw command.mistake("must be the program alone, as a string. Put its arguments in args.");
        }
        return command.nonBlank();
    }

    /** A text that may refer to secrets. That of an MCP server may have the further {@link ServerReferenceParser}. */
    SettingText value(String text, SettingNode node, boolean ofServer) {
        SettingText value = ofServer
                ? serverReferences.parse(text, node.location(), warnings)
                : SettingText.parse(text, node.location(), warnings);
        String unknown = ofServer ? value.unknownReference() : null;
        if (unknown != null) {
            String fault = unknown.equals("${") ? "an unfinished reference" : unknown + ", which Reins cannot fill in";
            throw node.mistake("has " + fault
                    + ". Write ${NAME} for a variable, ${secret:NAME} for a secret, or $${ for plain text.");
        }
        values.add(value);
        return value;
    }

    static @Nullable Duration timeout(SettingNode owner) {
        SettingNode millis = owner.get("timeout_ms");
        return millis == null ? null : Duration.ofMillis(millis.wholeNumber(1, LONGEST_TIMEOUT_MS));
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
