package dev.reins.agents;

import static dev.reins.agents.TestArchives.file;
import static dev.reins.agents.TestArchives.link;
import static dev.reins.agents.TestArchives.pack;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.agents.archive.ArchiveFormat;
import dev.reins.agents.archive.ArchiveUnpacker;
import dev.reins.client.AcpClient;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import dev.reins.testkit.ScriptedAgent;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InstallTest extends MachineFixture {
    /** An agent that says hello. */
    static final class Greeter {
        private Greeter() {}

        public static void main(String[] args) {
            ScriptedAgent.playing(peer -> {
                        peer.open();
                        peer.say("Hello " + String.join(" ", args) + " " + System.getenv("FROM"));
                        peer.end();
                    })
                    .serve(System.in, System.out);
        }
    }

    /** A second process, which installs from a registry into a cache. */
    static final class Rival {
        private Rival() {}

        public static void main(String[] args) {
            Catalogue.builder()
                    .registry(URI.create(args[0]))
                    .cache(Path.of(args[1]))
                    .env(Map.of("no_proxy", "*"))
                    .build()
                    .find("tool")
                    .orElseThrow()
                    .command();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".zip", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", "-linux"})
    void aNativeAgentInstallsAndRunsFromEachKindOfArchive(String ending) throws Exception {
        String script = "#!/bin/sh\nexec " + AgentCommand.of(java(Greeter.class)) + " \"$@\"\n";
        byte[] archive = pack(ending, file("./bïn/tool", script));
        site.serve("/store", archive);
        Json way = Json.object("archive", site.redirect("/tool" + ending, "store") + "?raw=1", "cmd", "./bïn/tool")
                .with("sha256", sha256(archive).toUpperCase(Locale.ROOT))
                .with("args", List.of("acp"))
                .with("env", Map.of("FROM", "registry"));
        publish(entry("tool", "binary", Json.object(PLATFORM, way)));
        List<Download> seen = new ArrayList<>();
        Agent agent = builder().onDownload(seen::add).build().find("tool").orElseThrow();
        assertThat(agent.installed()).isFalse();

        try (AcpClient client = AcpClient.builder().agent(agent).connect()) {
            assertThat(client.newSession(folder).prompt("hi").await().text()).isEqualTo("Hello acp registry");
        }

        assertThat(agent.installed()).isTrue();
        assertThat(seen)
                .contains(new Download("tool", "1.2.3", Download.Stage.DOWNLOADING, archive.length, archive.length))
                .endsWith(new Download("tool", "1.2.3", Download.Stage.ENDED, 0, -1));
        assertThat(builder()
                        .offline(true)
                        .build()
                        .find("tool")
                        .orElseThrow()
                        .command()
                        .argv())
                .isEqualTo(agent.command().argv());
        assertThat(site.requests).containsOnlyOnce("/store");
    }

    @ParameterizedTest
    @CsvSource({
        ".zip,    ../out,      0, 0100644, leads outside",
        ".zip,    a/../../out, 0, 0100644, leads outside",
        ".zip,    /out,        0, 0100644, leads outside",
        ".zip,    pipe,        0, 0010644, is a special file",
        ".tar.gz, ../out,      0, 0644,    leads outside",
        ".tar.gz, /out,        0, 0644,    leads outside",
        ".tar.gz, device,      3, 0644,    is a special file",
        ".tar.gz, pipe,        6, 0644,    is a special file",
    })
    void anUnsafeEntrySpoilsItsArchiveAndLeavesNothing(String ending, String name, char type, int mode, String cause)
            throws Exception {
        offer(ending, pack(ending, file("tool", "x"), new TestArchives.Item(name, "tool", (byte) type, mode)), null);
        assertRefused(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {".zip", ".tar.gz"})
    void linksThatStayInsideAreKeptAndMayBeTheProgram(String ending) throws Exception {
        offer(
                ending,
                pack(
                        ending,
                        link("tool", "Current/bin/../real"),
                        link("Current", "Versions/3"),
                        link("Versions/3/bin/up", "../../../tool"),
                        link("dangling", "not/there"),
                        file("Versions/3/real", "x")),
                null);
        Path tool = Path.of(find("tool").command().argv().getFirst());
        assertThat(tool).isSymbolicLink().isExecutable().hasContent("x");
        assertThat(tool.resolveSibling("Current/bin/up")).hasContent("x");
    }

    @ParameterizedTest
    @CsvSource({
        "a>/etc,                     leads outside",
        "a>..,                       leads outside",
        "d/a>../../files/tool,       leads outside",
        "a>missing/../..,            leads outside",
        "a>d/up/.. d/up>..,          leads outside",
        "here>. a>here/here/..,      leads outside",
        "a>b b>a,                    more than 32 links",
        "a>.. a/out,                 below it",
        "here>. here/a>..,           below it",
        "tool>other,                 in its place",
    })
    void noLinkOrChainOfLinksGetsOut(String entries, String cause) throws Exception {
        List<TestArchives.Item> items = new ArrayList<>(List.of(file("tool", "x")));
        for (String entry : entries.split(" ", -1)) {
            String[] parts = entry.split(">", -1);
            items.add(parts.length == 1 ? file(entry, "x") : link(parts[0], parts[1]));
        }
        for (String ending : List.of(".zip", ".tar.gz")) {
            offer(ending, pack(ending, items.toArray(TestArchives.Item[]::new)), null);
            builder().build().refresh();
            assertRefused(cause);
        }
    }

    @ParameterizedTest
    @CsvSource({"./real, ", "../real, leads outside", "/etc/hosts, leads outside", "soft, names no earlier file"})
    void aHardLinkMustNameAnEarlierFileOfItsArchive(String target, String cause) throws Exception {
        TestArchives.Item hard = new TestArchives.Item("tool", target, (byte) '1', 0644);
        offer(".tgz", pack(".tgz", file("real", "x"), link("soft", "../out"), hard, link("soft", "real")), null);
        if (cause == null) {
            assertThat(Path.of(find("tool").command().argv().getFirst())).hasContent("x");
        } else {
            assertRefused(cause);
        }
    }

    @Test
    void aWrongChecksumInstallsNothing() throws Exception {
        offer(".zip", pack(".zip", file("tool", "x")), "0".repeat(64));
        assertRefused("SHA-256");
    }

    @ParameterizedTest
    @ValueSource(strings = {".zip", ".tar.gz", ".tar.bz2"})
    void anArchiveThatIsCutShortOrIsNoneInstallsNothing(String ending) throws Exception {
        byte[] archive = pack(ending, file("tool", "x".repeat(5000)));
        offer(ending, Arrays.copyOf(archive, archive.length - 6), null);
        assertRefused("Cannot install tool 1.2.3");
        offer(ending, "<html>Sign in to the Wi-Fi</html>".getBytes(UTF_8), null);
        assertRefused("Cannot install tool 1.2.3");
    }

    @ParameterizedTest
    @ValueSource(strings = {".zip", ".tar.gz", ".tar.bz2"})
    void damageToAnyByteIsRefusedOrLeavesTheContentWhole(String ending) throws Exception {
        byte[] sound = pack(ending, file("tool", "the program"));
        int refused = 0;
        for (int i = 0; i < sound.length; i++) {
            byte[] damaged = sound.clone();
            damaged[i] ^= 0x41;
            Path out = folder.resolve("out" + i);
            try {
                new ArchiveUnpacker(out, 1 << 20)
                        .unpack(
                                Files.write(folder.resolve("in"), damaged),
                                ArchiveFormat.of(URI.create("a" + ending)),
                                "tool");
            } catch (IOException e) {
                refused++;
                continue;
            }
            assertThat(out.toFile().listFiles(File::isFile))
                    .allSatisfy(file -> assertThat(file).hasContent("the program"));
        }
        assertThat(refused).isGreaterThan(sound.length / 4);
    }

    @Test
    void anArchiveWithoutItsProgramInstallsNothing() throws Exception {
        offer(".zip", pack(".zip", file("tool/other", "x")), null);
        assertRefused("holds no file tool");
    }

    @ParameterizedTest
    @ValueSource(strings = {".zip", ".tar.gz"})
    void unpackingStopsAtItsLimit(String ending) throws Exception {
        String half = "0".repeat(600_000);
        Path archive = Files.write(folder.resolve("bomb"), pack(ending, file("a", half), file("b", half)));
        ArchiveUnpacker unpacker = new ArchiveUnpacker(folder.resolve("out"), 1 << 20);
        assertThatThrownBy(() -> unpacker.unpack(archive, ArchiveFormat.of(URI.create("a" + ending)), "a"))
                .hasMessageContaining("limit of 1 MiB");
    }

    @Test
    void aHugeNameInATarIsNotReadIntoMemory() throws Exception {
        offer(
                ".tgz",
                pack(".tgz", new TestArchives.Item("name", "n".repeat(3 << 20), (byte) 'L', 0644), file("tool", "x")),
                null);
        assertRefused("belongs to no file");
    }

    @Test
    void onlyTheExecutableBitOfAModeIsKept() throws Exception {
        offer(
                ".tgz",
                pack(
                        ".tgz",
                        file("tool", "x"),
                        file("data", "x"),
                        new TestArchives.Item("helper", "x", (byte) '0', 06777)),
                null);
        Path tool = Path.of(find("tool").command().argv().getFirst());
        assertThat((int) Files.getAttribute(tool.resolveSibling("helper"), "unix:mode") & 07101)
                .isEqualTo(0100);
        assertThat(Files.getPosixFilePermissions(tool.resolveSibling("data")))
                .doesNotContain(PosixFilePermission.OWNER_EXECUTE);
    }

    @Test
    void anInstallThatLostItsProgramIsMadeAgain() throws Exception {
        offer(".zip", pack(".zip", file("tool", "x"), file("data", "y")), null);
        Files.delete(Path.of(find("tool").command().argv().getFirst()));
        assertThat(Path.of(find("tool").command().argv().getFirst())).hasContent("x");
    }

    @Test
    void aVersionGoesOnceItHasBeenUnusedForAWeekAndIsNotRunning() throws Exception {
        List<Path> programs = new ArrayList<>();
        for (String name : List.of("idle", "running", "recent", "current")) {
            byte[] archive = pack(".zip", file("tool", "read line # " + name));
            offer(".zip", archive, sha256(archive));
            Agent agent = builder().build().findLatest("tool").orElseThrow();
            programs.add(Path.of(agent.command().argv().getFirst()));
        }
        for (Path program : programs) {
            Duration age = Duration.ofDays(program.equals(programs.get(2)) ? 6 : 8);
            Files.setLastModifiedTime(
                    program.resolve("../../..").normalize(),
                    FileTime.from(Instant.now().minus(age)));
        }
        Process running = new ProcessBuilder("sh", programs.get(1).toString()).start();
        try {
            find("tool").command();
        } finally {
            running.destroyForcibly();
        }

        assertThat(programs)
                .doesNotHaveDuplicates()
                .map(program -> Files.exists(program.getParent()))
                .containsExactly(false, true, true, true);
        assertThat(installedFiles())
                .containsExactlyInAnyOrder(".lock", "tool", "tool", "tool", "manifest", "manifest", "manifest");
    }

    @Test
    void offlineAnAgentThatIsNotHereIsUnavailable() throws Exception {
        offer(".zip", pack(".zip", file("tool", "x")), null);
        find("tool");
        Agent agent = builder().offline(true).build().find("tool").orElseThrow();
        assertThatThrownBy(agent::command).hasMessageContaining("offline");
        assertThat(site.requests).containsExactly("/registry.json");
    }

    @Test
    void offlineTheInstalledVersionStandsInForANewerOne() throws Exception {
        offer(".zip", pack(".zip", file("tool", "old")), null);
        find("tool").command();
        publish(binary("tool", site.at("/new"), "tool", null).with("version", "2.0.0"));
        builder().build().refresh();
        Agent agent = builder().offline(true).build().find("tool").orElseThrow();
        assertThat(agent.version()).contains("1.2.3");
        assertThat(started(agent)).isEqualTo("old");
    }

    @Test
    void threadsThatInstallAtOnceDownloadOnce() throws Exception {
        publish(binary("tool", site.stall("/tool", "program".getBytes(UTF_8)), "tool", null));
        List<Agent> agents = List.of(find("tool"), find("tool"), find("tool"));
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            var commands =
                    agents.stream().map(agent -> threads.submit(agent::command)).toList();
            await().until(() -> site.requests.contains("/tool"));
            site.released.countDown();
            for (var command : commands) {
                assertThat(Path.of(command.get().argv().getFirst())).hasContent("program");
            }
        }
        assertThat(site.requests).containsOnlyOnce("/tool");
    }

    @Test
    void aSecondProcessWaitsForTheFirstAndTakesOverWhenThatIsKilled() throws Exception {
        publish(binary("tool", site.stall("/tool", "program".getBytes(UTF_8)), "tool", null));
        List<String> argv = new ArrayList<>(java(Rival.class));
        argv.addAll(List.of(
                site.at("/registry.json").toString(), folder.resolve("cache").toString()));
        Process rival = new ProcessBuilder(argv).start();
        try {
            await().atMost(Duration.ofSeconds(40)).until(() -> site.requests.contains("/tool"));
            Agent agent = builder()
                    .onDownload(download -> {
                        if (download.stage() == Download.Stage.WAITING) {
                            rival.destroyForcibly().onExit().join();
                            site.serve("/tool", "program".getBytes(UTF_8));
                        }
                    })
                    .build()
                    .find("tool")
                    .orElseThrow();
            assertThat(agent.installed()).isFalse();
            assertThat(Path.of(agent.command().argv().getFirst())).hasContent("program");
            assertThat(installedFiles()).containsExactlyInAnyOrder(".lock", "tool", "manifest");
        } finally {
            rival.destroyForcibly();
        }
    }

    private void offer(String ending, byte[] archive, String sha256) {
        publish(binary("tool", site.serve("/tool" + ending, archive), "./tool", sha256));
    }

    private void assertRefused(String cause) throws IOException {
        Agent agent = find("tool");
        assertThatThrownBy(agent::command).isInstanceOf(AcpException.class).hasMessageContaining(cause);
        assertThat(agent.installed()).isFalse();
        assertThat(installedFiles()).containsExactly(".lock");
    }

    private List<String> installedFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("cache/agents"))) {
            return files.filter(Files::isRegularFile)
                    .map(file -> file.getFileName().toString())
                    .toList();
        }
    }
}
