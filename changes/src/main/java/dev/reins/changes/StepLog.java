package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The file steps.jsonl, and the state that its lines add up to. Each question first reads the lines that have been added,
 * so it also follows a file that another process writes. A damaged line costs only what it recorded. Any thread may use it.
 */
final class StepLog {
    private static final int VERSION = 2;

    /**
     * A turn that has begun.
     *
     * @param prefix the workspace's raw path in its repository; empty at the top or in none
     * @param folders what its snapshots cover; none in format 1
     */
    record BegunTurn(
            int number,
            Instant began,
            Path workspace,
            String prefix,
            List<CoveredFolder> folders,
            LedgerOptions.Purpose purpose,
            boolean shared) {
        /** The same, with an earlier turn's objects if they are equal, since a session keeps all its turns in memory. */
        BegunTurn sharingPlacesOf(@Nullable BegunTurn earlier) {
            return earlier != null && earlier.workspace.equals(workspace) && earlier.folders.equals(folders)
                    ? new BegunTurn(number, began, earlier.workspace, prefix, earlier.folders, purpose, shared)
                    : this;
        }
    }

    /** A turn that has ended. */
    record EndedTurn(BegunTurn start, Instant ended, TurnOutcome outcome) {
        int number() {
            return start.number;
        }
    }

    /** An undo or a redo, as planned or as carried out. */
    record RestorePlan(boolean undo, int turn, List<VersionMove> moves) {}

    private final Path file;
    private final Clock clock;
    private final NavigableMap<Integer, EndedTurn> turns = new TreeMap<>();

    /** Only of the turns that an undo or a redo has touched. */
    private final Map<Integer, TurnReverts> reverts = new TreeMap<>();

    private final Map<Integer, Set<String>> reported = new HashMap<>();
    private NetAgentChanges net = new NetAgentChanges();
    private final PartialReverts partial = new PartialReverts();
    private final Map<String, Integer> lastTurnOfPath = new HashMap<>();
    private long position;
    private long version;
    private int damagedLines;
    private int undos;
    /** The turn whose undo was cut short, if nothing has happened since; else 0. */
    private int halfUndone;

    private @Nullable BegunTurn lastBegun;
    private @Nullable BegunTurn open;
    private @Nullable RestorePlan pending;

    StepLog(Path store, Clock clock) {
        this.file = fileIn(store);
        this.clock = clock;
    }

    static Path fileIn(Path store) {
        return store.resolve("steps.jsonl");
    }

    /** Takes in the whole lines that were added since the last call. */
    synchronized StepLog refresh() throws IOException {
        long size = Files.exists(file) ? Files.size(file) : 0;
        if (size < position) {
            startOver();
        }
        if (size == position) {
            return this;
        }
        byte[] added;
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(position);
            added = new FileInputStream(in.getFD()).readAllBytes();
        }
        for (int start = 0, end = 0; end < added.length; end++) {
            if (added[end] == '\n') {
                try {
                    apply(Json.parse(new String(added, start, end - start, UTF_8)));
                } catch (RuntimeException damaged) {
                    damagedLines++;
                }
                position += end + 1 - start;
                start = end + 1;
            }
        }
        return this;
    }

    /** The file was removed, and all that it named with it. */
    private void startOver() {
        Stream.of(turns, reverts, reported, lastTurnOfPath).forEach(Map::clear);
        partial.clear();
        net = new NetAgentChanges();
        position = 0;
        damagedLines = 0;
        open = null;
        pending = null;
    }

    private void apply(Json line) throws IOException {
        if (position == 0) {
            version = StepCodec.number(line, "version");
            if (version > VERSION) {
                throw new IOException(file + " has format version " + version + ", and this Reins reads up to "
                        + VERSION + ". Update Reins to open it");
            }
        }
        String step = line.get("step").string("");
        if (pending != null && (step.equals("begin") || step.equals("plan"))) {
            // The line that says how far it came is damaged.
            restored(pending);
        }
        switch (step) {
            case "begin" -> open = lastBegun = StepCodec.begun(line).sharingPlacesOf(lastBegun);
            case "end" -> ended(line);
            case "plan" -> pending = plan(line.get("undo").isTrue(), line);
            case "undo", "redo" -> restored(plan(step.equals("undo"), line));
            case "lines" ->
                revertedLines(StepCodec.partialRevert(line), line.get("undo").isTrue());
            case "told" -> {
                partial.markReported();
                reported.clear();
                reverts.keySet().forEach(turn -> reported.put(turn, revertedOfAgent(turn)));
            }
            default -> {}
        }
    }

    private static RestorePlan plan(boolean undo, Json line) {
        return new RestorePlan(undo, StepCodec.number(line, "turn"), StepCodec.moves(line));
    }

    private void ended(Json line) {
        int number = StepCodec.number(line, "turn");
        Instant time = StepCodec.time(line);
        BegunTurn start = open;
        if (start == null || start.number != number) {
            // Its first line is damaged. The empty path stands for wherever the ledger's workspace is.
            Path workspace = lastBegun == null ? Path.of("") : lastBegun.workspace;
            String prefix = lastBegun == null ? "" : lastBegun.prefix;
            start = new BegunTurn(number, time, workspace, prefix, List.of(), LedgerOptions.Purpose.UNDO, false);
        }
        TurnOutcome outcome = StepCodec.outcome(line, start.shared);
        turns.put(number, new EndedTurn(start, time, outcome));
        net.addTurn(outcome);
        outcome.agents().forEach(each -> lastTurnOfPath.put(each.path(), number));
        open = null;
        halfUndone = 0;
    }

    private void restored(RestorePlan done) {
        TurnReverts turn = reverts(done.turn);
        reverts.put(done.turn, turn);
        // An undo that finishes another is one with it, so that a redo puts back both.
        undos += done.undo && halfUndone == done.turn ? 0 : 1;
        for (VersionMove move : done.moves) {
            if (done.undo) {
                turn.undid(undos, move);
            } else {
                turn.redid(move);
            }
            if (!turn.isOthers(move.path())) {
                net.addMove(move);
            }
        }
        halfUndone = done.undo && pending != null && !pending.moves.equals(done.moves) ? done.turn : 0;
        pending = null;
    }

    private void revertedLines(PartialRevert next, boolean undo) {
        undos += undo ? 1 : 0;
        partial.add(next, undo, undos).movesTo(next).forEach(net::addMove);
        if (isOfOneTurn(next)) {
            TurnReverts ofTurn = reverts(next.turn());
            reverts.put(next.turn(), ofTurn);
            ofTurn.keepOnly(
                    next.withAll().movesTo(next.withNone()), next.withAll().movesTo(next));
        }
    }

    /** Whether a change is one turn's own move, and not the sum of several. An undo of that turn then knows of its reverted lines. */
    synchronized boolean isOfOneTurn(PartialRevert change) {
        EndedTurn turn = turns.get(change.turn());
        return turn != null
                && turn.outcome.agents().stream()
                        .map(TurnMove::move)
                        .toList()
                        .containsAll(change.withAll().movesTo(change.withNone()));
    }

    /** The latest turn in which the agent changed a path; 0 if it never did. */
    synchronized int lastTurnOf(String path) {
        return lastTurnOfPath.getOrDefault(path, 0);
    }

    void begin(Json fields) throws IOException {
        append("begin", fields, false);
    }

    void end(int turn, TurnOutcome outcome) throws IOException {
        append("end", StepCodec.end(turn, outcome), false);
    }

    /** The plan is on the disk before any file is overwritten, because it alone names what was there. */
    void plan(RestorePlan plan) throws IOException {
        append("plan", Json.object("turn", plan.turn, "undo", plan.undo, "moves", StepCodec.json(plan.moves)), true);
    }

    void done(RestorePlan done) throws IOException {
        append(done.undo ? "undo" : "redo", Json.object("turn", done.turn, "moves", StepCodec.json(done.moves)), false);
    }

    /** It is on the disk before the file is overwritten, as a plan is. */
    void lines(PartialRevert next, boolean undo) throws IOException {
        append("lines", StepCodec.json(next).with("undo", undo), true);
    }

    void reported() throws IOException {
        append("told", Json.object(), false);
    }

    private synchronized void append(String step, Json fields, boolean durably) throws IOException {
        refresh();
        Json line = Json.object("step", step, "time", clock.millis());
        for (Map.Entry<String, Json> field : fields.fields().entrySet()) {
            line = line.with(field.getKey(), field.getValue());
        }
        if (!Files.exists(file)) {
            PrivateFiles.createFile(file);
        }
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            // Drops a line that a crash tore.
            out.setLength(position);
            // An earlier Reins would take a turn's other changes for the agent's, so it must refuse the file from here
            // on.
            if (position == 0 || (version < VERSION && step.equals("begin") && hasHeader(out, version))) {
                out.seek(0);
                out.write(header(VERSION));
                version = VERSION;
            }
            out.seek(out.length());
            out.write((line + "\n").getBytes(UTF_8));
            if (durably) {
                out.getFD().sync();
            }
        }
        refresh();
    }

    private static byte[] header(long format) {
        return (Json.object("format", "reins-steps", "version", format) + "\n").getBytes(UTF_8);
    }

    private static boolean hasHeader(RandomAccessFile log, long format) throws IOException {
        byte[] start = new byte[header(format).length];
        return log.read(start) == start.length && Arrays.equals(start, header(format));
    }

    synchronized int damagedLines() {
        return damagedLines;
    }

    synchronized @Nullable BegunTurn open() {
        return open;
    }

    synchronized @Nullable RestorePlan pending() {
        return pending;
    }

    synchronized @Nullable EndedTurn turn(int number) {
        return turns.get(number);
    }

    synchronized int lastTurn() {
        return Math.max(open == null ? 0 : open.number, turns.isEmpty() ? 0 : turns.lastKey());
    }

    synchronized boolean hasTurns() {
        return !turns.isEmpty();
    }

    synchronized List<EndedTurn> turns() {
        return List.copyOf(turns.values());
    }

    /** The latest first. */
    synchronized List<PartialReverts.Standing> partialReverts() {
        return partial.all();
    }

    synchronized PartialRevert stateOf(PartialRevert change) {
        return partial.stateOf(change);
    }

    synchronized NetAgentChanges net() {
        return net.copy();
    }

    private TurnReverts reverts(int turn) {
        TurnReverts known = reverts.get(turn);
        EndedTurn ended = turns.get(turn);
        return known != null ? known : new TurnReverts(ended == null ? List.of() : ended.outcome.moves());
    }

    synchronized List<TurnReverts.UndoneMove> undone(int turn) {
        return reverts.containsKey(turn) ? reverts(turn).undone() : List.of();
    }

    /** The moves that would take back what is left of a turn, whoever's it is. */
    synchronized List<VersionMove> toUndo(int turn) {
        return reverts(turn).toUndo();
    }

    synchronized Set<String> reverted(int turn) {
        return reverts.containsKey(turn) ? reverts(turn).reverted() : Set.of();
    }

    private Set<String> revertedOfAgent(int turn) {
        TurnReverts ofTurn = reverts(turn);
        return reverted(turn).stream()
                .filter(path -> !ofTurn.isOthers(path) && !ofTurn.isEmptied(path))
                .collect(Collectors.toSet());
    }

    synchronized List<UnreportedRevert> unreportedReverts() {
        List<UnreportedRevert> unreported = new ArrayList<>();
        for (int turn : reverts.keySet()) {
            Set<String> now = revertedOfAgent(turn);
            Set<String> known = reported.getOrDefault(turn, Set.of());
            unreported.add(new UnreportedRevert(turn, true, without(now, known)));
            unreported.add(new UnreportedRevert(turn, false, without(known, now)));
        }
        for (boolean reverted : List.of(true, false)) {
            unreported.add(new UnreportedRevert(0, reverted, RawPaths.texts(partial.unreported(reverted))));
        }
        return unreported.stream().filter(each -> !each.paths().isEmpty()).toList();
    }

    private static List<String> without(Set<String> paths, Set<String> others) {
        return RawPaths.texts(paths.stream().filter(not(others::contains)).toList());
    }
}
