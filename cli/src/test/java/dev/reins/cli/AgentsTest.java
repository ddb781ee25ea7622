package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentsTest {
    @TempDir
    Path folder;

    private Reins reins;
    private HttpServer server;

    @BeforeEach
    void serveARegistry() throws IOException {
        reins = new Reins(folder);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        String site = "http://127.0.0.1:" + server.getAddress().getPort();
        Json download = Json.object("archive", site + "/tool", "cmd", "./tool");
        Json builds = Json.object("linux-x86_64", download, "linux-aarch64", download)
                .with("darwin-x86_64", download)
                .with("darwin-aarch64", download);
        Json entry = Json.object("id", "tool", "name", "工具\033[2J", "version", "1.2.3")
                .with("distribution", Json.object("binary", builds));
        serve("/registry", Json.object("agents", Json.array(entry, 7)).toString());
        serve("/tool", "#!/bin/sh\nexec " + AgentCommand.of(Reins.java(TestAgent.class)) + " ECHO\n");
        server.start();
        reins.env.put("PATH", Files.createDirectory(folder.resolve("bin")).toString());
        reins.env.put("HOME", folder.toString());
        reins.env.put("no_proxy", "*");
        Files.writeString(
                Files.createDirectory(folder.resolve("home")).resolve("config.json"),
                Json.object("registry_url", site + "/registry").toString());
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private void serve(String path, String body) {
        server.createContext(path, exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        });
    }

    private Json listed(String id) throws Exception {
        return reins.run("agents", "--json", "--offline").json().items().stream()
                .filter(agent -> agent.get("id").string("").equals(id))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theListHasEachSourceAndItsWarningsStayOffStdout() throws Exception {
        Reins.Result result = reins.run("agents", "--json");
        assertThat(result.json().items())
                .hasSize(16)
                .allSatisfy(agent -> assertThat(agent.fields()).containsKeys("id", "name", "version", "source"));
        assertThat(result.err()).containsOnlyOnce("warning:").contains("number 2 is left out");
        assertThat(reins.run("agents", "--offline").out())
                .containsPattern("(?m)^tool +工具\\[2J +1\\.2\\.3 +registry +unavailable: it has to be downloaded")
                .containsPattern(
                        "(?m)^kiro +Kiro CLI +- +built-in +unavailable: its program kiro-cli is not on the PATH$");
    }

    @Test
    void anInstallShowsItsProgressAndLastsOffline() throws Exception {
        reins.terminals = "2";
        Reins.Result result = reins.run("agents", "install", "tool");
        assertThat(result.exit()).isZero();
        assertThat(result.err()).contains("\r\033[K", "Downloading tool 1.2.3", "tool 1.2.3 is installed");
        assertThat(listed("tool").get("installed").isTrue()).isTrue();
    }

    @Test
    void aRunInstallsItsAgentAndTheNextLoadsNeitherHttpNorAnArchiver() throws Exception {
        Reins.Result first = reins.run("run", "--agent", "tool", "hi");
        assertThat(first.exit()).isZero();
        assertThat(first.err()).containsOnlyOnce("Downloading tool 1.2.3");

        ProcessBuilder second = reins.builder("run", "--agent", "tool", "--offline", "hi");
        second.command().add(1, "-Xlog:class+load:file=classes");
        assertThat(reins.finish(second.start()).out()).contains("hi");
        assertThat(reins.read("classes").lines())
                .anyMatch(line -> line.contains("dev.reins.agents.Catalogue"))
                .noneMatch(line -> line.contains("HttpURLConnection") || line.contains("commons.compress"));
    }

    @Test
    void aRunLeavesTheProgressOfAnNpmInstallOnTheTerminalUntilThatEnds() throws Exception {
        Path npm = Files.writeString(folder.resolve("bin/npm"), """
                #!/bin/sh
                PATH=/usr/bin:/bin
                for kib in 1 2 3; do
                  head -c $((kib * 1024)) /dev/zero >ballast
                  until [ -e "$HOME/seen$kib" ]; do sleep 0.05; done
                done
                exit 1
                """);
        Files.setPosixFilePermissions(npm, PosixFilePermissions.fromString("rwx------"));
        server.removeContext("/registry");
        Json entry = Json.object("id", "packed", "version", "1.2.3")
                .with("distribution", Json.object("npx", Json.object("package", "packed")));
        serve("/registry", Json.object("agents", Json.array(entry)).toString());
        reins.terminals = "012";
        ProcessBuilder run = reins.builder("run", "--agent", "packed", "hi");
        run.environment().put("PATH", npm.getParent() + ":/usr/bin:/bin");
        try (Tty tty = new Tty(run, 80, 24)) {
            for (int kib = 1; kib <= 3; kib++) {
                tty.awaitText("Downloading packed 1.2.3  " + kib + " KiB");
                Files.createFile(folder.resolve("seen" + kib));
            }
            assertThat(tty.awaitExit()).isOne();
            String raw = tty.raw();
            assertThat(raw.substring(raw.indexOf("1 KiB"), raw.indexOf("3 KiB")))
                    .doesNotContain("\r\033[K\r\033[K");
        }
    }

    @Test
    void aDetectedAgentIsSavedOnce() throws Exception {
        Path program = Files.writeString(folder.resolve("bin/cursor-agent"), "#!/bin/sh\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        assertThat(reins.run("agents", "add", "cursor", "--offline").exit()).isZero();
        assertThat(Json.parse(reins.read("home/config.json")).at("agents", "cursor"))
                .isEqualTo(Json.object("command", program.toString(), "args", List.of("acp")));
        assertThat(reins.run("agents", "add", "cursor-agent", "--offline").err())
                .contains("has this agent already");
    }

    @Test
    void aMistakeSaysWhatToDo() throws Exception {
        Reins.Result typo = reins.run("agents", "install", "gemni", "--offline");
        assertThat(typo.exit()).isEqualTo(2);
        assertThat(typo.err()).contains("Did you mean gemini?");
        Reins.Result missing = reins.run("agents", "add", "kiro", "--offline");
        assertThat(missing.exit()).isEqualTo(1);
        assertThat(missing.err()).contains("Install it from https://kiro.dev");
    }
}
