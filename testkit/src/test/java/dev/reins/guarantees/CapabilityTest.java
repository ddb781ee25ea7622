package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.McpServer;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.SessionSummary;
import dev.reins.client.model.StopReason;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The handshake, and the calls that depend on what it said. */
class CapabilityTest extends PipedClient {
    @Test
    void theV1OfferNamesWhatReinsServes() {
        connect(1, CAPABLE);
        Json offered = agent.received().getFirst().at("params", "clientCapabilities");
        assertThat(offered.get("fs")).isEqualTo(json("{readTextFile:true, writeTextFile:true}"));
        assertThat(offered.get("terminal").isTrue()).isTrue();
        assertThat(offered.get("elicitation")).isEqualTo(json("{form:{}, url:{}}"));
        assertThat(client.agent().capabilities()).containsExactlyInAnyOrder(Capability.values());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAgentWithoutV2GetsAFreshV1Connection(boolean rejectsTheOffer) {
        build(2);
        var connected = client.connectAsync();
        nextConnection();
        if (rejectsTheOffer) {
            agent.fail(agent.expect("initialize"), -32602, "Invalid params");
        } else {
            agent.initialize(json("{protocolVersion:1}"));
        }
        agent.linger();
        agent.hangUp();

        assertThat(nextConnection()
                        .initialize()
                        .at("params", "clientCapabilities", "terminal")
                        .isTrue())
                .isTrue();
        assertThat(done(connected).protocol()).isEqualTo(1);
        session = newSession(EMPTY);
        assertThat(finish(prompt("go")).stopReason()).isEqualTo(StopReason.END_TURN);
        assertThat(events(Event.Disconnected.class)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 99})
    void aVersionThatWasNotOfferedIsRefused(int answered) {
        build(1, ScriptedAgent.playing(peer -> peer.initialize(Json.object("protocolVersion", answered))));
        assertThatThrownBy(client::connect)
                .isInstanceOf(NotSupportedException.class)
                .hasMessageContaining("v" + answered);
        assertThat(client.state()).isEqualTo(ClientState.DISCONNECTED);
    }

    @BothVersions
    void anOptionalCallThatIsNotAdvertisedIsNotSent(int version) {
        open(version);
        List<CompletableFuture<?>> calls = new ArrayList<>(List.of(
                session.forkAsync(setup()),
                client.deleteSessionAsync("x"),
                client.logoutAsync(),
                client.authenticateAsync("key")));
        if (version == 1) {
            calls.addAll(List.of(
                    client.loadSessionAsync("x", setup()),
                    client.resumeSessionAsync("x", setup()),
                    client.listSessionsAsync(null)));
            session.close();
        }
        calls.forEach(call -> assertFails(call).isInstanceOf(NotSupportedException.class));
        sync();
        assertThat(agent.received())
                .map(message -> message.get("method").string("reply"))
                .containsExactly("initialize", "session/new", "reply");
    }

    @BothVersions
    void signingOutUsesTheVersionsMethod(int version) {
        connect(version, CAPABLE);
        var signedOut = client.logoutAsync();
        assertThat(serve(version == 1 ? "logout" : "auth/logout", EMPTY)).isEqualTo(EMPTY);
        done(signedOut);
    }

    @Test
    void aTerminalSignInIsDescribedAndNeverCalled() {
        connect(1, json("""
                {authMethods:[{id:'a', name:'A', type:'terminal', args:['login'], env:{K:'v'}},
                  {id:'b', name:'B', _meta:{type:'terminal', args:['--auth']}}]}"""));
        assertThat(client.agent().authMethods())
                .containsExactly(
                        new AuthMethod.Terminal("a", "A", null, List.of("login"), Map.of("K", "v"), false, null),
                        new AuthMethod.Terminal("b", "B", null, List.of("--auth"), Map.of(), true, null));
        assertFails(client.authenticateAsync("a")).isInstanceOf(NotSupportedException.class);
    }

    @BothVersions
    void listingFollowsCursorsUntilOneRepeats(int version) {
        connect(version, CAPABLE);
        var listed = client.listSessionsAsync(workspace);
        Json first = serve(
                "session/list",
                json(
                        "{sessions:[{sessionId:'a', cwd:'/w', title:'A', updatedAt:'2026-01-01T01:00:00+01:00'}, 7], nextCursor:'c'}"));
        Json second =
                serve("session/list", json("{sessions:[{sessionId:'a'}, {sessionId:'b', cwd:'/w'}], nextCursor:'c'}"));

        assertThat(second)
                .isEqualTo(first.with("cursor", "c"))
                .isEqualTo(Json.object("cwd", workspace.toString(), "cursor", "c"));
        assertThat(done(listed))
                .containsExactly(
                        new SessionSummary("a", "/w", List.of(), "A", Instant.parse("2026-01-01T00:00:00Z")),
                        new SessionSummary("b", "/w", List.of(), null, null));
    }

    @BothVersions
    void closingASessionEndsItsTurnAndItsQueue(int version) {
        open(version, CAPABLE);
        Turn running = prompt("go");
        Turn waiting = session.prompt("later");
        var closed = session.closeAsync();
        assertThat(serve("session/close", EMPTY)).isEqualTo(json("{sessionId:'s1'}"));
        done(closed);

        assertThat(running.await().stopReason()).isEqualTo(StopReason.CANCELLED);
        assertFails(waiting).hasMessageContaining("closed");
        assertThat(client.state()).isEqualTo(ClientState.AUTHENTICATED);
    }

    @BothVersions
    void deletingAnOpenSessionClosesIt(int version) {
        open(version, CAPABLE);
        var deleted = client.deleteSessionAsync("s1");
        assertThat(serve("session/delete", EMPTY)).isEqualTo(json("{sessionId:'s1'}"));
        done(deleted);
        assertThat(client.sessions()).isEmpty();
    }

    @BothVersions
    void serversAndDirectoriesGoWithEveryWayOfOpening(int version) {
        open(version, CAPABLE);
        SessionSetup setup = richSetup();
        List<Supplier<CompletableFuture<Session>>> ways = List.of(
                () -> client.newSessionAsync(setup),
                () -> client.loadSessionAsync("n1", setup),
                () -> client.resumeSessionAsync("n2", setup),
                () -> session.forkAsync(setup));
        Json stdio = json("{name:'local', command:'/bin/tool', args:['-v'], env:[{name:'K', value:'v'}]}");
        Json http = json("{type:'http', name:'web', url:'https://example.invalid/', headers:[{name:'H', value:'v'}]}");

        for (int i = 0; i < ways.size(); i++) {
            var opened = ways.get(i).get();
            Json request = agent.next();
            agent.answer(request, Json.object("sessionId", "n" + i));
            assertThat(done(opened).id()).isEqualTo("n" + i);
            Json params = request.get("params");
            assertThat(params.get("cwd").string()).isEqualTo(workspace.toString());
            assertThat(params.get("additionalDirectories")).isEqualTo(Json.array(workspace + "/lib"));
            assertThat(params.get("mcpServers"))
                    .isEqualTo(Json.array(stdio.with("type", version == 2 ? "stdio" : null), http));
            assertThat(params.get("systemPrompt"))
                    .isEqualTo(json("{mode:'append', content:[{type:'text', text:'Be brief'}]}"));
        }
    }

    @BothVersions
    void whatTheAgentCannotTakeIsLeftOutWithANotice(int version) {
        connect(version, EMPTY);
        var opened = client.newSessionAsync(richSetup());
        Json params = agent.newSession().get("params");
        session = done(opened);

        assertThat(params.fields()).containsOnlyKeys("cwd", "mcpServers");
        assertThat(params.get("mcpServers").items()).hasSize(version == 1 ? 1 : 0);
        assertThat(entries(Entry.Notice.class).toString()).contains("additional directories", "instructions", "web");
    }

    @Test
    void aWorkspaceThatIsNoFolderIsRefused() {
        connect(1, EMPTY);
        assertFails(client.newSessionAsync(SessionSetup.in(workspace.resolve("typo"))))
                .hasMessageContaining("typo");
    }

    @BothVersions
    void attachmentsAreEmbeddedForAnAgentThatTakesThem(int version) throws IOException {
        open(version, CAPABLE);
        List<Json> blocks = sendAttachments();
        assertThat(blocks)
                .map(block -> block.get("type").string())
                .containsExactly("text", "image", "audio", "resource", "resource", "resource_link");
        assertThat(blocks.get(1).get("data").string()).isEqualTo("iVBORw0KGgo=");
        assertThat(blocks.get(3).at("resource", "blob").string()).isEqualTo("AAE=");
        assertThat(blocks.get(4).at("resource", "text").string()).isEqualTo("é");
        assertThat(entries(Entry.Message.class)).hasSize(1);
    }

    @BothVersions
    void attachmentsBecomeLinksForAnAgentThatDoesNot(int version) throws IOException {
        open(version);
        List<Json> links = sendAttachments().subList(1, 5);
        assertThat(links).allMatch(link -> link.get("type").equals(Json.of("resource_link")));
        assertThat(links)
                .map(link -> link.get("name").string())
                .containsExactly("a.png", "a.wav", "a.bin", "my notes.txt");
        assertThat(links.getLast().get("uri").string())
                .isEqualTo(workspace.resolve("my notes.txt").toUri().toString());
    }

    @Test
    void theLinkFallbackTakesAnyAddressAndFailsOnlyWithoutOne() {
        open(1);
        assertFails(session.prompt(Prompt.of("see").with(new Content.Image("AAE=", "image/png", null))))
                .isInstanceOf(NotSupportedException.class);
        session.prompt(Prompt.of("see").with(new Content.TextResource("file:///my notes.txt", "x", null)));
        assertThat(sent("session/prompt")).singleElement().asString().contains("\"name\":\"my notes.txt\"");
    }

    private List<Json> sendAttachments() throws IOException {
        Prompt prompt = Prompt.of("see");
        for (String name : List.of("a.png", "a.wav", "a.bin")) {
            byte[] bytes = name.equals("a.png") ? HexFormat.of().parseHex("89504e470d0a1a0a") : new byte[] {0, 1};
            prompt = prompt.attach(Files.write(workspace.resolve(name), bytes));
        }
        session.prompt(prompt.attach(Files.writeString(workspace.resolve("my notes.txt"), "é"))
                .attach(workspace));
        return agent.awaitPrompt().at("params", "prompt").items();
    }

    private SessionSetup richSetup() {
        return setup().withAdditionalDirectories(List.of(Path.of("lib")))
                .withInstructions("Be brief")
                .withMcpServers(List.of(
                        new McpServer.Stdio("local", "/bin/tool", List.of("-v"), Map.of("K", "v")),
                        new McpServer.Http("web", URI.create("https://example.invalid/"), Map.of("H", "v"))));
    }
}
