package dev.reins.workbench.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.reins.client.AcpClient;
import dev.reins.client.Session;
import dev.reins.client.json.Json;
import dev.reins.client.model.McpServer;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.Traffic;
import dev.reins.testkit.Script;
import dev.reins.workbench.journal.JournalReader;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalsTest {
    private static final Script HELLO = peer -> {
        peer.open();
        peer.say("one ");
        peer.say("two");
        peer.end();
    };

    @TempDir
    Path home;

    private Saved saved;

    @BeforeEach
    void start() {
        saved = new Saved(home);
    }

    @Test
    void theFirstLineNamesTheFormatAndTheSession() throws IOException {
        saved.turn(1, HELLO);

        Json header = Json.parse(Files.readAllLines(saved.file("s1")).getFirst());
        assertThat(header.get("format").string()).isEqualTo("reins-journal");
        assertThat(header.get("version").integer()).isEqualTo(1);
        assertThat(header.get("session").string()).isEqualTo(saved.journals.idOf("s1"));
        assertThat(header.get("agent_session").string()).isEqualTo("s1");
    }

    @Test
    void filesAndFoldersArePrivate() throws IOException {
        saved.turn(1, HELLO);

        try (Stream<Path> paths = Files.walk(home.resolve("data"))) {
            assertThat(paths)
                    .hasSize(5)
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .isEqualTo(Files.isDirectory(path) ? "rwx------" : "rw-------"));
        }
    }

    @Test
    void framesComeBackExactlyAsTheyCrossedTheWireWithNoiseAndStderr() throws IOException {
        String odd = "{ \"jsonrpc\":\"2.0\", \"method\":\"_x\", \"params\":{\"n\":1.50,\"n\":\"\\u00e9\"} }";
        saved.turn(1, peer -> {
            peer.open();
            peer.write(odd + "\nnot \"JSON\"\n");
            peer.stderr("a log line");
            peer.end();
        });

        List<Traffic> records = new ArrayList<>();
        assertThat(JournalReader.read(saved.file("s1"), records::add)).isZero();
        assertThat(records)
                .extracting(Traffic::source, Traffic::text)
                .contains(
                        tuple(Traffic.Source.AGENT, odd),
                        tuple(Traffic.Source.NOISE, "not \"JSON\""),
                        tuple(Traffic.Source.STDERR, "a log line"));
    }

    @Test
    void aRunningTurnIsOnDiskAndItsJournalIsLocked() throws IOException {
        Script unfinished = peer -> {
            peer.open();
            peer.say("so far");
            peer.expect("session/cancel");
        };
        Path lock;
        try (saved.journals;
                AcpClient client = saved.client(unfinished).connect()) {
            client.newSession(home).prompt("go");

            await().ignoreExceptions()
                    .until(() -> saved.readBack("s1").entries().toString().contains("so far"));
            lock = saved.file("s1").resolveSibling("lock");
            assertThatThrownBy(() -> canLock(lock)).isInstanceOf(OverlappingFileLockException.class);
        }
        assertThat(canLock(lock)).isTrue();
    }

    private static boolean canLock(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            return channel.tryLock() != null;
        }
    }

    @Test
    void eachSessionGetsItsOwnFramesAndTheHandshake() throws IOException {
        Script two = peer -> {
            peer.initialize();
            peer.newSession();
            peer.newSession();
            peer.awaitPrompt();
            peer.session("s2").say("for the second");
            peer.say("for the first");
            peer.end();
        };
        try (saved.journals;
                AcpClient client = saved.client(two).connect()) {
            Session first = client.newSession(home);
            client.newSession(home);
            first.prompt("go").await();
        }

        assertThat(saved.file("s1"))
                .content()
                .contains("initialize", "for the first")
                .doesNotContain("for the second");
        assertThat(saved.file("s2"))
                .content()
                .contains("initialize", "for the second")
                .doesNotContain("for the first");
    }

    @Test
    void anMcpSecretReachesTheAgentButNotTheJournal() {
        var server = new McpServer.Stdio("db", "/bin/db", List.of(), Map.of("DSN", "hunter2-hunter2"));
        Script echoing = peer -> {
            peer.initialize();
            Json opening = peer.newSession();
            peer.awaitPrompt();
            peer.stderr("got " + opening);
            peer.say(opening.toString());
            peer.end();
        };
        try (saved.journals;
                AcpClient client = saved.client(echoing).connect()) {
            Session session = client.newSession(SessionSetup.in(home).withMcpServers(List.of(server)));
            assertThat(session.prompt("go").await().text()).contains("hunter2-hunter2");
        }

        assertThat(saved.file("s1")).content().contains("DSN").doesNotContain("hunter2");
    }

    @Test
    void aTornOrDamagedLineCostsOnlyThatLine() throws IOException {
        saved.turn(1, HELLO);
        Path file = saved.file("s1");
        Files.writeString(file, Files.readString(file).replace("\"one \"", "\"one \0"));
        Files.write(file, new byte[] {'{', '"', (byte) 0xE6}, StandardOpenOption.APPEND);

        assertThat(JournalReader.read(file, record -> {})).isEqualTo(2);
        assertThat(saved.readBack("s1").lastTurn().text()).isEqualTo("two");
    }

    @Test
    void aLaterFormatIsRefusedByName() throws IOException {
        Path file = Files.writeString(home.resolve("later.jsonl"), "{\"format\":\"reins-journal\",\"version\":2}\n");

        assertThatThrownBy(() -> JournalReader.read(file, record -> {}))
                .hasMessageContainingAll("version 2", "Update Reins");
    }

    @Test
    void aTurnGoesOnWhenItCannotBeSaved() throws IOException {
        Files.createFile(home.resolve("data"));

        assertThat(saved.turn(1, HELLO).lastTurn().text()).isEqualTo("one two");
        assertThat(saved.warnings).singleElement().asString().contains("unsaved", "REINS_HOME");
        assertThat(saved.journals.idOf("s1")).isNull();
    }
}
