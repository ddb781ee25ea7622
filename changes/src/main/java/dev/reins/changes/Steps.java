package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The file steps.jsonl, and the state that its lines add up to. Each question first reads the lines that have been added,
 * so it also follows a file that another process writes. Any thread may use it.
 */
final class Steps {
    private static final int VERSION = 1;

    /** A turn that has begun. */
    record Open(int number, Instant began, String workspace, boolean shared) {}

    /**
     * A turn that has ended.
     *
     * @param late the files of an interrupted turn that may have changed after it
     */
    record Ended(Open start, Instant ended, boolean interrupted, boolean shared, Delta delta, Set<String> late) {}

    /** An undo or a redo, as planned or as carried out. */
    record Restoring(boolean undo, int turn, List<Move> moves) {}

    private final Path file;
    private final Clock clock;
    private final NavigableMap<Integer, Ended> turns = new TreeMap<>();

    /** Only of the turns that an undo or a redo has touched. */
    private final Map<Integer, Reverts> reverts = new TreeMap<>();

    private final Map<Integer, Set<String>> told = new HashMap<>();
    private final Map<String, Move> net = new TreeMap<>();
    private final Set<String> touched = new HashSet<>();
    private long position;
    private int undos;
    private String prefix = "";
    private @Nullable Open open;
    private @Nullable Restoring pending;

    Steps(Path store, Clock clock) {
        this.file = fileIn(store);
        this.clock = clock;
    }

    static Path fileIn(Path store) {
        return store.resolve("steps.jsonl");
    }

    /** Takes in the whole lines that were added since the last call. */
    synchronized Steps refresh() throws IOException {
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
        Stream.of(turns, reverts, told, net).forEach(Map::clear);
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
                open = new Open(
                        number(line, "turn"),
                        time(line),
                        line.get("workspace").string("").intern(),
                        line.get("shared").isTrue());
                prefix = Names.fromText(line.get("prefix").string(""));
            }
            case "end" -> ended(Objects.requireNonNull(open), line);
            case "plan" -> pending = new Restoring(line.get("undo").isTrue(), number(line, "turn"), moves(line));
            case "undo", "redo" -> restored(line);
            case "told" -> {
                told.clear();
                reverts.keySet().forEach(turn -> told.put(turn, reverted(turn)));
            }
            default -> {}
        }
    }

    private void ended(Open start, Json line) {
        List<Uncovered> uncovered = line.get("uncovered").items().stream()
                .map(each -> new Uncovered(
                        each.get("path").string(""),
                        Uncovered.Reason.valueOf(each.get("reason").string("").toUpperCase(Locale.ROOT))))
                .toList();
        Delta delta = new Delta(List.copyOf(moves(line)), List.copyOf(uncovered));
        turns.put(
                start.number,
                new Ended(
                        start,
                        time(line),
                        line.get("interrupted").isTrue(),
                        start.shared || line.get("shared").isTrue(),
                        delta,
                        line.get("late").items().stream()
                                .map(path -> Names.fromText(path.string("")))
                                .collect(Collectors.toUnmodifiableSet())));
        touched.addAll(Move.files(delta.moves()));
        delta.moves().forEach(this::addToNet);
        open = null;
    }

    private void restored(Json line) {
        Reverts turn = reverts(number(line, "turn"));
        reverts.put(number(line, "turn"), turn);
        undos++;
        for (Move move : moves(line)) {
            if (line.get("step").string("").equals("undo")) {
                turn.undid(undos, move);
            } else {
                turn.redid(move);
            }
            addToNet(move);
        }
        pending = null;
    }

    private void addToNet(Move move) {
        if (touched.contains(move.path())) {
            Move earlier = net.remove(move.path());
            Version from = earlier == null ? move.from() : earlier.from();
            if (!from.text().equals(move.to().text())) {
                net.put(move.path(), new Move(move.path(), from, move.to()));
            }
        }
    }

    private static int number(Json line, String key) {
        return Math.toIntExact(Objects.requireNonNull(line.get(key).integer()));
    }

    private static Instant time(Json line) {
        return Instant.ofEpochMilli(Objects.requireNonNull(line.get("time").integer()));
    }

    private static List<Move> moves(Json line) {
        return line.get("moves").items().stream()
                .map(move -> new Move(
                        Names.fromText(move.get("path").string("")),
                        Version.parse(move.get("from").string("")),
                        Version.parse(move.get("to").string(""))))
                .toList();
    }

    private static List<Json> json(List<Move> moves) {
        return moves.stream()
                .map(move -> Json.object(
                        "path",
                        Names.text(move.path()),
                        "from",
                        move.from().text(),
                        "to",
                        move.to().text()))
                .toList();
    }

    void begin(int turn, Path folder, String pathInRepository, boolean shared) throws IOException {
        append(
                "begin",
                Json.object(
                        "turn",
                        turn,
                        "workspace",
                        Names.text(Names.raw(folder)),
                        "prefix",
                        Names.text(pathInRepository),
                        "shared",
                        shared),
                false);
    }

    void end(int turn, Delta delta, boolean interrupted, boolean shared, Set<String> late) throws IOException {
        List<Json> uncovered = delta.uncovered().stream()
                .map(each -> Json.object(
                        "path", each.path(), "reason", each.reason().name().toLowerCase(Locale.ROOT)))
                .toList();
        append(
                "end",
                Json.object(
                        "turn",
                        turn,
                        "interrupted",
                        interrupted,
                        "shared",
                        shared,
                        "moves",
                        json(delta.moves()),
                        "uncovered",
                        uncovered,
                        "late",
                        Names.texts(late)),
                false);
    }

    /** The plan is on the disk before any file is overwritten, because it alone names what was there. */
    void plan(Restoring plan) throws IOException {
        append("plan", Json.object("turn", plan.turn, "undo", plan.undo, "moves", json(plan.moves)), true);
    }

    void done(Restoring done) throws IOException {
        append(done.undo ? "undo" : "redo", Json.object("turn", done.turn, "moves", json(done.moves)), false);
    }

    void told() throws IOException {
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

    synchronized @Nullable Open open() {
        return open;
    }

    synchronized @Nullable Restoring pending() {
        return pending;
    }

    synchronized @Nullable Ended turn(int number) {
        return turns.get(number);
    }

    synchronized int lastTurn() {
        return Math.max(open == null ? 0 : open.number, turns.isEmpty() ? 0 : turns.lastKey());
    }

    synchronized boolean hasTurns() {
        return !turns.isEmpty();
    }

    synchronized List<Ended> turns() {
        return List.copyOf(turns.values());
    }

    /** For each path that a turn touched, the way from before the first step that changed it to after the last. */
    synchronized List<Move> net() {
        return List.copyOf(net.values());
    }

    private Reverts reverts(int turn) {
        Reverts known = reverts.get(turn);
        Ended ended = turns.get(turn);
        return known != null ? known : new Reverts(ended == null ? List.of() : ended.delta.moves());
    }

    synchronized List<Reverts.Undone> undone(int turn) {
        return reverts(turn).undone();
    }

    synchronized List<Move> toUndo(int turn) {
        return reverts(turn).toUndo();
    }

    synchronized Set<String> reverted(int turn) {
        return reverts(turn).reverted();
    }

    synchronized List<Untold> untold() {
        List<Untold> untold = new ArrayList<>();
        for (int turn : reverts.keySet()) {
            Set<String> now = reverted(turn);
            Set<String> known = told.getOrDefault(turn, Set.of());
            untold.add(new Untold(
                    turn,
                    true,
                    Names.texts(
                            now.stream().filter(path -> !known.contains(path)).toList())));
            untold.add(new Untold(
                    turn,
                    false,
                    Names.texts(
                            known.stream().filter(path -> !now.contains(path)).toList())));
        }
        return untold.stream().filter(each -> !each.paths().isEmpty()).toList();
    }
}
