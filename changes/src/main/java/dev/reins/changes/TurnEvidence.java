package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a running turn: when its tools ran, and the versions that its files were seen to have. It is also appended
 * to files, which other sessions read, and from which a turn is closed whose process has died. Times are the system's, in
 * nanoseconds. Any thread may use it.
 */
final class TurnEvidence {
    /**
     * A version that a path was seen to have.
     *
     * @param changed its change time or, if it was missing, that of the nearest folder
     * @param lookBegan the path cannot have been looked at before this
     * @param lookEnded nor after this
     */
    record Sighting(FileVersion version, long changed, long lookBegan, long lookEnded, boolean movedIn) {
        /** A moment at which the path had this version. */
        long time() {
            return version.isAbsent() ? lookBegan : Math.max(lookBegan, changed);
        }
    }

    private final List<Path> files;
    private final Map<String, List<ToolSpan>> tools = new LinkedHashMap<>();
    private final Map<String, List<Sighting>> sightings = new HashMap<>();
    private final NavigableSet<Long> scans = new TreeSet<>();
    private Json header = Json.ABSENT;
    private long ended;

    /** Each of the files gets all of it. With none it is kept in memory alone. */
    TurnEvidence(Path... files) {
        this.files = List.of(files);
    }

    /** Null if the file is missing or has no header. A torn or damaged line is passed over. */
    static @Nullable TurnEvidence read(Path file) {
        TurnEvidence evidence = new TurnEvidence();
        try {
            for (String line : new String(Files.readAllBytes(file), UTF_8).split("\n", -1)) {
                evidence.apply(Json.parseOrAbsent(line));
            }
        } catch (IOException | IllegalArgumentException goneOrDamaged) {
            // What was read so far holds.
        }
        return evidence.header.isObject() ? evidence : null;
    }

    /** @param heads the {@link HeadMoves#position} of each repository, by its top's real path */
    void begin(long time, List<Path> folders, Map<Path, String> heads, Json process) {
        Json commits = Json.object();
        for (Map.Entry<Path, String> head : heads.entrySet()) {
            commits = commits.with(text(head.getKey()), head.getValue());
        }
        List<String> tops = folders.stream().map(TurnEvidence::text).toList();
        add(Json.object("began", time, "folders", tops, "heads", commits, "process", process));
    }

    /** Replaces what was known of a tool. */
    void toolRan(String id, List<ToolSpan> spans) {
        add(Json.object(
                "tool", id, "spans", spans.stream().map(TurnEvidence::json).toList()));
    }

    void saw(String name, Sighting sighting) {
        add(Json.object("saw", RawPaths.text(name), "version", sighting.version.text())
                .with("changed", sighting.changed)
                .with("from", sighting.lookBegan)
                .with("to", sighting.lookEnded)
                .with("moved_in", sighting.movedIn));
    }

    /** Every change to a covered file before this moment has a sighting. */
    void scanned(long time) {
        add(Json.object("scanned", time));
    }

    void end(long time) {
        add(Json.object("ended", time));
    }

    private synchronized void add(Json line) {
        apply(line);
        for (Path file : files) {
            try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
                out.write((line + "\n").getBytes(UTF_8));
            } catch (IOException e) {
                // This process goes by its memory. Others take the missing tool's changes for nobody's, and leave them.
            }
        }
    }

    private void apply(Json line) {
        if (line.get("began").hasValue()) {
            header = line;
        } else if (line.get("tool").hasValue()) {
            List<Json> spans = line.get("spans").items();
            tools.put(
                    line.get("tool").string(""),
                    spans.stream().map(TurnEvidence::span).toList());
        } else if (line.get("saw").hasValue()) {
            Sighting sighting = new Sighting(
                    FileVersion.parse(line.get("version").string("")),
                    line.get("changed").integer(0),
                    line.get("from").integer(0),
                    line.get("to").integer(0),
                    line.get("moved_in").isTrue());
            String name = RawPaths.fromText(line.get("saw").string(""));
            sightings.computeIfAbsent(name, key -> new ArrayList<>()).add(sighting);
        } else if (line.get("scanned").hasValue()) {
            scans.add(line.get("scanned").integer(0));
        }
        ended = line.get("ended").integer(ended);
    }

    private static Json json(ToolSpan span) {
        return Json.object("from", FileStat.nanos(span.from()), "granted", span.granted())
                .with("completed", span.completed())
                .with("to", span.to() == null ? null : FileStat.nanos(span.to()))
                .with("path", span.path() == null ? null : text(span.path()));
    }

    private static ToolSpan span(Json json) {
        String path = json.get("path").string();
        Long to = json.get("to").integer();
        return new ToolSpan(
                path == null ? null : path(path),
                Instant.ofEpochSecond(0, json.get("from").integer(0)),
                to == null ? null : Instant.ofEpochSecond(0, to),
                json.get("granted").isTrue(),
                json.get("completed").isTrue());
    }

    private static String text(Path path) {
        return RawPaths.text(RawPaths.raw(path));
    }

    private static Path path(String text) {
        return RawPaths.locate(Path.of("/"), RawPaths.fromText(text));
    }

    synchronized long began() {
        return header.get("began").integer(0);
    }

    /** Zero until it has. */
    synchronized long ended() {
        return ended;
    }

    synchronized Json process() {
        return header.get("process");
    }

    synchronized List<Path> folders() {
        return header.get("folders").items().stream()
                .map(folder -> path(folder.string("")))
                .toList();
    }

    synchronized Map<Path, String> heads() {
        Map<Path, String> heads = new LinkedHashMap<>();
        header.get("heads").fields().forEach((top, commit) -> heads.put(path(top), commit.string("")));
        return heads;
    }

    synchronized List<ToolSpan> spans() {
        return tools.values().stream().flatMap(List::stream).toList();
    }

    synchronized List<String> sightedNames() {
        return List.copyOf(sightings.keySet());
    }

    synchronized List<Sighting> sightings(String name) {
        return List.copyOf(sightings.getOrDefault(name, List.of()));
    }

    /** The start of the last scan before a moment, or else that of the turn. */
    synchronized long scanBefore(long time) {
        Long scan = scans.lower(time);
        return scan == null ? began() : scan;
    }
}
