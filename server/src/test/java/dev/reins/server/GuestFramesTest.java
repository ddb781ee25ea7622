package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.Turn;
import dev.reins.client.json.Json;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.share.Invitation;
import dev.reins.sessions.share.Share;
import dev.reins.sessions.share.ShareAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an ACP client that is a guest is sent of ignored files. */
class GuestFramesTest {
    private static Json call(String id) {
        return Json.object("toolCallId", id);
    }

    private static Json output(String id, String text) {
        Json content = Json.object("type", "content", "content", Json.object("type", "text", "text", text));
        return call(id).with("status", "completed")
                .with("content", Json.array(content))
                .with("rawOutput", text)
                .with("_meta", Json.object("response", text));
    }

    private static Json reading(String id, String file) {
        return call(id).with("title", "Read").with("kind", "read").with("rawInput", Json.object("file_path", file));
    }

    @Test
    void aGuestGetsTheirNamesAndNoContentInThePastLiveOrInAQuestion(@TempDir Path folder) throws Exception {
        try (HubFixture fixture = new HubFixture(folder)) {
            Process git = new ProcessBuilder("git", "init", "-q", fixture.workspace.toString()).start();
            assertThat(git.waitFor()).isZero();
            Files.writeString(fixture.workspace.resolve(".gitignore"), ".env\n");
            String secret = fixture.workspace.resolve(".env").toString();
            Json diff = Json.object("type", "diff", "path", secret, "newText", "madeup-edit");
            fixture.serve(agent -> {
                agent.open();
                agent.update("tool_call", reading("past", secret));
                agent.update("tool_call_update", output("past", "madeup-past"));
                agent.update("tool_call", reading("running", ".env"));
                agent.requestPermission(call("edit")
                        .with("title", ".env: madeup => madeup-edit")
                        .with("kind", "edit")
                        .with("content", Json.array(diff)));
                agent.update("tool_call_update", output("running", "madeup-live"));
                agent.end();
                agent.awaitPrompt();
                agent.update("tool_call", reading("running", "README.md"));
                agent.update("tool_call_update", output("running", "for all to read"));
                agent.end();
                agent.linger();
            });
            try (SessionHost sessions = new SessionHost(fixture.workbench, Face.CHAT, builder -> builder)) {
                LocalSession local = sessions.add(new Planner(fixture.workbench).plan(fixture.request));
                OpenSession open = local.openNow();
                Turn first = open.session().prompt("go");
                await().atMost(Duration.ofSeconds(30))
                        .until(() -> !open.session().questions().isEmpty());
                try (Share share = new SharedSession(sessions, local.id())) {
                    Invitation to = share.start(ShareAddress.parse("", Path::of));
                    List<SocketPeer> guests = new ArrayList<>();
                    guests.add(join(fixture, to, "early"));
                    guests.getFirst().choose(guests.getFirst().expect("session/request_permission"), "allow_once");
                    first.await();
                    open.session().prompt("again").await();
                    guests.add(join(fixture, to, "late"));

                    for (SocketPeer guest : guests) {
                        await().atMost(Duration.ofSeconds(30))
                                .until(() -> guest.all().toString().contains("for all to read"));
                        assertThat(guest.all().toString())
                                .contains("\"title\":\".env\"", "may be secret")
                                .doesNotContain("madeup");
                    }
                }
            }
        }
    }

    private static SocketPeer join(HubFixture fixture, Invitation to, String id) {
        URI address = URI.create(to.socket() + "?peer_id=" + id + "&room=" + to.room() + "&token=" + to.secret());
        SocketPeer guest = new SocketPeer(fixture.http.newWebSocketBuilder(), address);
        guest.open(fixture.workspace);
        return guest;
    }
}
