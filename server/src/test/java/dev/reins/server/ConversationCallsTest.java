package dev.reins.server;

import static dev.reins.server.PageWindow.each;
import static dev.reins.server.PageWindow.is;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import dev.reins.testkit.demo.DemoAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page's calls about a live session of the demo agent. */
class ConversationCallsTest {
    private static final String PNG =
            "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";

    private String session;
    private HubFixture fixture;
    private PageWindow owner;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
        fixture.serve(DemoAgent.inProcess(folder.resolve("demo")));
        owner = fixture.window();
        session = owner.start("agent", "demo", "cwd", fixture.workspace.toString());
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    @Test
    void aPromptThatIsSentAgainUnderItsKeyRunsOnceWithItsAttachmentsAndMentions() throws IOException {
        Files.writeString(fixture.workspace.resolve("notes.txt"), "Notes");
        Json found = owner.call("mention", "session", session, "text", "See @no", "caret", 7);
        assertThat(each(found.get("items"), "insert")).containsExactly("@notes.txt");
        assertThat(found.get("start").integer()).isEqualTo(4);

        Json upload = owner.call("attach", "session", session, "name", "dot.png", "data", PNG)
                .get("id");
        for (int i = 0; i < 2; i++) {
            owner.call(
                    "prompt", "session", session, "key", "k", "text", "See @notes.txt", "attachments", List.of(upload));
        }
        owner.prompt(session, "/echo last");
        owner.awaitText("last");
        Json shown = owner.session(now -> is(now, "state", "idle"));
        assertThat(PageWindow.rows(shown))
                .filteredOn(row -> is(row, "kind", "user"))
                .hasSize(2);
        Json row = PageWindow.rows(shown).getFirst();
        assertThat(each(row.get("media"), "kind")).containsExactly("image", "file");
        assertThat(owner.call("media", "session", session, "row", row.get("id"), "index", 0)
                        .get("address")
                        .string())
                .isEqualTo("data:image/png;base64," + PNG);
        assertThat(owner.failure("media", "session", session, "row", "none", "index", 0))
                .contains("no longer in the conversation");
        assertThat(owner.failure("prompt", "session", session, "key", "l", "text", "x", "attachments", List.of("../x")))
                .contains("no longer kept");
    }

    private Json queue(String... texts) {
        return owner.session(shown -> each(shown.get("queue"), "text").equals(List.of(texts)))
                .get("queue");
    }

    @Test
    void theQueueIsEditedDuringATurnAndWaitsAfterAStop() {
        owner.prompt(session, "permission");
        owner.question();
        owner.prompt(session, "/echo one");
        owner.prompt(session, "/echo two");
        Json two = queue("/echo one", "/echo two").items().getLast().get("id");
        owner.call("queue.move", "session", session, "id", two, "to", 0);
        owner.call("queue.edit", "session", session, "id", two, "text", "/echo three");
        Json one = queue("/echo three", "/echo one").items().getLast().get("id");
        owner.call("queue.remove", "session", session, "id", one);
        queue("/echo three");
        assertThat(owner.failure("queue.remove", "session", session, "id", one)).contains("no longer waits");
        owner.call("queue.restore", "session", session, "id", one);
        queue("/echo three", "/echo one");
        assertThat(owner.failure("fork", "session", session)).contains("Wait for the turn to end");

        owner.call("stop", "session", session);
        owner.row(row -> is(row, "kind", "notice") && is(row, "title", "The turn was stopped."));
        Json stopped = owner.session(shown -> is(shown, "state", "idle"));
        assertThat(each(stopped.get("queue"), "state")).containsExactly("held", "held");
        owner.call("queue.resume", "session", session);
        owner.awaitText("three");
        queue();
    }

    @Test
    void aRuleThatIsSavedAnswersItsRequest() {
        owner.prompt(session, "permission");
        Json card = owner.question();
        assertThat(card.get("command").string()).isEqualTo("echo pretend tests");
        Json id = card.get("id");
        assertThat(owner.failure("rule", "session", session, "question", id, "rule", "allow all"))
                .contains("no longer on offer");
        owner.call(
                "rule",
                "session",
                session,
                "question",
                id,
                "rule",
                each(card.get("rules"), "rule").getFirst());
        owner.awaitText("Permission granted");
        assertThat(owner.failure("answer", "session", session, "question", id, "answer", "cancel"))
                .contains("settled already");
        assertThat(owner.call("settings").get("general").toString()).contains("echo pretend");
    }

    @Test
    void aFormWithAMistakeStaysOpen() {
        owner.prompt(session, "form");
        Json card = owner.question();
        int place = each(card.get("fields"), "name").indexOf("reviewers");
        assertThat(card.get("fields").items().get(place).get("defaultValue")).isEqualTo(Json.of("2"));
        Function<String, Json> answer = typed -> owner.call(
                "answer",
                "session",
                session,
                "question",
                card.get("id"),
                "answer",
                "accept",
                "values",
                Map.of("reviewers", typed));
        assertThat(answer.apply("9").get("problems").items().get(place).string())
                .contains("5");
        assertThat(answer.apply("4")).isEqualTo(Json.object());
        owner.awaitText("[\"code\",\"4\"]");
    }

    @Test
    void aHubThatIsClosedJustAfterATurnWritesNothingMore() {
        owner.turn(session, "/echo last");
        fixture.close();
        Map<Path, FileTime> atClose = timesOfFiles();
        Awaitility.await()
                .during(Duration.ofMillis(400))
                .atMost(Duration.ofSeconds(5))
                .untilAsserted(() -> assertThat(timesOfFiles()).isEqualTo(atClose));
    }

    private Map<Path, FileTime> timesOfFiles() {
        Map<Path, FileTime> times = new HashMap<>();
        PrivateFiles.forEachFile(
                fixture.workspace.getParent(), (file, facts) -> times.put(file, facts.lastModifiedTime()));
        return times;
    }

    @Test
    void optionsAndTheApprovalModeShowOnceTheyAreSet() {
        owner.call("option", "session", session, "id", "effort", "value", "high");
        owner.call("option", "session", session, "id", "thinking", "value", "false");
        owner.call("approve", "session", session, "mode", "all");
        Json shown = owner.session(now -> is(now, "approval", "all"));
        assertThat(each(shown.get("options"), "value")).containsExactly("default", "brisk", "high", "false");
        assertThat(owner.failure("approve", "session", session, "mode", "most")).contains("most");
        owner.prompt(session, "permission");
        owner.awaitText("Permission granted");
    }

    @Test
    void thePanelsTellWhatWasDoneWithWhatAndInWhichFrames() {
        owner.turn(session, "/echo seen");
        Json acts = owner.call("activity", "session", session).get("acts");
        assertThat(each(acts, "type")).containsSubsequence("prompt", "end");
        assertThat(each(acts, "answer")).contains("seen");
        assertThat(owner.call("inventory", "session", session)
                        .at("agent", "capabilities")
                        .items())
                .isNotEmpty();

        Json frames = owner.call("frames", "session", session, "filter", "from:client method:prompt")
                .get("frames");
        assertThat(each(frames, "subject")).containsExactly("session/prompt");
        Json number = frames.items().getFirst().get("number");
        assertThat(owner.call("frames.text", "session", session, "number", number)
                        .get("text")
                        .string())
                .contains("/echo seen");
        assertThat(owner.call("frames", "session", session, "filter", "method:prompt", "before", number)
                        .get("frames")
                        .items())
                .isEmpty();
    }
}
