package dev.reins.server;

import static dev.reins.server.PageWindow.each;
import static dev.reins.server.PageWindow.is;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.demo.DemoAgent;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may make the page's calls, and with which arguments. */
class CallRefusalsTest {

    /** A call belongs here only if docs/sharing.md says that a guest may do that. */
    private static final String FOR_GUESTS = """
            activity answer attach changes changes.file export media mention option prompt
            queue.edit queue.move queue.remove queue.restore queue.resume stop stop.row undo""";

    private HubFixture fixture;
    private PageWindow owner;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
        fixture.serve(DemoAgent.inProcess(folder.resolve("demo")));
        owner = fixture.window();
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    private String start() {
        return owner.start("agent", "demo", "cwd", fixture.workspace.toString());
    }

    @Test
    void aGuestMakesOnlyTheCallsOfTheConversationAndOnlyForItsSession() {
        String other = start();
        String own = start();
        PageWindow guest = fixture.guestWindow(own);
        Set<String> names = fixture.hub.workspace().calls().handlers().keySet();
        for (String name : names) {
            assertThat(List.of(guest.status(name, "session", other), guest.status(name)))
                    .as(name)
                    .containsOnly(403);
        }
        assertThat(names)
                .filteredOn(name -> guest.status(name, "session", own) != 403)
                .containsExactly(FOR_GUESTS.split("\\s+"));
        assertThat(guest.status("nothing", "session", own)).isEqualTo(403);
        assertThat(owner.status("nothing")).isEqualTo(404);

        guest.watch(other);
        Json view = guest.view(whole -> whole.get("session").isObject());
        assertThat(view.fields()).containsOnlyKeys("guest", "session");
        assertThat(view.at("session", "id").string()).isEqualTo(own);
        assertThat(guest.patches.toString()).doesNotContain(other);
    }

    @Test
    void aGuestSetsNoModeGrantsNothingForGoodAndResumesNothing() {
        String session = start();
        PageWindow guest = fixture.guestWindow(session);
        guest.call("option", "session", session, "id", "model", "value", "brisk");
        assertThat(guest.status("option", "session", session, "id", "mode", "value", "plan"))
                .isEqualTo(403);

        guest.prompt(session, "permission");
        Json card = guest.question();
        assertThat(each(card.get("options"), "id")).containsExactly("allow_once", "reject_once");
        assertThat(card.get("rules").items()).isEmpty();
        Json id = card.get("id");
        assertThat(guest.status(
                        "answer", "session", session, "question", id, "answer", "choose", "option", "allow_always"))
                .isEqualTo(403);
        guest.call("answer", "session", session, "question", id, "answer", "choose", "option", "allow_once");
        guest.awaitText("Permission granted");

        owner.call("close", "session", session);
        assertThat(guest.status("prompt", "session", session, "key", "k", "text", "hi", "attachments", List.of()))
                .isEqualTo(403);
    }

    @Test
    void aMissingOrMistypedArgumentIsNamedAndItsValueIsNot() {
        """
        stop         | {}                                                       | "session" is missing.
        stop         | {"session": 7}                                           | "session" must be a string.
        pin          | {"session": "s"}                                         | "on" is missing.
        rename       | {"session": "s", "title": null}                          | "title" is missing.
        delete       | {"session": "s", "stop": "hunter2"}                      | "stop" must be true or false.
        queue.move   | {"session": "s", "id": 1, "to": 1.5}                     | "to" must be a whole number.
        undo         | {"session": "s", "turn": "hunter2"}                      | "turn" must be a whole number.
        export       | {"session": "s", "format": "hunter2"}                    | "format" must be one of ["md", "html", "jsonl"].
        prompt       | {"session": "s", "key": "k", "text": "", "attachments": "a"} | "attachments" must be an array.
        prompt       | {"session": "s", "key": "k", "text": "", "attachments": [1]} | "attachments[]" must be a string.
        sign-in.enter| {"session": "s", "values": ["hunter2"]}                  | "values" must be an object.
        sign-in.enter| {"session": "s", "values": {"KEY": 1}}                   | "values.KEY" must be a string.
        search       | {                                                        | one JSON object.
        """.lines().map(line -> line.split(" *\\| ", -1)).forEach(cells -> {
            HttpResponse<String> response = owner.post(cells[0], cells[1]);
            assertThat(response.statusCode()).as(cells[1]).isEqualTo(400);
            assertThat(response.body()).contains(cells[2]).doesNotContain("hunter2");
        });
    }

    @Test
    void aCallAboutASessionThatIsNotThereSaysSo() {
        assertThat(owner.failure("stop", "session", "none")).contains("not live");
        assertThat(owner.failure("export", "session", "../none", "format", "md"))
                .contains("not saved");
        assertThat(owner.failure(
                        "create", "cwd", fixture.workspace.resolve("none").toString()))
                .contains("There is no folder");
        owner.watch("none");
        assertThat(owner.session(shown -> is(shown, "asked", "none"))
                        .get("kind")
                        .string())
                .isEqualTo("missing");
    }
}
