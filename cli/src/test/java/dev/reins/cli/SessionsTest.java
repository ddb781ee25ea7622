package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.store.history.History;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionsTest {
    @TempDir
    Path folder;

    private Reins reins;

    @BeforeEach
    void start() {
        reins = new Reins(folder);
    }

    private String ok(Object... args) throws Exception {
        Reins.Result result = reins.run(args);
        assertThat(result.exit()).as(result.err()).isZero();
        return result.out();
    }

    private String save(String word) throws Exception {
        return Json.parse(ok("run", "--demo", "--format", "json", "/echo " + word))
                .get("session")
                .string();
    }

    private List<String> listed(String key, Object... flags) throws Exception {
        Object[] args = Stream.concat(Stream.of("sessions", "--json", "--offline"), Stream.of(flags))
                .toArray();
        return Json.parse(ok(args)).items().stream()
                .map(row -> row.get(key).string(row.get(key).toString()))
                .toList();
    }

    @Test
    void pruneErasesASessionThatAKilledHubHadJustDeleted() throws Exception {
        FormatOne old = new FormatOne(folder);
        History history = old.workbench().history();
        history.trash().add(history.find(FormatOne.V1));
        Path deleted = old.home.resolve("data/sessions/.deleted");

        ok("sessions", "prune", "--dry-run");
        assertThat(deleted).isNotEmptyDirectory();
        ok("sessions", "prune");
        assertThat(deleted).isEmptyDirectory();
    }

    @Test
    void continueInfersTheCommandAndPrintsOnlyTheNewAnswer() throws Exception {
        List<Object> first = new ArrayList<>(List.of("run", "/echo alpha", "--"));
        first.addAll(Reins.java(Main.class));
        first.add("demo-agent");
        ok(first.toArray());

        assertThat(ok("run", "--continue", "/echo beta")).isEqualTo("beta\n");
        String id = listed("id").getFirst();
        assertThat(ok("sessions", "export", id.substring(0, 5)))
                .containsOnlyOnce("/echo alpha")
                .containsOnlyOnce("\nalpha")
                .endsWith("beta\n");
        assertThat(ok("sessions")).hasLineCount(2).contains(id.substring(0, 8), "just now", "reins-demo");
    }

    @Test
    void afterAHardKillTheSessionListsExportsAndResumes() throws Exception {
        Process process = reins.builder("run", "--demo", "slow").start();
        await().ignoreExceptions()
                .atMost(Duration.ofSeconds(30))
                .until(() -> Files.readString(reins.journals().getFirst()).contains("agent_message_chunk"));
        Reins other = new Reins(Files.createDirectory(folder.resolve("other")));
        other.env.put("REINS_HOME", folder.resolve("home").toString());
        Reins.Result refused = other.run("run", "--continue", "--cwd", reins.folder, "/echo too soon");
        process.destroyForcibly().waitFor();

        assertThat(refused.exit()).isEqualTo(1);
        assertThat(refused.err()).contains("open in another Reins", "--fork");
        String id = listed("id").getFirst();
        assertThat(ok("sessions", "export", id)).contains("slow", "## Agent", "had not ended");
        assertThat(reins.run("run", "--session", id, "--format", "quiet", "/echo again"))
                .isEqualTo(new Reins.Result(0, "again\n", ""));
    }

    @Test
    void anotherAgentIsHandedTheConversation() throws Exception {
        String id = save("alpha");

        Reins.Result result = reins.run("run", "--session", id, "go on", TestAgent.ECHO);
        assertThat(result.out()).contains("Agent: alpha", "go on");
        assertThat(result.err()).contains("Handed over from demo");
        assertThat(listed("forked_from")).containsExactly(id, "null");
    }

    @Test
    void anotherAgentWithoutANameIsHandedItToo() throws Exception {
        for (String file : List.of("one.sh", "other.sh")) {
            Files.writeString(reins.folder.resolve(file), """
                    while read -r line; do
                      id=${line#*'"id":'}
                      echo '{"jsonrpc":"2.0","id":'${id%%,*}',"result":{"protocolVersion":1,"sessionId":"s","stopReason":"end_turn"}}'
                    done
                    """);
        }
        String id = reins.run("run", "--format", "json", "first", "--", "sh", "one.sh")
                .json()
                .get("session")
                .string();

        assertThat(reins.run("run", "--session", id, "go on", "--", "sh", "one.sh", "-v")
                        .err())
                .contains("cannot load");
        assertThat(reins.run("run", "--session", id, "go on", "--", "sh", "other.sh")
                        .err())
                .contains("Handed over");
    }

    @Test
    void sessionsAreRenamedArchivedSearchedAndForgotten() throws Exception {
        String id = save("alpha");
        ok("sessions", "rename", id, "My", "\033[2Jtitle");
        ok("sessions", "archive", id);

        assertThat(listed("id")).isEmpty();
        assertThat(ok("sessions", "--all")).contains("[archived] My ␛[2Jtitle");
        assertThat(listed("snippet", "search", "ALPH"))
                .singleElement()
                .asString()
                .contains("alpha");
        ok("sessions", "forget", id);
        assertThat(reins.journals()).isEmpty();
    }

    @Test
    void theAgentsOwnListIsMergedLoadedAndDeletedFrom() throws Exception {
        String saved = save("alpha");
        ok("run", "--demo", "--no-save", "/echo beta");
        assertThat(listed("saved", "--demo")).containsExactly("true", "false");

        String loaded =
                listed("id", "--demo", "load", listed("id", "--demo").getLast()).getFirst();
        assertThat(ok("sessions", "export", loaded)).containsOnlyOnce("\nbeta");
        ok("sessions", "close", loaded);
        ok("sessions", "delete", loaded);
        assertThat(listed("id", "--demo")).containsExactly(saved);
    }

    @Test
    void anExactIdOfTheAgentsIsNeverTakenForTheStartOfOneOfOurs() throws Exception {
        String saved = save("precious");
        ok("run", "--demo", "--no-save", "/echo other");
        String theirs = listed("id", "--demo").getLast();
        Path sessions = folder.resolve("home/data/sessions");
        Files.move(sessions.resolve(saved), sessions.resolve(theirs + "0"));

        ok("sessions", "delete", theirs, "--demo");
        assertThat(listed("id", "--demo")).containsExactly(theirs + "0");
    }

    @Test
    void aCutNativeLibraryInTheCacheIsUnpackedAgain() throws Exception {
        save("alpha");
        ok("sessions", "search", "alpha");
        try (Stream<Path> files = Files.list(folder.resolve("home/cache/search"))) {
            Path library = files.max(
                            Comparator.comparingLong(file -> file.toFile().length()))
                    .orElseThrow();
            Files.write(library, Arrays.copyOf(Files.readAllBytes(library), 1000));
        }

        assertThat(listed("id", "search", "alpha")).hasSize(1);
    }

    @Test
    void aMistakeIsAUsageErrorThatNamesTheNextStep() throws Exception {
        Map<List<String>, String> mistakes = Map.of(
                List.of("sessions", "serch", "x"), "Did you mean search?",
                List.of("sessions", "export"), "Usage: reins sessions export ID",
                List.of("sessions", "export", "abc"), "`reins sessions` lists them",
                List.of("run", "--continue", "hi"), "Leave out --continue",
                List.of("run", "--demo", "--session", "abc", "hi"), "the agent lists none",
                List.of("run", "--demo", "--fork", "hi"), "--session or --continue");
        for (Map.Entry<List<String>, String> mistake : mistakes.entrySet()) {
            Reins.Result result = reins.run(mistake.getKey().toArray());
            assertThat(result.exit()).as(result.err()).isEqualTo(2);
            assertThat(result.err()).contains(mistake.getValue());
        }
    }
}
