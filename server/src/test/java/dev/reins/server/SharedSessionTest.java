package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.client.Turn;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.share.Invitation;
import dev.reins.sessions.share.Share;
import dev.reins.sessions.share.ShareAddress;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.testkit.demo.DemoAgent;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A session that its owner has opened with the demo agent, before guests at /acp. */
class SharedSessionTest {
    private HubFixture fixture;
    private Workbench workbench;
    private SessionHost sessions;
    private SessionPlan plan;
    private LocalSession local;
    private OpenSession open;
    private Share share;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        fixture = new HubFixture(folder);
        workbench = new Workbench(fixture.environment());
        sessions = new SessionHost(workbench, Face.CHAT, builder -> builder);
        AgentRef demo = new AgentRef.Resolved(AgentIdentity.named("demo"), DemoAgent.inProcess(folder.resolve("demo")));
        plan = new Planner(workbench)
                .plan(new SessionRequest(
                        demo,
                        new SessionRef.Fresh(),
                        CopyMode.NO,
                        null,
                        null,
                        fixture.workspace,
                        List.of(),
                        Map.of(),
                        null,
                        null,
                        true,
                        RemoteOptions.DEFAULT));
        local = sessions.add(plan);
        open = local.openNow();
        share = new SharedSession(sessions, local.id());
    }

    @AfterEach
    void stop() {
        fixture.close();
        share.close();
        sessions.close();
    }

    private Invitation start(String typed) {
        return share.start(ShareAddress.parse(typed, Path::of));
    }

    private SocketPeer connect(Invitation to, String query) {
        return new SocketPeer(fixture.http.newWebSocketBuilder(), URI.create(to.socket() + "?" + query));
    }

    private SocketPeer guest(Invitation to) {
        return connect(to, "peer_id=guest&room=" + to.room() + "&token=" + to.secret());
    }

    private Json saying(String text) {
        return TestPeer.promptOf(text).with("sessionId", open.session().id());
    }

    private String journal() throws IOException {
        return Files.readString(workbench.history().journal(open.savedNow()));
    }

    @Test
    void aGuestGetsThePastAndTheOptionsAndAnswersTheOwnersQuestionForOneTimeOnly() {
        open.session().prompt("/echo earlier").await();
        open.session().setOption(ConfigOption.EFFORT, "high");
        CompletableFuture<Event.QuestionAsked> asked = new CompletableFuture<>();
        open.session().on(Event.QuestionAsked.class, asked::complete);
        Turn asking = open.session().prompt("permission");
        asked.join();
        SocketPeer guest = guest(start(""));
        Json opened = guest.open(fixture.outside);
        assertThat(opened.get("sessionId").string()).isEqualTo(open.session().id());
        assertThat(opened.get("configOptions").toString()).contains("\"currentValue\":\"high\"");
        guest.choose(guest.expect("session/request_permission"), "allow_always");
        assertThat(asking.await().text()).containsIgnoringCase("once");
        assertThat(guest.chunks()).first().isEqualTo("earlier");
        await().atMost(Duration.ofSeconds(30)).until(() -> journal().contains("\"window\":\"guest guest\""));
    }

    @Test
    void aGuestReachesNoOtherSessionOfTheSameAgentAndNothingBeyondItsOwn() {
        OpenSession other = sessions.add(plan).openNow();
        Turn running = other.session().prompt("slow");
        Invitation invitation = start("");
        for (String query : List.of("", "room=other&peer_id=p&", "room=" + other.savedNow() + "&peer_id=p&")) {
            assertRefused(invitation, query + "token=" + invitation.secret(), 403);
        }
        assertRefused(invitation, "peer_id=p&room=" + invitation.room() + "&token=" + HubFixture.TOKEN, 401);

        SocketPeer guest = guest(invitation);
        assertThat(local.process().client().agent().json().toString()).contains("\"list\"");
        assertThat(guest.initialize().toString()).doesNotContain("\"list\"", "\"fork\"", "\"delete\"");
        Json theirs = saying("hello")
                .with("sessionId", other.session().id())
                .with("configId", "effort")
                .with("value", "high");
        for (String method : List.of(
                "session/load", "session/resume", "session/prompt", "session/cancel", "session/set_config_option")) {
            assertThat(guest.errorCode(method, theirs)).as(method).isEqualTo(-32602);
        }
        for (String method : List.of(
                "session/list", "session/fork", "session/delete", "authenticate", "logout", "providers/set", "_any")) {
            assertThat(guest.errorCode(method, saying(""))).as(method).isEqualTo(-32601);
        }
        Json command = Json.object("name", "mine", "command", "true", "args", List.of(), "env", List.of());
        assertThat(guest.errorCode("session/new", TestPeer.in(fixture.workspace).with("mcpServers", List.of(command))))
                .isEqualTo(-32602);
        Json mode = saying("").with("modeId", "plan").with("configId", "mode").with("value", "plan");
        assertThat(guest.errorCode("session/set_mode", mode)).isEqualTo(-32602);
        assertThat(guest.errorCode("session/set_config_option", mode)).isEqualTo(-32602);
        assertThat(running.future()).isNotDone();

        guest.result(
                "session/set_config_option",
                theirs.with("sessionId", open.session().id()));
        assertThat(open.session().state().option("effort").orElseThrow())
                .isInstanceOfSatisfying(
                        ConfigOption.Select.class,
                        effort -> assertThat(effort.value()).isEqualTo("high"));
    }

    private void assertRefused(Invitation to, String query, int status) {
        assertThatThrownBy(() -> connect(to, query))
                .cause()
                .isInstanceOfSatisfying(
                        WebSocketHandshakeException.class,
                        refusal ->
                                assertThat(refusal.getResponse().statusCode()).isEqualTo(status));
    }

    @Test
    void stoppingEndsTheLinkButNotTheSessionAndSharingAgainDoublesNothing() throws Exception {
        Invitation first = start("");
        SocketPeer guest = guest(first);
        guest.open(fixture.workspace);
        guest.result("session/prompt", saying("/echo " + first.link()));
        share.stop();
        assertThat(guest.closed.join()).isEqualTo(1001);
        assertThat(open.session().prompt("/echo alone").await().text()).isEqualTo("alone");

        Invitation second = start("--port " + first.listening().getPort());
        assertRefused(second, "peer_id=p&room=" + first.room() + "&token=" + first.secret(), 401);
        SocketPeer again = guest(second);
        again.open(fixture.workspace);
        again.result("session/prompt", saying("/echo again"));
        assertThat(again.chunks()).endsWith("alone", "again").hasSize(3);
        assertThat(again.methods()).filteredOn("amux/turn_started"::equals).hasSize(3);
        assertThat(journal() + fixture.log).contains("token=***").doesNotContain(first.secret(), second.secret());

        share.close();
        assertThatThrownBy(() -> start("")).hasMessageContaining("closed");
    }

    private void ownerSends(String text) {
        local.prompts().send(Prompt.of(text), false, Sender.OWNER);
    }

    private List<String> waiting() {
        return local.status().waiting().stream()
                .map(each -> each.state() + " " + each.prompt().text())
                .toList();
    }

    private void awaitTurns(int ended, Activity activity) {
        await().until(() ->
                local.status().turnsEnded() == ended && local.status().activity() == activity);
    }

    private PageWindow guestWindow(Invitation to) {
        return new PageWindow(fixture.http, to.listening(), to.secret());
    }

    @Test
    void nothingThatAGuestSendsStopsOrWithdrawsReleasesTheOwnersHeldPrompts() {
        ownerSends("slow");
        awaitTurns(0, Activity.RUNNING);
        ownerSends("/echo held");
        local.stop();
        awaitTurns(1, Activity.IDLE);
        Invitation invitation = start("");
        SocketPeer peer = guest(invitation);
        peer.open(fixture.workspace);

        int withdrawn = peer.ask("session/prompt", saying("slow"));
        awaitTurns(1, Activity.RUNNING);
        Json item = peer.result("amux/queue_prompt", saying("/echo unqueued"));
        peer.result("amux/unqueue_prompt", item);
        peer.tell("$/cancel_request", Json.object("requestId", withdrawn));
        awaitTurns(2, Activity.IDLE);

        peer.ask("session/prompt", saying("slow"));
        awaitTurns(2, Activity.RUNNING);
        peer.tell("session/cancel", saying(""));
        awaitTurns(3, Activity.IDLE);

        peer.ask("session/prompt", saying("slow"));
        awaitTurns(3, Activity.RUNNING);
        peer.result("amux/steer_active_turn", saying("slow"));
        awaitTurns(4, Activity.RUNNING);
        peer.result("amux/cancel_active_turn", Json.object());
        awaitTurns(5, Activity.IDLE);

        PageWindow window = guestWindow(invitation);
        window.prompt(local.id(), "slow");
        awaitTurns(5, Activity.RUNNING);
        window.call("stop", "session", local.id());
        awaitTurns(6, Activity.IDLE);
        window.call(
                "prompt",
                "session",
                local.id(),
                "key",
                "k",
                "text",
                "/echo last",
                "attachments",
                List.of(),
                "steer",
                true);
        awaitTurns(7, Activity.IDLE);

        assertThat(waiting()).containsExactly("HELD /echo held");
        await().until(() -> peer.chunks().contains("last"));
        assertThat(peer.chunks()).doesNotContain("held", "unqueued");
    }

    @Test
    void nothingThatAGuestSendsStopsOrWithdrawsEndsTheOwnersEditingPause() {
        Invitation invitation = start("");
        SocketPeer peer = guest(invitation);
        peer.open(fixture.workspace);
        local.prompts().pause(true);
        ownerSends("/echo edited");

        int withdrawn = peer.ask("session/prompt", saying("/echo withdrawn"));
        peer.tell("$/cancel_request", Json.object("requestId", withdrawn));
        assertThat(peer.replyTo(withdrawn).at("result", "stopReason").string()).isEqualTo("cancelled");
        peer.result("amux/unqueue_prompt", peer.result("amux/queue_prompt", saying("/echo unqueued")));
        peer.result("amux/queue_prompt", saying("/echo superseded"));
        peer.result("amux/steer_active_turn", saying("otherwise"));
        await().until(() -> waiting().size() == 2);
        peer.result("amux/cancel_active_turn", Json.object());
        guestWindow(invitation).prompt(local.id(), "/echo page");

        await().until(this::waiting, List.of("QUEUED /echo edited", "QUEUED /echo page")::equals);
        assertThat(open.session().turnNumber()).isZero();
        local.prompts().pause(false);
        await().until(peer::chunks, List.of("edited", "page")::equals);
    }

    @Test
    void sharingAloneLeavesTheJournalAsItWas() throws IOException {
        open.session().prompt("/echo one").await();
        start("");
        share.stop();
        assertThat(journal()).doesNotContain("hub/");
    }

    @Test
    void theLinkNeverCrossesANetworkInTheClear() {
        for (String typed : List.of(
                "--listen 0.0.0.0",
                "--listen 0.0.0.0 https://box.example.com",
                "--listen 0.0.0.0 --behind-proxy",
                "http://box.example.com")) {
            assertThatThrownBy(() -> start(typed)).as(typed).isInstanceOf(UsageException.class);
        }
    }

    @Test
    void aProxysAddressIsInTheLinkAndIsTheOnlyOtherOrigin() throws Exception {
        Invitation invitation = start("HTTPS://Box.example.com/");
        assertThat(invitation.link()).startsWith("https://box.example.com/?token=");
        assertThat(invitation.listening().getHost()).isEqualTo("127.0.0.1");
        for (String origin : List.of("https://box.example.com", "http://box.example.com", "https://example.com")) {
            HttpRequest request = HttpRequest.newBuilder(
                            URI.create(invitation.listening() + "/?token=" + invitation.secret()))
                    .header("Origin", origin)
                    .build();
            assertThat(fixture.http
                            .send(request, HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(invitation.link().startsWith(origin) ? 303 : 403);
        }
    }
}
