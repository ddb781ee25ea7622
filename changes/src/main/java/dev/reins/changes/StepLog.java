package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import dev.reins.client.conventions.Words;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The file steps.jsonl, and the state that its lines add up to. Each question first reads the lines that have been added,
 * so it also follows a file that another process writes. Any thread may use it.
 */
final class StepLog {
    private static final int VERSION = 1;

    /** A turn that has begun. */
    record BegunTurn(int number, Instant began, String workspace, boolean shared) {}

    /**
     * A turn that has ended.
     *
     * @param late the files of an interrupted turn that may have changed after it
     */
    record EndedTurn(
            BegunTurn start,
            Instant ended,
            boolean interrupted,
            boolean shared,
            SnapshotDelta delta,
            Set<String> late) {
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
    private final Map<String, VersionMove> net = new TreeMap<>();
    private final Set<String> touched = new HashSet<>();
    private long position;
    private int undos;
    private String prefix = "";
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
                } catch (RuntimeException e) {
                    throw new IOException(file + " is damaged at byte " + position, e);
                }
                position += end + 1 - start;
                start = end + 1;
            }
        }
        return this;
    }

    /** The file was removed, and all that it named with it. */
    private void startOver() {
        Stream.of(turns, reverts, reported, net).forEach(Map::clear);
        touched.clear();
        position = 0;
        open = null;
        pending = null;
    }

    private void apply(Json line) throws IOException {
        if (position == 0 && number(line, "version") > VERSION) {
            throw new IOException(file + " has format version " + line.get("version") + ", and this Reins reads up to "
                    + VERSION + ". Update Reins to open it");
        }
        switch (line.get("step").string("")) {
            case "begin" -> {
                String workspace = line.get("workspace").string("").intern();
                boolean shared = line.get("shared").isTrue();
                open = new BegunTurn(number(line, "turn"), time(line), workspace, shared);
                prefix = RawPaths.fromText(line.get("prefix").string(""));
            }
            case "end" -> ended(Objects.requireNonNull(open), line);
            case "plan" -> pending = new RestorePlan(line.get("undo").isTrue(), number(line, "turn"), moves(line));
            case "undo", "redo" -> restored(line);
            case "told" -> {
                reported.clear();
                reverts.keySet().forEach(turn -> reported.put(turn, reverted(turn)));
            }
            default -> {}
        }
    }

    private void ended(BegunTurn start, Json line) {
        List<UncoveredPath> uncovered = new ArrayList<>();
        for (Json each : line.get("uncovered").items()) {
            String reason = each.get("reason").string("").toUpperCase(Locale.ROOT);
            uncovered.add(new UncoveredPath(each.get("path").string(""), UncoveredPath.Reason.valueOf(reason)));
        }
        Set<String> late = new HashSet<>();
        line.get("late").items().forEach(path -> late.add(RawPaths.fromText(path.string(""))));
        SnapshotDelta delta = new SnapshotDelta(List.copyOf(moves(line)), List.copyOf(uncovered));
        boolean interrupted = line.get("interrupted").isTrue();
        boolean shared = start.shared || line.get("shared").isTrue();
        turns.put(start.number, new EndedTurn(start, time(line), interrupted, shared, delta, Set.copyOf(late)));
        touched.addAll(VersionMove.files(delta.moves()));
        delta.moves().forEach(this::addToNet);
        open = null;
    }

    private void restored(Json line) {
        TurnReverts turn = reverts(number(line, "turn"));
        reverts.put(number(line, "turn"), turn);
        undos++;
        for (VersionMove move : moves(line)) {
            if (line.get("step").string("").equals("undo")) {
                turn.undid(undos, move);
            } else {
                turn.redid(move);
            }
            addToNet(move);
        }
        pending = null;
    }

    private void addToNet(VersionMove move) {
        if (touched.contains(move.path())) {
            VersionMove earlier = net.remove(move.path());
            FileVersion from = earlier == null ? move.from() : earlier.from();
            if (!from.text().equals(move.to().text())) {
                net.put(move.path(), new VersionMove(move.path(), from, move.to()));
            }
        }
    }

    private static int number(Json line, String key) {
        return Math.toIntExact(Objects.requireNonNull(line.get(key).integer()));
    }

    private static Instant time(Json line) {
        return Instant.ofEpochMilli(Objects.requireNonNull(line.get("time").integer()));
    }

    private static List<VersionMove> moves(Json line) {
        return line.get("moves").items().stream()
                .map(move -> new VersionMove(
                        RawPaths.fromText(move.get("path").string("")),
                        FileVersion.parse(move.get("from").string("")),
                        FileVersion.parse(move.get("to").string(""))))
                .toList();
    }

    private static List<Json> json(List<VersionMove> moves) {
        return moves.stream()
                .map(move -> Json.object("path", RawPaths.text(move.path()))
                        .with("from", move.from().text())
                        .with("to", move.to().text()))
                .toList();
    }

    void begin(int turn, Path folder, String pathInRepository, boolean shared) throws IOException {
        Json fields = Json.object("turn", turn, "workspace", RawPaths.text(RawPaths.raw(folder)))
                .with("prefix", RawPaths.text(pathInRepository))
                .with("shared", shared);
        append("begin", fields, false);
    }

    void end(int turn, SnapshotDelta delta, boolean interrupted, boolean shared, Set<String> late) throws IOException {
        List<Json> uncovered = delta.uncovered().stream()
                .map(each -> Json.object("path", each.path(), "reason", Words.of(each.reason())))
                .toList();
        Json fields = Json.object("turn", turn, "interrupted", interrupted, "shared", shared)
                .with("moves", json(delta.moves()))
                .with("uncovered", uncovered)
                .with("late", RawPaths.texts(late));
        append("end", fields, false);
    }

    /** The plan is on the disk before any file is overwritten, because it alone names what was there. */
    void plan(RestorePlan plan) throws IOException {
        append("plan", Json.object("turn", plan.turn, "undo", plan.undo, "moves", json(plan.moves)), true);
    }

    void done(RestorePlan done) throws IOException {
        append(done.undo ? "undo" : "redo", Json.object("turn", done.turn, "moves", json(done.moves)), false);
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
        String header = position == 0 ? Json.object("format", "reins-steps", "version", VERSION) + "\n" : "";
        if (!Files.exists(file)) {
            PrivateFiles.createFile(file);
        }
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            // Drops a line that a crash tore.
            out.setLength(position);
            out.seek(position);
            out.write((header + line + "\n").getBytes(UTF_8));
            if (durably) {
                out.getFD().sync();
            }
        }
        refresh();
    }

    /** The workspace's raw path in its repository; empty at the top or in none. */
    synchronized String prefix() {
        return prefix;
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

    /** For each path that a turn touched, the way from before the first step that changed it to after the last. */
    synchronized List<VersionMove> net() {
        return List.copyOf(net.values());
    }

    private TurnReverts reverts(int turn) {
        TurnReverts known = reverts.get(turn);
        EndedTurn ended = turns.get(turn);
        return known != null ? known : new TurnReverts(ended == null ? List.of() : ended.delta.moves());
    }

    synchronized List<TurnReverts.UndoneMove> undone(int turn) {
        return reverts(turn).undone();
    }

    synchronized List<VersionMove> toUndo(int turn) {
        return reverts(turn).toUndo();
    }

    synchronized Set<String> reverted(int turn) {
        return reverts(turn).reverted();
    }

    synchronized List<UnreportedRevert> unreportedReverts() {
        List<UnreportedRevert> unreported = new ArrayList<>();
        for (int turn : reverts.keySet()) {
            Set<String> now = reverted(turn);
            Set<String> known = reported.getOrDefault(turn, Set.of());
            unreported.add(new UnreportedRevert(turn, true, without(now, known)));
            unreported.add(new UnreportedRevert(turn, false, without(known, now)));
        }
        return unreported.stream().filter(each -> !each.paths().isEmpty()).toList();
    }

    private static List<String> without(Set<String> paths, Set<String> others) {
        return RawPaths.texts(paths.stream().filter(not(others::contains)).toList());
    }
}
