package dev.reins.client;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.PermissionRequest.Place;
import dev.reins.client.conventions.ToolPaths;
import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.dialect.ToolInput;
import dev.reins.client.host.ToolPath;
import dev.reins.client.host.WorkspaceRoots;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolKind;
import dev.reins.client.pattern.CommandLine;
import dev.reins.client.pattern.CommandPattern;
import dev.reins.client.pattern.MatchResult;
import dev.reins.client.pattern.Operands;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tool, paths and commands of a request for permission, wherever the agent put them. Finding them touches the disk. */
final class PermissionFacts {
    final Question.Permission request;
    final WorkspaceRoots workspace;
    final @Nullable String tool;

    /** {@code mcp__server__tool}, for an MCP tool that the agent gives no name. */
    final @Nullable String mcpTool;

    final ToolPath cwd;
    final List<ToolPath> targets = new ArrayList<>();

    /** Whether the command comes with variables of its own, which can change what it does as a prefix would. */
    final boolean setsVariables;

    private @Nullable List<CommandLine> lines;

    /** By whether only the written ones count. */
    private final Map<Boolean, List<ToolPath>> operands = new HashMap<>();

    private boolean tooManyOperands;

    /** A request of the agent's own. {@code folder} is where the subagent that asks works, if it is one. */
    static PermissionFacts ofTool(Question.Permission request, WorkspaceRoots workspace, @Nullable String folder) {
        Entry.ToolCall call = request.toolCall();
        Json input = call == null ? Json.ABSENT : call.input();
        String named = QuestionCodec.cwdOf(request.json(), input);
        ToolPath home = workspace.target(requireNonNullElse(folder, "."), workspace.cwd());
        ToolPath cwd = named == null ? home : workspace.target(named, home.start());
        return new PermissionFacts(request, workspace, call == null ? null : call.name(), cwd, input.get("env"));
    }

    /** A request that Reins do something. The method is its tool. */
    static PermissionFacts ofOperation(Question.Permission request, WorkspaceRoots workspace, String method, Path cwd) {
        Json params = request.json();
        ToolPath folder = workspace.target(cwd.toString(), cwd);
        PermissionFacts facts = new PermissionFacts(request, workspace, method, folder, params.get("env"));
        if (request.command() == null) {
            // A rule may be about the link through which the agent reaches the file.
            Path named = cwd.resolve(params.get("path").string(""));
            facts.targets.add(workspace.target(named.toString(), cwd));
        }
        return facts;
    }

    private PermissionFacts(
            Question.Permission request, WorkspaceRoots workspace, @Nullable String tool, ToolPath cwd, Json env) {
        this.request = request;
        this.workspace = workspace;
        this.tool = tool;
        this.mcpTool = request.command() == null ? ToolInput.mcpTool(request.json(), input()) : null;
        this.cwd = cwd;
        this.setsVariables =
                env.isString() || !env.items().isEmpty() || !env.fields().isEmpty();
        request.paths().forEach(path -> targets.add(target(path)));
    }

    private ToolPath target(String path) {
        return workspace.target(path, cwd.start());
    }

    ToolKind kind() {
        return request.kind();
    }

    /** The tool's arguments. */
    Json input() {
        Entry.ToolCall call = request.toolCall();
        return call == null ? Json.ABSENT : call.input();
    }

    /** The tool's name, or else its title without the arguments that follow a colon. */
    String nameOrTitle() {
        return tool != null ? tool : request.title().split(": ", 2)[0];
    }

    /** Whether it applies a patch, as a tool or by a command. */
    boolean patches() {
        return request.command() == null
                ? ToolPaths.holdsPatch(input())
                : lines().stream().anyMatch(line -> !line.patchedFiles().isEmpty());
    }

    /** Whether it is the tool {@code apply_patch}, which edits files even where its kind is "other". */
    boolean isPatchTool() {
        return kind().equals(ToolKind.OTHER) && !runs() && nameOrTitle().equals("apply_patch");
    }

    /** Whether a path, from the folder that its command runs in, really leads into the workspace. */
    boolean isInside(String path) {
        Path real = target(path).real();
        return real != null && workspace.contains(real);
    }

    /** Whether it runs a command, named or not. */
    boolean runs() {
        return request.command() != null || kind().equals(ToolKind.EXECUTE);
    }

    /** Whether it names paths, and all of them really lead into the workspace. */
    boolean staysInside() {
        return !targets.isEmpty() && targets.stream().allMatch(ToolPath::inside);
    }

    /** Where its paths really lead. */
    List<Path> files() {
        Stream<Path> real = targets.stream().flatMap(target -> Stream.ofNullable(target.real()));
        return real.distinct().toList();
    }

    /** Its command lines. Where it names none, the title is read as one: enough to stop it, but never to grant it. */
    synchronized List<CommandLine> lines() {
        if (lines == null) {
            List<String> texts =
                    request.command() == null ? List.of(request.title()) : QuestionCodec.commandsOf(request);
            lines = texts.stream().map(CommandLine::new).toList();
        }
        return lines;
    }

    /** Whether a deny or ask rule's command is in one of its lines. */
    MatchResult occurs(CommandPattern pattern) {
        return lines().stream().map(pattern::occursIn).reduce(MatchResult.NO, MatchResult::or);
    }

    /** The files that its commands may name, or only those that they are sure to write. */
    synchronized List<ToolPath> operands(boolean written) {
        return operands.computeIfAbsent(written, key -> {
            Set<String> paths =
                    Operands.of(lines(), written, path -> target(path).start());
            tooManyOperands |= paths == null;
            return paths == null ? List.of() : paths.stream().map(this::target).toList();
        });
    }

    /** Whether {@link #operands} has given up. */
    synchronized boolean hasTooManyOperands() {
        return tooManyOperands;
    }

    /** Why there is no telling what it does, or null if there is. */
    @Nullable
    String problem() {
        if (targets.stream().anyMatch(target -> target.real() == null)) {
            return "there is no telling where one of its paths leads";
        }
        for (CommandLine line : request.command() == null ? List.<CommandLine>of() : lines()) {
            if (line.problem() != null) {
                return line.problem();
            }
        }
        return null;
    }

    PermissionRequest forReview() {
        Stream<Place> paths = files().stream().map(file -> new Place(file, workspace.contains(file)));
        Place folder = new Place(cwd.start(), cwd.inside());
        return new PermissionRequest(request, workspace.realRoots(), tool, request.command(), folder, paths.toList());
    }
}
