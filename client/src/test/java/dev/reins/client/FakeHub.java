package dev.reins.client;

import static dev.reins.client.process.Processes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Room.Peer;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.Traffic;
import dev.reins.client.transport.FakeServer;
import dev.reins.client.transport.RemoteAgent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** The far side of a client under test, played frame by frame over a real WebSocket. JSON is written with single quotes. */
final class FakeHub implements AutoCloseable {
    /** How a generation spells the prefix, the room's field and the turn's field. */
    enum Spelling {
        FIRST("amux/", "sessionId", "amuxTurnId"),
        SECOND("amux/", "roomId", "amuxTurnId"),
        THIRD("rooms/", "roomId", "roomsTurnId");

        final String prefix;
        private final String room;
        private final String turn;

        Spelling(String prefix, String room, String turn) {
            this.prefix = prefix;
            this.room = room;
            this.turn = turn;
        }
    }

    final FakeServer server = new FakeServer();
    final List<Traffic> journal = new CopyOnWriteArrayList<>();
    Spelling spelling = Spelling.SECOND;
    AcpClient client;

    private final List<String> log = new CopyOnWriteArrayList<>();
    private FakeServer.Exchange socket;

    FakeHub() throws IOException {}

    /** Connects a client, which is the peer "me" if it is in a room. */
    void connect(boolean inRoom, UnaryOperator<AcpClientBuilder> setup) throws Exception {
        RemoteAgent agent = RemoteAgent.at(server.url("ws"));
        client = setup.apply(AcpClient.builder()
                        .agent(inRoom ? agent.withRoom("r", new Peer("me", null, null)) : agent)
                        .recorder(new Recorder() {
                            @Override
                            public Sink session(String id, SessionSetup opened) {
                                return journal::add;
                            }
                        }))
                .build();
        CompletableFuture<?> connected = client.connectAsync();
        accept(inRoom);
        connected.get();
    }

    /** Takes the next connection, replays the log to it if asked to, and shakes hands. */
    Json accept(boolean replay) throws Exception {
        socket = server.next().upgrade("");
        for (String frame : replay ? log : List.<String>of()) {
            socket.send(frame);
        }
        Json offer = expect("initialize");
        reply(
                offer,
                "{'protocolVersion':1,'agentCapabilities':{'loadSession':true,'sessionCapabilities':{'close':{}}}}");
        return offer;
    }

    Session open() throws Exception {
        var session = client.newSessionAsync(SessionSetup.in(Path.of("/elsewhere")));
        reply(expect("session/new"), "{'sessionId':'s'}");
        return session.get();
    }

    Json next() throws IOException {
        String text = socket.receive();
        return text.equals("close") ? Json.object("method", text) : Json.parse(text);
    }

    Json expect(String method) throws IOException {
        Json frame = next();
        assertThat(frame.get("method").string()).as("%s", frame).isEqualTo(method);
        return frame;
    }

    void reply(Json call, String result) throws IOException {
        send("'id':" + call.get("id") + ",'result':" + result);
    }

    void fail(Json call, int code) throws IOException {
        send("'id':" + call.get("id") + ",'error':{'code':" + code + ",'message':'no'}");
    }

    void send(String fields) throws IOException {
        socket.send(frame(fields));
    }

    private static String frame(String fields) {
        return ("{'jsonrpc':'2.0'," + fields + "}").replace('\'', '"');
    }

    /** Logs a notification, and sends it if the client is there. */
    private void broadcast(String method, String params) throws IOException {
        log.add(frame("'method':'" + method + "','params':{" + params + "}"));
        if (socket != null) {
            socket.send(log.getLast());
        }
    }

    void announce(String name, String params) throws IOException {
        broadcast(spelling.prefix + name, "'" + spelling.room + "':'r'," + params);
    }

    void joined(String peer, String role) throws IOException {
        announce(
                "peer_joined",
                "'peerId':'" + peer + "','peerName':'" + peer.toUpperCase(Locale.ROOT) + "','role':'" + role + "'");
    }

    void started(int turn, String peer, String text) throws IOException {
        started(turn, peer, text, "");
    }

    void started(int turn, String peer, String text, String more) throws IOException {
        announce(
                "turn_started",
                turn(turn) + more + ",'peerId':'" + peer + "','content':[{'type':'text','text':'" + text + "'}]");
    }

    void complete(int turn, String reason) throws IOException {
        announce("turn_complete", turn(turn) + ",'stopReason':'" + reason + "'");
    }

    private String turn(int number) {
        return "'" + spelling.turn + "':'at-" + number + "'";
    }

    void say(String text) throws IOException {
        broadcast(
                "session/update",
                "'sessionId':'s','update':{'sessionUpdate':'agent_message_chunk','content':{'type':'text','text':'"
                        + text + "'}}");
    }

    void ask(int id) throws IOException {
        send(
                "'id':" + id + ",'method':'session/request_permission','params':{'sessionId':'s',"
                        + "'toolCall':{'toolCallId':'t','title':'rm x','kind':'execute'},'options':["
                        + "{'optionId':'y','name':'Yes','kind':'allow_once'},{'optionId':'n','name':'No','kind':'reject_once'}]}");
    }

    /** Breaks the connection, once the client has all that was sent. */
    void cut() throws IOException {
        socket.closeWith(1001, "");
        socket = null;
    }

    void forget() {
        log.clear();
    }

    static List<String> messages(List<Entry> entries) {
        return entries.stream()
                .filter(Entry.Message.class::isInstance)
                .map(Entry.Message.class::cast)
                .map(message -> (message.author() == null ? "" : message.author() + ": ") + message.text())
                .toList();
    }

    static void awaitMessages(Session session, String... expected) {
        eventually()
                .untilAsserted(
                        () -> assertThat(messages(session.state().entries())).containsExactly(expected));
    }

    static void awaitNotice(Session session, String text) {
        eventually()
                .untilAsserted(() -> assertThat(session.state().entries())
                        .anyMatch(entry -> entry instanceof Entry.Notice
                                && entry.toString().contains(text)));
    }

    Playback playback() {
        Playback playback = new Playback();
        journal.forEach(playback::add);
        return playback;
    }

    @Override
    public void close() throws IOException {
        server.close();
        client.close();
    }
}
