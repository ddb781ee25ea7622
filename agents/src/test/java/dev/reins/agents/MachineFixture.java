package dev.reins.agents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.agents.machine.Machine;
import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A machine of its own for each test: a home, a PATH, a cache, and a registry and a GitHub on loopback. */
abstract class MachineFixture {
    static final String PLATFORM = Machine.with(Map.of()).platform();

    @TempDir
    Path folder;

    final LoopbackSite site = new LoopbackSite();
    final Map<String, String> env = new HashMap<>();
    final List<String> warnings = new CopyOnWriteArrayList<>();

    @BeforeEach
    void isolate() throws IOException {
        env.put("HOME", folder.toString());
        env.put("PATH", Files.createDirectory(folder.resolve("bin")).toString());
        env.put("no_proxy", "*");
        env.put("REINS_GITHUB_API_URL", site.at("/github").toString());
        publish();
    }

    @AfterEach
    void closeSite() {
        site.close();
    }

    CatalogueBuilder builder() {
        return Catalogue.builder()
                .cache(folder.resolve("cache"))
                .registry(site.at("/registry.json"))
                .env(env)
                .onWarning(warnings::add);
    }

    Agent find(String name) {
        return builder().build().find(name).orElseThrow();
    }

    Path program(String name, String script) throws IOException {
        Path file = folder.resolve("bin").resolve(name).normalize();
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
        return file;
    }

    /**
     * A stand-in for npm, whose latest version of any package is 3.1.4. It installs a program {@code tool} that holds the
     * package's name and version, and runs {@code more} in its folder.
     */
    void npm(String more) throws IOException {
        program("npm", """
                PATH=/usr/bin:/bin
                echo "$*" >>"$HOME/npm.log"
                if [ "$1" = view ]; then echo 3.1.4; exit; fi
                name=${2%@*}
                mkdir -p "node_modules/$name" node_modules/.bin
                echo '{"bin": {"tool": "main"}}' >"node_modules/$name/package.json"
                echo "$2" >"node_modules/$name/main"
                echo library >node_modules/library.js
                chmod +x "node_modules/$name/main"
                ln -s "../$name/main" node_modules/.bin/tool
                """ + more);
    }

    /** The arguments of each run of the stand-in. */
    List<String> npmRuns() throws IOException {
        Path log = folder.resolve("npm.log");
        return Files.exists(log) ? Files.readAllLines(log) : List.of();
    }

    /** The package that the stand-in installed for an agent, and the arguments that it starts with. */
    static String started(Agent agent) throws IOException {
        List<String> words = new ArrayList<>(agent.command().argv());
        words.set(0, Files.readString(Path.of(words.getFirst())).strip());
        return String.join(" ", words);
    }

    void publish(Object... entries) {
        site.serve(
                "/registry.json",
                Json.object("agents", Json.array(entries)).toString().getBytes(UTF_8));
    }

    static Json entry(String id, String kind, Json way) {
        return Json.object("id", id, "name", "The " + id, "version", "1.2.3", "distribution", Json.object(kind, way));
    }

    static Json npx(String id, String spec, String... args) {
        return entry(id, "npx", Json.object("package", spec, "args", List.of(args)));
    }

    static Json binary(String id, Object archive, String cmd, String sha256) {
        Json way = Json.object("archive", archive.toString(), "cmd", cmd, "sha256", sha256);
        return entry(id, "binary", Json.object(PLATFORM, way));
    }

    static String sha256(byte[] bytes) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    }

    static List<String> ids(List<Agent> agents) {
        return agents.stream().map(Agent::id).toList();
    }

    static List<String> java(Class<?> main) {
        return List.of(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
    }
}
