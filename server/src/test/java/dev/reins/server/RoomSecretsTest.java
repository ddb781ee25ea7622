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
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.share.Invitation;
import dev.reins.sessions.share.Share;
import dev.reins.sessions.share.ShareAddress;
import dev.reins.testkit.Script;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the peers of a room are sent of a secret that the agent streams. */
class RoomSecretsTest {
    private static final String START = "sk-madeup-";
    private static final String REST = "9f8e7d6c5b4a";

    private final CompletableFuture<Void> joined = new CompletableFuture<>();

    /** Stalls inside the secret until a peer has joined, and then asks to run a command with it. */
    private final Script stalling = agent -> {
        agent.open();
        agent.say("It is " + START);
        joined.join();
        agent.say(REST + ", yes");
        Json command = Json.object("command", "login " + START + REST);
        Json option = Json.object("optionId", "allow_once", "kind", "allow_once", "name", "Run login " + START + REST);
        agent.result(
                "session/request_permission",
                Json.object(
                        "toolCall",
                        Json.object("toolCallId", "t", "kind", "execute", "rawInput", command),
                        "options",
                        Json.array(option)));
        agent.end();
        agent.linger();
    };

    private HubFixture fixture;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
        fixture.env.put("SHOP_KEY", START + REST);
        fixture.serve(stalling);
    }

    @AfterEach
    void stop() {
        joined.complete(null);
        fixture.close();
    }

    private static void awaitText(SocketPeer peer, String text) {
        await().untilAsserted(() -> assertThat(String.join("", peer.chunks())).isEqualTo(text));
    }

    private void finishTurn(SocketPeer peer) {
        awaitText(peer, "It is ");
        joined.complete(null);
        Json request = peer.expect("session/request_permission");
        assertThat(request.at("params", "toolCall", "rawInput", "command").string())
                .isEqualTo("login ***");
        peer.choose(request, "allow_once");
        peer.amux("turn_complete");
    }

    private static void assertHeardItMasked(SocketPeer peer) {
        awaitText(peer, "It is ***, yes");
        assertThat(peer.all().toString()).doesNotContain(START, REST);
    }

    @Test
    void aPeerThatJoinsInsideASecretGetsTheSameMaskedTextAsOneThatWasThere() {
        SocketPeer first = fixture.join("first");
        first.prompt("go");
        awaitText(first, "It is ");
        SocketPeer late = fixture.join("late");

        finishTurn(late);

        assertHeardItMasked(first);
        assertHeardItMasked(late);
    }

    @Test
    void soDoesTheFirstGuestOfASessionThatIsSharedInsideASecret() {
        try (SessionHost sessions = new SessionHost(fixture.workbench, Face.CHAT, builder -> builder)) {
            SessionPlan plan = new Planner(fixture.workbench).plan(fixture.request);
            LocalSession local = sessions.add(plan);
            OpenSession open = local.openNow();
            Turn turn = open.session().prompt("go");
            await().until(() -> open.session().state().entries().toString().contains(START));
            try (Share share = new SharedSession(sessions, local.id())) {
                Invitation to = share.start(ShareAddress.parse("", Path::of));
                SocketPeer guest = new SocketPeer(
                        fixture.http.newWebSocketBuilder(),
                        URI.create(to.socket() + "?peer_id=guest&room=" + to.room() + "&token=" + to.secret()));
                guest.open(fixture.workspace);

                finishTurn(guest);

                assertHeardItMasked(guest);
                assertThat(turn.await().text()).contains(START + REST);
            }
        }
    }
}
