package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.reins.client.json.Json;
import dev.reins.client.model.McpServer;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Traffic;
import dev.reins.store.journal.JournalReader;
import dev.reins.testkit.Script;
import java.io.IOException;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
    private static final Script HELLO = peer -> {
        peer.open();
        peer.say("one ");
        peer.say("two");
        peer.end();
    };

    @TempDir
    Path home;

    private HistoryFixture scratch;
    private String id;

    @BeforeEach
    void start() {
        scratch = new HistoryFixture(home);
    }

    private SessionState play(Script script) {
        HistoryFixture.Recorded open = scratch.turn(null, "go", script);
        id = open.savedId();
        return open.session().state();
    }

    @Test
    void theFirstLineNamesTheFormatAndTheSession() throws IOException {
        play(HELLO);

        Json header = Json.parse(Files.readAllLines(scratch.file(id)).getFirst());
        assertThat(header.get("format").string()).isEqualTo("reins-journal");
        assertThat(header.get("version").integer()).isEqualTo(1);
        assertThat(header.get("session").string()).isEqualTo(id);
        assertThat(header.get("agent_session").string()).isEqualTo("s1");
    }

    @Test
    void filesAndFoldersArePrivate() throws IOException {
        play(HELLO);

        try (Stream<Path> paths = Files.walk(home.resolve("data"))) {
            assertThat(paths)
                    .hasSize(7)
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .isEqualTo(Files.isDirectory(path) ? "rwx------" : "rw-------"));
        }
    }

    @Test
    void framesComeBackExactlyAsTheyCrossedTheWireWithNoiseAndStderr() throws IOException {
        String odd = "{ \"jsonrpc\":\"2.0\", \"method\":\"_x\", \"params\":{\"n\":1.50,\"n\":\"\\u00e9\"} }";
        play(peer -> {
            peer.open();
            peer.write(odd + "\nnot \"JSON\"\n");
            peer.stderr("a log line");
            peer.end();
        });

        List<Traffic> records = new ArrayList<>();
        assertThat(JournalReader.read(scratch.file(id), records::add).damaged()).isZero();
        assertThat(records)
                .extracting(Traffic::source, Traffic::text)
                .contains(
                        tuple(Traffic.Source.AGENT, odd),
                        tuple(Traffic.Source.NOISE, "not \"JSON\""),
                        tuple(Traffic.Source.STDERR, "a log line"));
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
        HistoryFixture.Recorded first;
        HistoryFixture.Recorded second;
        try (var live = scratch.connect(two)) {
            first = live.open();
            second = live.open();
            first.session().prompt("go").await();
        }

        assertThat(scratch.file(first.savedId()))
                .content()
                .contains("initialize", "for the first")
                .doesNotContain("for the second");
        assertThat(scratch.file(second.savedId()))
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
        scratch.servers = List.of(server);
        assertThat(play(echoing).lastTurn().text()).contains("hunter2-hunter2");

        assertThat(scratch.file(id)).content().contains("DSN").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 7, 20})
    void aSecretThatIsCutAcrossChunksDoesNotAddUpAgain(int size) {
        scratch.servers = List.of(new McpServer.Stdio("db", "/bin/db", List.of(), Map.of("DSN", "hunter2-hunter2")));
        String answer = "hunt, hhunter2-hunter2hunter2-hunter2, hunter2-hunted";
        play(HistoryFixture.answering(answer.split("(?<=\\G.{" + size + "})")));

        assertThat(scratch.said(id).getLast()).matches("hunt, h\\*+, hunter2-hunted");
    }

    @Test
    void aTornOrDamagedLineCostsOnlyThatLine() throws IOException {
        play(HELLO);
        Path file = scratch.file(id);
        Files.writeString(file, Files.readString(file).replace("\"one \"", "\"one \0"));
        Files.write(file, new byte[] {'{', '"', (byte) 0xE6}, StandardOpenOption.APPEND);

        assertThat(JournalReader.read(file, record -> {}).damaged()).isEqualTo(2);
        assertThat(scratch.state(id).lastTurn().text()).isEqualTo("two");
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

        assertThat(play(HELLO).lastTurn().text()).isEqualTo("one two");
        assertThat(scratch.warnings).singleElement().asString().contains("unsaved", "REINS_HOME");
        assertThat(id).isNull();
    }
}
