package dev.reins.agents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.agents.machine.Machine;
import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A machine of its own for each test: a home, a PATH, a cache, and a registry and a GitHub on loopback. */
abstract class World {
    static final String PLATFORM = Machine.with(Map.of()).platform();

    @TempDir
    Path folder;

    final Site site = new Site();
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
