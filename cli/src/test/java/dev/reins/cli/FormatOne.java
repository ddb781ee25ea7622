package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import dev.reins.sessions.Workbench;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A copy of the home and the workspace that Reins left in format 1. The README beside them says what each session holds. */
final class FormatOne {
    static final String V1 = "803c0c9ca0a92c7a";
    static final String V2_TORN = "b39818040a1cb02d";
    static final String FORK = "ce57e60e3e4d86fb";
    static final String SHELL = "b464cd9c0ae7c4f4";
    static final String ROOM_HOST = "53d59281f0fc23ec";
    static final String ROOM_GUEST = "3e4e80703af0c182";

    final Path home;
    final Path project;
    final Reins reins;
    final List<String> warnings = new CopyOnWriteArrayList<>();

    FormatOne(Path folder) throws Exception {
        home = folder.resolve("home");
        project = folder.resolve("project");
        reins = new Reins(folder);
        for (Map.Entry<String, Path> file : stored().entrySet()) {
            Path copy = folder.resolve(file.getKey());
            Files.createDirectories(copy.getParent());
            Files.write(copy, Files.readAllBytes(file.getValue()));
            // A session is never listed as later than its file, whatever this machine's clock says.
            Files.setLastModifiedTime(copy, FileTime.from(Instant.parse("2027-01-01T00:00:00Z")));
        }
        // Git keeps no empty folder.
        Files.createDirectory(file(SHELL, "snapshots/refs"));
    }

    private static Path source() throws Exception {
        return Path.of(FormatOne.class.getResource("format-1").toURI());
    }

    private static Map<String, Path> stored() throws Exception {
        Path source = source();
        Map<String, Path> files = new TreeMap<>();
        for (String part : List.of("home", "project")) {
            try (Stream<Path> paths = Files.walk(source.resolve(part))) {
                paths.filter(Files::isRegularFile)
                        .forEach(path ->
                                files.put(source.relativize(path).toString().replace('\\', '/'), path));
            }
        }
        return files;
    }

    /** One checksum of the names and the content of all that was stored. */
    static String checksum() throws Exception {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        for (Map.Entry<String, Path> file : stored().entrySet()) {
            digest.update(file.getKey().getBytes(UTF_8));
            digest.update(Files.readAllBytes(file.getValue()));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static List<Json> expected(String name) throws Exception {
        return lines(Files.readString(source().resolve("expected").resolve(name + ".jsonl")));
    }

    static List<Json> lines(String text) {
        return text.lines().map(Json::parse).toList();
    }

    Path file(String session, String name) {
        return home.resolve("data/sessions").resolve(session).resolve(name);
    }

    /** Makes a file say that a later Reins wrote it, and gives its new text. */
    static String raiseVersion(Path file) throws IOException {
        String text = Files.readString(file).replaceFirst("(\"version\": ?)1", "$19");
        Files.writeString(file, text);
        return text;
    }

    Workbench workbench() {
        return workbench(System.getenv("PATH"));
    }

    /** With an empty path it finds neither git nor a keychain. */
    Workbench workbench(String path) {
        Map<String, String> env = Map.of("REINS_HOME", home.toString(), "PATH", path, "TEAM", "green");
        return new Workbench(new ProcessEnvironment(
                Folders.of(env, home),
                env,
                Map.of(),
                null,
                List.of(),
                true,
                Clock.systemUTC(),
                new Masker(Map.of()),
                warnings::add));
    }
}
