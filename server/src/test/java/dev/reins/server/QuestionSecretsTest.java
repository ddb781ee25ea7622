package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.share.Invitation;
import dev.reins.sessions.share.Share;
import dev.reins.sessions.share.ShareAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the peers of a room are sent of a secret in a form or an address. */
class QuestionSecretsTest {
    private static final String SECRET = "sk-madeup-9f8e7d6c5b4a";
    private static final String ADDRESS = "https://shop.test/in/" + SECRET;
    private static final Json VISIT =
            Json.object("mode", "url", "message", "Sign in", "elicitationId", "e", "url", ADDRESS);

    private final CompletableFuture<Json> answered = new CompletableFuture<>();

    private HubFixture fixture;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
        fixture.env.put("SHOP_KEY", SECRET);
    }

    @AfterEach
    void stop() {
        fixture.close();
    }

    private void serveAsking(Json question) {
        fixture.serve(agent -> {
            agent.open();
            answered.complete(agent.result("elicitation/create", question));
            agent.end();
            agent.linger();
        });
    }

    private static Json accepting(String line) {
        return Json.object("action", "accept", "content", Json.object("line", line, "keys", Json.array("use ***")));
    }

    @Test
    void aFormIsMaskedAndTheAgentGetsItsOwnValuesBackButNeverAMask() {
        Json choices = Json.object("type", "string", "enum", Json.array("none", "use " + SECRET));
        Json fields = Json.object(
                "line", Json.object("type", "string", "default", "login " + SECRET),
                "keys", Json.object("type", "array", "items", choices));
        Json schema = Json.object("type", "object", "properties", fields);
        serveAsking(Json.object("mode", "form", "message", "Use " + SECRET + "?", "requestedSchema", schema));
        SocketPeer peer = fixture.join("a");
        peer.prompt("go");
        Json request = peer.expect("elicitation/create");

        peer.answer(request, accepting("logout ***"));
        peer.answer(request, accepting("login ***"));

        peer.amux("turn_complete");
        assertThat(answered.join().get("content"))
                .isEqualTo(Json.object("line", "login " + SECRET, "keys", Json.array("use " + SECRET)));
        assertThat(peer.all().toString()).contains("Use ***?").doesNotContain(SECRET);
    }

    @Test
    void aPeerWithTheHubsTokenCanOpenAnAddress() {
        serveAsking(VISIT);
        SocketPeer peer = fixture.join("a");
        peer.prompt("go");

        assertThat(peer.expect("elicitation/create").at("params", "url").string())
                .isEqualTo(ADDRESS);
    }

    @Test
    void aGuestIsSentAnAddressWithoutItsSecret() {
        serveAsking(VISIT);
        try (SessionHost sessions = new SessionHost(fixture.workbench, Face.CHAT, builder -> builder)) {
            SessionPlan plan = new Planner(fixture.workbench).plan(fixture.request);
            LocalSession local = sessions.add(plan);
            OpenSession open = local.openNow();
            try (Share share = new SharedSession(sessions, local.id())) {
                Invitation to = share.start(ShareAddress.parse("", Path::of));
                SocketPeer guest = new SocketPeer(
                        fixture.http.newWebSocketBuilder(),
                        URI.create(to.socket() + "?peer_id=guest&room=" + to.room() + "&token=" + to.secret()));
                guest.open(fixture.workspace);
                open.session().prompt("go");

                assertThat(guest.expect("elicitation/create")
                                .at("params", "url")
                                .string())
                        .isEqualTo("https://shop.test/in/***");
                assertThat(guest.all().toString()).doesNotContain(SECRET);
            }
        }
    }
}
