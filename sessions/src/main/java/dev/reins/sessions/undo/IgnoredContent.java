package dev.reins.sessions.undo;

import dev.reins.changes.ChangesException;
import dev.reins.changes.GitIgnoreCheck;
import dev.reins.client.conventions.ToolPaths;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.SavedSession;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes the content of ignored files out of a conversation that goes to somebody else. A tool call that names such a file keeps its
 * title and its status, and loses its input, its output and its diff. One thread may use it at a time.
 */
public final class IgnoredContent {
    /** What stands in place of the content. */
    public static final String NOTE = "The content is not shown, since it may be secret.";

    private static final List<ToolContent> WITHHELD = List.of(new ToolContent.Output(new Content.Text(NOTE)));

    private final Path workspace;
    private final Map<String, String> env;
    /** By the paths as tools spell them. */
    private final Map<String, Boolean> known = new HashMap<>();
    /** The real paths that were ignored when a turn changed them, whatever has become of the rules or the folder since. */
    private Set<Path> recorded = Set.of();

    public IgnoredContent(Path workspace, Workbench workbench) {
        this.workspace = workspace;
        this.env = workbench.environment().env();
    }

    /** A saved session's conversation, for an export. */
    public static SessionState toExport(SavedSession session, Workbench workbench) {
        IgnoredContent content = new IgnoredContent(Path.of(session.header().cwd()), workbench);
        try {
            content.recorded = new Ledgers(workbench)
                    .open(session.id(), content.workspace, List.of())
                    .ignoredFiles();
        } catch (ChangesException unreadable) {
            // The rules as they are now decide.
        }
        return content.withhold(workbench.history().read(session).playback().state());
    }

    public SessionState withhold(SessionState state) {
        learn(state.entries().stream().flatMap(IgnoredContent::paths));
        Map<String, SessionState> subagents = new LinkedHashMap<>();
        state.subagents().forEach((id, inner) -> subagents.put(id, withhold(inner)));
        return new SessionState(
                state.id(),
                state.title(),
                state.activity(),
                state.entries().stream().map(this::withhold).toList(),
                state.options(),
                state.commands(),
                state.usage(),
                state.lastTurn(),
                subagents);
    }

    public Entry withhold(Entry entry) {
        return entry instanceof Entry.ToolCall call ? withhold(call) : entry;
    }

    public Entry.ToolCall withhold(Entry.ToolCall call) {
        return withholds(call) ? emptied(call) : call;
    }

    public boolean withholds(Entry.ToolCall call) {
        return namesIgnored(paths(call).toList());
    }

    private static Entry.ToolCall emptied(Entry.ToolCall call) {
        List<Entry.ToolCall.Location> locations = call.locations().isEmpty()
                ? paths(call)
                        .map(path -> new Entry.ToolCall.Location(path, null))
                        .toList()
                : call.locations();
        return new Entry.ToolCall(
                call.id(),
                call.title(),
                call.name(),
                call.kind(),
                call.status(),
                WITHHELD,
                locations,
                Json.ABSENT,
                Json.ABSENT,
                call.cancellable());
    }

    /** Takes paths as a tool spells them. */
    public boolean namesIgnored(List<String> paths) {
        learn(paths.stream());
        return paths.stream().anyMatch(path -> known.getOrDefault(path, false));
    }

    private void learn(Stream<String> paths) {
        Map<String, Path> fresh = new HashMap<>();
        paths.filter(path -> !known.containsKey(path) && path.indexOf('\0') < 0)
                .forEach(path -> fresh.put(path, workspace.resolve(path.replaceFirst("^file://", ""))));
        Set<Path> ignored = GitIgnoreCheck.among(fresh.values(), env);
        fresh.forEach((path, file) ->
                known.put(path, ignored.contains(file) || recorded.contains(PrivateFiles.realPath(file))));
    }

    /** A command's location is only where it runs. */
    private static Stream<String> paths(Entry entry) {
        return entry instanceof Entry.ToolCall call && !call.kind().equals(ToolKind.EXECUTE)
                ? ToolPaths.of(call).stream()
                : Stream.empty();
    }
}
