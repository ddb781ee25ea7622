package dev.reins.client;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.dialect.QuestionShapes;
import dev.reins.client.host.Target;
import dev.reins.client.host.Workspace;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolKind;
import dev.reins.client.pattern.CommandLine;
import dev.reins.client.pattern.Operands;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a request for permission comes to, wherever the agent put the details. Working it out touches the disk. */
final class Facts {
    final Question.Permission request;
    final Workspace workspace;
    final @Nullable String tool;
    final Target cwd;
    final List<Target> targets = new ArrayList<>();

    /** Whether the command comes with variables of its own, which can change what it does as a prefix would. */
    final boolean setsVariables;

    private @Nullable CommandLine line;
    private @Nullable List<Target> operands;
    private boolean tooManyOperands;

    /** A request of the agent's own. {@code folder} is where the subagent that asks works, if it is one. */
    static Facts ofTool(Question.Permission request, Workspace workspace, @Nullable String folder) {
        Entry.ToolCall call = request.toolCall();
        Json input = call == null ? Json.ABSENT : call.input();
        String named = QuestionShapes.cwdOf(request.json(), input);
        Target home = workspace.target(requireNonNullElse(folder, "."), workspace.cwd());
        return new Facts(
                request,
                workspace,
                call == null ? null : call.name(),
                named == null ? home : workspace.target(named, home.start()),
                input.get("env"));
    }

    /** A request that Reins do something. The method is its tool. */
    static Facts ofDeed(Question.Permission request, Workspace workspace, String method, Path cwd) {
        Json params = request.json();
        Facts facts = new Facts(request, workspace, method, workspace.target(cwd.toString(), cwd), params.get("env"));
        if (request.command() == null) {
            // A rule may be about the link through which the agent reaches the file.
            facts.targets.add(
                    workspace.target(cwd.resolve(params.get("path").string("")).toString(), cwd));
        }
        return facts;
    }

    private Facts(Question.Permission request, Workspace workspace, @Nullable String tool, Target cwd, Json env) {
        this.request = request;
        this.workspace = workspace;
        this.tool = tool;
        this.cwd = cwd;
        this.setsVariables =
                env.isString() || !env.items().isEmpty() || !env.fields().isEmpty();
        for (String path : request.paths()) {
            targets.add(workspace.target(path, cwd.start()));
        }
    }

    ToolKind kind() {
        return request.kind();
    }

    /** Whether it runs a command, named or not. */
    boolean runs() {
        return request.command() != null || kind().equals(ToolKind.EXECUTE);
    }

    /** Whether it names paths, and all of them really lead into the workspace. */
    boolean staysInside() {
        for (Target target : targets) {
            if (!target.inside()) {
                return false;
            }
        }
        return !targets.isEmpty();
    }

    /** Where its paths really lead. */
    List<Path> files() {
        Set<Path> files = new LinkedHashSet<>();
        for (Target target : targets) {
            if (target.real() != null) {
                files.add(target.real());
            }
        }
        return List.copyOf(files);
    }

    /** Its command. Where it names none, the title is read as one: enough to stop it, but never to grant it. */
    synchronized CommandLine line() {
        if (line == null) {
            line = new CommandLine(requireNonNullElse(request.command(), request.title()));
        }
        return line;
    }

    /** The files that its command may name. */
    synchronized List<Target> operands() {
        if (operands == null) {
            Set<String> paths = Operands.of(
                    line(), path -> workspace.target(path, cwd.start()).start());
            tooManyOperands = paths == null;
            operands = requireNonNullElse(paths, Set.<String>of()).stream()
                    .map(path -> workspace.target(path, cwd.start()))
                    .toList();
        }
        return operands;
    }

    /** Whether {@link #operands} has given up. */
    synchronized boolean hasTooManyOperands() {
        return tooManyOperands;
    }

    /** Why there is no telling what it does, or null if there is. */
    @Nullable
    String problem() {
        for (Target target : targets) {
            if (target.real() == null) {
                return "there is no telling where one of its paths leads";
            }
        }
        return request.command() == null ? null : line().problem();
    }

    PermissionRequest forReview() {
        return new PermissionRequest(
                request,
                workspace.realRoots(),
                tool,
                request.command(),
                new PermissionRequest.Place(cwd.start(), cwd.inside()),
                files().stream()
                        .map(file -> new PermissionRequest.Place(file, workspace.contains(file)))
                        .toList());
    }
}
