package dev.reins.server.peer;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks what a peer sends before an agent sees it. It goes by a parameter's name, whatever the method, so that it also
 * holds for methods that are yet to come. Some agents read names in any case or with underscores, and so does this.
 *
 * @param commands whether a peer may name programs for the agent to start
 */
public record ParamsGuard(Path workspace, List<Path> furtherRoots, boolean commands) {
    /** Without a cwd, an agent would choose one itself. */
    private static final Set<String> OPENING =
            Set.of(AcpMethods.SESSION_NEW, AcpMethods.SESSION_LOAD, AcpMethods.SESSION_RESUME, AcpMethods.SESSION_FORK);

    private static final Set<String> NO_COMMAND = Set.of("http", "sse", "acp");

    /**
     * Gives the parameters of a call as the agent may see them.
     *
     * @throws RpcException if it is refused
     */
    public CheckedParams check(String method, Json params) {
        if (!params.hasValue() && !OPENING.contains(method)) {
            return new CheckedParams(params, null, List.of());
        } else if (!params.isObject()) {
            throw RpcException.invalidParams("The hub takes parameters by name only.");
        }
        ParamsCheck check = new ParamsCheck();
        boolean lacksCwd = OPENING.contains(method) && !params.get("cwd").hasValue();
        Json checked = check.fields(lacksCwd ? params.with("cwd", "") : params);
        return new CheckedParams(checked, check.replaced ? workspace : null, check.leftOut);
    }

    /** The folder as the agent is to be given it; null unless it really is inside a root. */
    public @Nullable Path admit(String typed) {
        try {
            Path path = Path.of(typed);
            if (!path.isAbsolute() || !Files.isDirectory(path)) {
                return null;
            }
            Path real = path.toRealPath();
            for (Path root :
                    Stream.concat(Stream.of(workspace), furtherRoots.stream()).toList()) {
                // In the root's own spelling, which has no link that anybody could point elsewhere later.
                if (Files.isDirectory(root) && real.startsWith(root.toRealPath())) {
                    return root.resolve(root.toRealPath().relativize(real));
                }
            }
            return null;
        } catch (InvalidPathException | IOException e) {
            return null;
        }
    }

    private static String plain(String name) {
        return name.toUpperCase(Locale.ROOT).replace("_", "").replace("-", "");
    }

    /** Checks the parameters of one request, and notes what it changes. */
    private final class ParamsCheck {
        final List<String> leftOut = new ArrayList<>();
        boolean replaced;

        Json fields(Json object) {
            Map<String, Json> checked = new LinkedHashMap<>();
            object.fields().forEach((name, value) -> checked.put(name, value.hasValue() ? field(name, value) : value));
            return Json.of(checked);
        }

        private Json field(String name, Json value) {
            return switch (plain(name)) {
                case "CWD" -> cwd(value);
                // claude and codex also take _meta.additionalRoots.
                case "ADDITIONALDIRECTORIES", "ADDITIONALROOTS" -> directories(value);
                case "MCPSERVERS" -> servers(value);
                case "META" -> value.isObject() ? fields(value) : value;
                case "CLAUDECODE" -> claude(value);
                default -> value;
            };
        }

        private Json cwd(Json value) {
            Path inside = admit(value.string(""));
            replaced |= inside == null;
            return Json.of(requireNonNullElse(inside, workspace).toString());
        }

        private Json directories(Json value) {
            List<String> kept = new ArrayList<>();
            for (Json directory : value.isArray() ? value.items() : List.of(value)) {
                Path inside = admit(directory.string(""));
                if (inside == null) {
                    leftOut.add(directory.string(directory.toString()));
                } else {
                    kept.add(inside.toString());
                }
            }
            return Json.of(kept);
        }

        private Json servers(Json value) {
            for (Json server : value.isArray() ? value.items() : List.of(value)) {
                boolean remote = NO_COMMAND.contains(server.get("type").string(""))
                        && server.fields().keySet().stream()
                                .noneMatch(key -> plain(key).equals("COMMAND"));
                if (!remote && !commands) {
                    throw refused("the MCP server " + server.get("name").string("without a name"));
                }
            }
            return value;
        }

        /** claude hands these options to its SDK, where they name programs, hooks, variables and folders. */
        private Json claude(Json value) {
            Json options = value.get("options");
            if (!commands && !options.fields().isEmpty()) {
                throw refused("_meta.claudeCode.options");
            }
            return options.isObject() ? value.with("options", fields(options)) : value;
        }

        private RpcException refused(String what) {
            return RpcException.invalidParams(
                    "The hub refuses " + what + ", because a peer may not choose a command to run on"
                            + " it. Leave that out, or start the hub with --allow-stdio-mcp.");
        }
    }
}
