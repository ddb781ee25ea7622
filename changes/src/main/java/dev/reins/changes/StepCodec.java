package dev.reins.changes;

import dev.reins.changes.StepLog.BegunTurn;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes and reads the fields of the lines in steps.jsonl. Reading a damaged line throws a {@link RuntimeException}. */
final class StepCodec {
    private static final Pattern VERSION = Pattern.compile("[0-7]{1,7}( \\p{XDigit}{40})?");

    private StepCodec() {}

    static Json begin(int turn, Path workspace, String prefix, List<CoveredFolder> folders, LedgerOptions options) {
        List<Json> covered = folders.stream()
                .map(each -> Json.object("path", text(each.top()), "rules", Words.of(each.rules())))
                .toList();
        return Json.object("turn", turn, "workspace", text(workspace), "prefix", RawPaths.text(prefix))
                .with("folders", covered)
                .with("purpose", Words.of(options.purpose()));
    }

    /** Format 1 has neither folders nor a purpose. It covered the workspace alone, and took every change for the agent's. */
    static BegunTurn begun(Json line) {
        List<CoveredFolder> folders = line.get("folders").items().stream()
                .map(each ->
                        new CoveredFolder(path(each.get("path")), word(CoveredFolder.Rules.class, each.get("rules"))))
                .toList();
        return new BegunTurn(
                number(line, "turn"),
                time(line),
                path(line.get("workspace")),
                RawPaths.fromText(line.get("prefix").string("")),
                folders,
                folders.isEmpty()
                        ? LedgerOptions.Purpose.PATCH
                        : word(LedgerOptions.Purpose.class, line.get("purpose")),
                line.get("shared").isTrue());
    }

    static Json end(int turn, TurnOutcome outcome) {
        List<Json> moves = outcome.moves().stream()
                .map(each -> json(each.move())
                        .with("by", each.author() == ChangeAuthor.AGENT ? null : Words.of(each.author()))
                        .with("withheld", each.withheld() ? Json.of(true) : null)
                        .with("moved_in", each.movedIn() ? Json.of(true) : null))
                .toList();
        List<Json> uncovered = outcome.uncovered().stream()
                .map(each -> Json.object("path", each.path(), "reason", Words.of(each.reason())))
                .toList();
        return Json.object("turn", turn, "interrupted", outcome.interrupted(), "shared", outcome.shared())
                .with("moves", moves)
                .with("uncovered", uncovered)
                .with("late", RawPaths.texts(outcome.doubted()))
                .with("workspace_gone", outcome.workspaceGone() ? Json.of(true) : null);
    }

    static TurnOutcome outcome(Json line, boolean sharedAtStart) {
        List<TurnMove> moves = new ArrayList<>();
        for (Json each : items(line, "moves")) {
            ChangeAuthor author =
                    each.get("by").hasValue() ? word(ChangeAuthor.class, each.get("by")) : ChangeAuthor.AGENT;
            moves.add(new TurnMove(
                    move(each),
                    author,
                    each.get("withheld").isTrue(),
                    each.get("moved_in").isTrue()));
        }
        List<UncoveredPath> uncovered = line.get("uncovered").items().stream()
                .map(each -> new UncoveredPath(
                        each.get("path").string(""), word(UncoveredPath.Reason.class, each.get("reason"))))
                .toList();
        Set<String> doubted = new HashSet<>();
        line.get("late").items().forEach(path -> doubted.add(RawPaths.fromText(path.string(""))));
        return new TurnOutcome(
                List.copyOf(moves),
                uncovered,
                Set.copyOf(doubted),
                line.get("interrupted").isTrue(),
                sharedAtStart || line.get("shared").isTrue(),
                line.get("workspace_gone").isTrue());
    }

    static List<VersionMove> moves(Json line) {
        return items(line, "moves").stream().map(StepCodec::move).toList();
    }

    static List<Json> json(List<VersionMove> moves) {
        return moves.stream().map(StepCodec::json).toList();
    }

    private static Json json(VersionMove move) {
        return Json.object("path", RawPaths.text(move.path()))
                .with("from", move.from().text())
                .with("to", move.to().text());
    }

    private static VersionMove move(Json json) {
        String path = RawPaths.fromText(Objects.requireNonNull(json.get("path").string()));
        return new VersionMove(path, version(json.get("from")), version(json.get("to")));
    }

    static Json json(PartialRevert state) {
        return json(new VersionMove(state.path(), state.from(), state.to()))
                .with("turn", state.turn())
                .with("old_path", state.oldPath().equals(state.path()) ? null : RawPaths.text(state.oldPath()))
                .with("whole", state.whole())
                .with("restored", ranges(state.restored()))
                .with("dropped", ranges(state.dropped()))
                .with("kept", state.kept().text());
    }

    static PartialRevert partialRevert(Json line) {
        VersionMove change = move(line);
        return new PartialRevert(
                number(line, "turn"),
                RawPaths.fromText(line.get("old_path").string(RawPaths.text(change.path()))),
                change.path(),
                change.from(),
                change.to(),
                line.get("whole").isTrue(),
                lines(items(line, "restored")),
                lines(items(line, "dropped")),
                version(line.get("kept")));
    }

    private static List<Json> ranges(BitSet lines) {
        List<Json> ranges = new ArrayList<>();
        for (int start = lines.nextSetBit(0); start >= 0; start = lines.nextSetBit(lines.nextClearBit(start))) {
            ranges.add(Json.object("first", start + 1, "last", lines.nextClearBit(start)));
        }
        return ranges;
    }

    private static BitSet lines(List<Json> ranges) {
        BitSet lines = new BitSet();
        ranges.forEach(range -> lines.set(number(range, "first") - 1, number(range, "last")));
        return lines;
    }

    private static FileVersion version(Json json) {
        if (!VERSION.matcher(json.string("")).matches()) {
            throw new IllegalArgumentException(json + " is no version");
        }
        return FileVersion.parse(json.string(""));
    }

    private static List<Json> items(Json line, String key) {
        if (!line.get(key).isArray()) {
            throw new IllegalArgumentException("It has no " + key);
        }
        return line.get(key).items();
    }

    static int number(Json line, String key) {
        return Math.toIntExact(Objects.requireNonNull(line.get(key).integer()));
    }

    static Instant time(Json line) {
        return Instant.ofEpochMilli(Objects.requireNonNull(line.get("time").integer()));
    }

    private static <E extends Enum<E>> E word(Class<E> type, Json json) {
        return Enum.valueOf(type, json.string("").toUpperCase(Locale.ROOT));
    }

    private static String text(Path path) {
        return RawPaths.text(RawPaths.raw(path));
    }

    private static Path path(Json json) {
        return RawPaths.locate(Path.of("/"), RawPaths.fromText(Objects.requireNonNull(json.string())));
    }
}
