package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The changes of one {@link ReviewScope}, line by line, with those that have been taken back still among them so that they can be put
 * back. It only reads, and any thread may use it.
 */
public final class ChangeReview {
    private static final int CONTEXT_LINES = 3;

    private final ChangeReader reader;
    private final ReviewScope scope;
    private final Changes changes;
    private final Path workspace;

    ChangeReview(ChangeReader reader, ReviewScope scope, long maxFileBytes) {
        this.reader = reader;
        this.scope = scope;
        Changes found = switch (scope) {
            case ReviewScope.OfTurn(int turn) -> reader.changes(turn);
            case ReviewScope.OfSession() -> reader.sessionChanges(this::withRevertedLines);
            case ReviewScope.OfWorktree(String base) ->
                FileTasks.attempt(
                        "compare the worktree with its base",
                        () -> new WorkingTreeChanges(reader, maxFileBytes).since(base, this::withRevertedLines));
        };
        changes = found.describing(file -> countingKept(file, reader.steps().stateOf(changeOf(found, file))));
        workspace = scope instanceof ReviewScope.OfTurn(int turn)
                ? reader.workspace(reader.ended(turn))
                : reader.latestWorkspace();
    }

    private PartialRevert changeOf(Changes all, FileChange file) {
        int turn = scope instanceof ReviewScope.OfTurn(int number)
                ? number
                : reader.steps().lastTurnOf(RawPaths.fromText(file.path()));
        return all.differOf(file).change(file, turn);
    }

    /** Where a file is just what reverted lines have left of an earlier change, that change stands for it. */
    private List<TurnMove> withRevertedLines(List<TurnMove> net) {
        Map<String, TurnMove> moves = new TreeMap<>();
        net.forEach(each -> moves.put(each.path(), each));
        NetAgentChanges agents = reader.read().net();
        for (PartialReverts.Standing each : reader.steps().partialReverts()) {
            PartialRevert state = each.state();
            List<VersionMove> found = Stream.of(state.oldPath(), state.path())
                    .distinct()
                    .map(moves::get)
                    .filter(Objects::nonNull)
                    .map(TurnMove::move)
                    .toList();
            boolean inScope = (scope instanceof ReviewScope.OfWorktree || state.turn() > 0)
                    && state.turn() == reader.steps().lastTurnOf(state.path());
            if (inScope && found.equals(state.withAll().movesTo(state))) {
                for (VersionMove move : state.withAll().movesTo(state.withNone())) {
                    moves.put(
                            move.path(),
                            new TurnMove(move, agents.authorOf(move.path()), agents.isWithheld(move.path()), false));
                }
            }
        }
        return List.copyOf(moves.values());
    }

    private static FileChange countingKept(FileChange file, PartialRevert state) {
        boolean reverted = file.reverted() || state.withAll().movesTo(state).isEmpty();
        return new FileChange(
                file.kind(),
                file.path(),
                file.oldPath(),
                file.oldMode(),
                file.newMode(),
                file.binary(),
                reverted
                        ? file.linesAdded()
                        : Math.max(0, file.linesAdded() - state.dropped().cardinality()),
                reverted
                        ? file.linesRemoved()
                        : Math.max(0, file.linesRemoved() - state.restored().cardinality()),
                reverted,
                file.author(),
                file.withheld(),
                file.movedIn());
    }

    public ReviewScope scope() {
        return scope;
    }

    /** The counts of a file that is reverted in part are of what is left. */
    public Changes changes() {
        return changes;
    }

    /** Where one of its files is. */
    public Path locate(FileChange file) {
        return RawPaths.locate(workspace, RawPaths.fromText(file.path()));
    }

    /** Names the two sides of a file's change, so it differs once the file has changed again. Reverting lines does not alter it. */
    public String version(FileChange file) {
        PartialRevert change = changeOf(changes, file);
        return change.from().text() + ":" + change.to().text();
    }

    /** Whether lines of a file have been taken back, and not the file as a whole by an undo. */
    public boolean hasRevertedLines(FileChange file) {
        return !stateOf(file).isNone() && !isUndone(file);
    }

    PartialRevert stateOf(FileChange file) {
        return reader.read().stateOf(changeOf(changes, file));
    }

    /** Whether an undo of its turn has taken the file back. */
    public boolean isUndone(FileChange file) {
        String path = RawPaths.fromText(file.path());
        return scope instanceof ReviewScope.OfTurn(int turn)
                && file.reverted()
                && reader.steps().undone(turn).stream()
                        .anyMatch(each -> each.move().path().equals(path));
    }

    Path workspace() {
        return workspace;
    }

    /** A file's changed lines with some around them. There are none if it is withheld, no text, or very large. */
    public List<ReviewLine> lines(FileChange file) {
        PartialRevert state = stateOf(file);
        if (file.withheld() || file.binary()) {
            return List.of();
        }
        return FileTasks.attempt("compare " + file.path(), () -> {
            try (TextComparer comparer = new TextComparer(reader.store().env());
                    LooseBlobs loose = new LooseBlobs(comparer.file("loose"), reader.store())) {
                loose.addAll(changes.differOf(file).contentsOf(state));
                String before = loose.read(state.from());
                String after = loose.read(state.to());
                if (!TextComparer.isText(before) || !TextComparer.isText(after)) {
                    return List.<ReviewLine>of();
                }
                int[] onDisk = placesOnDisk(locate(file), after, comparer);
                return lines(
                        Hunk.linesOf(before),
                        comparer.hunks(before, after),
                        file.reverted() ? state.withAll() : state,
                        onDisk);
            }
        });
    }

    /** For each line of a text, and for its end, the number of the line at that place in the file. */
    private static int[] placesOnDisk(Path file, String text, TextComparer comparer) throws IOException {
        int[] places = IntStream.rangeClosed(1, Hunk.linesOf(text).size() + 1).toArray();
        FileStat stat = FileStat.of(file);
        if (stat != null && stat.type() == FileVersion.FILE && stat.size() <= TextComparer.MAX_TEXT_BYTES) {
            int line = 0;
            int shift = 0;
            for (Hunk hunk : comparer.hunks(text, RawPaths.raw(Files.readAllBytes(file)))) {
                for (; line < hunk.end(); line++) {
                    places[line] = Math.min(places[line] + shift, hunk.newEnd() + 1);
                }
                shift = hunk.newEnd() - hunk.end();
            }
            for (; line < places.length; line++) {
                places[line] += shift;
            }
        }
        return places;
    }

    private static List<ReviewLine> lines(List<String> old, List<Hunk> hunks, PartialRevert state, int[] onDisk) {
        List<ReviewLine> lines = new ArrayList<>();
        int shown = 0;
        for (int i = 0; i < hunks.size(); i++) {
            Hunk hunk = hunks.get(i);
            for (int at = Math.max(shown, hunk.start() - CONTEXT_LINES); at < hunk.start(); at++) {
                int place = at + hunk.newStart() - hunk.start();
                lines.add(line(at + 1, place + 1, onDisk[place], old.get(at), false));
            }
            for (int at = hunk.start(); at < hunk.end(); at++) {
                lines.add(line(
                        at + 1,
                        0,
                        onDisk[hunk.newStart()],
                        old.get(at),
                        state.whole() || state.restored().get(at)));
            }
            for (int at = hunk.newStart(); at < hunk.newEnd(); at++) {
                String text = hunk.lines().get(at - hunk.newStart());
                lines.add(line(
                        0,
                        at + 1,
                        onDisk[at],
                        text,
                        state.whole() || state.dropped().get(at)));
            }
            shown = Math.min(
                    hunk.end() + CONTEXT_LINES,
                    i + 1 < hunks.size() ? hunks.get(i + 1).start() : old.size());
            for (int at = hunk.end(); at < shown; at++) {
                int place = at + hunk.newEnd() - hunk.end();
                lines.add(line(at + 1, place + 1, onDisk[place], old.get(at), false));
            }
        }
        return lines;
    }

    private static ReviewLine line(int oldNumber, int newNumber, int diskNumber, String raw, boolean reverted) {
        String lineBreak = raw.endsWith("\r\n") ? "\r\n" : raw.endsWith("\n") ? "\n" : "";
        String text = new String(RawPaths.bytes(raw.substring(0, raw.length() - lineBreak.length())), UTF_8);
        return new ReviewLine(oldNumber, newNumber, diskNumber, text, lineBreak, reverted);
    }
}
