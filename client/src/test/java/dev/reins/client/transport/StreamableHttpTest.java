package dev.reins.client.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.transport.FakeServer.Exchange;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StreamableHttpTest {
    private final FakeServer server = new FakeServer();
    private RecordingReceiver heard = new RecordingReceiver();
    private final ExecutorService writer = Executors.newSingleThreadExecutor();
    private RemoteAgent agent;
    private Transport.Channel channel;

    StreamableHttpTest() throws IOException {}

    @AfterEach
    void stop() throws IOException {
        server.close();
        channel.close();
        writer.close();
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void send(String frame) {
        writer.submit(() -> {
            channel.send(json(frame));
            return null;
        });
    }

    private Exchange initialize(Duration keepAlive) throws Exception {
        agent = RemoteAgent.at(server.url("http")).withKeepAlive(keepAlive);
        channel = agent.open(heard);
        send("{'id':0,'method':'initialize'}");
        return server.next();
    }

    /** Gives the connection's stream. */
    private Exchange connect(Duration keepAlive) throws Exception {
        initialize(keepAlive)
                .answer(200, "Acp-Connection-Id: c1\r\nSet-Cookie: node=7\r\n", json("{'id':0,'result':{}}"));
        return server.next().stream();
    }

    private Exchange connect() throws Exception {
        return connect(Duration.ofMinutes(1));
    }

    @Test
    void aNewSessionGetsItsStreamAndAnAnswerNamesIt() throws Exception {
        Exchange main = connect();
        assertThat(main.headers).containsEntry("Acp-Connection-Id", "c1").containsEntry("Cookie", "node=7");
        main.write(json(": hello\r\nevent: message\r\ndata: {'id':1,\r\ndata:'result':{'sessionId':'s'}}\r\n\r\n"));
        Exchange session = server.next().stream();
        assertThat(session.headers).containsEntry("Acp-Session-Id", "s");
        String question = json("{'id':'q','method':'session/request_permission','params':{'sessionId':'s'}}");
        session.write("data: " + question + "\n\n");
        heard.awaitFrame(question);
        assertThat(heard.frames).contains(json("{'id':1, 'result':{'sessionId':'s'}}"));

        send("{'id':'q','result':{}}");
        Exchange answer = server.next();
        assertThat(answer.headers).containsEntry("Acp-Session-Id", "s");
        assertThat(answer.body).isEqualTo(json("{'id':'q','result':{}}"));
        answer.answer(202, "", "");

        session.write(json("data: {'method':'session/update','params':{'update':"
                + "{'sessionUpdate':'subagent_update','sessionId':'child'}}}\n\n"));
        assertThat(server.next().headers).containsEntry("Acp-Session-Id", "child");
    }

    @Test
    void theReplyToALoadWaitsForTheHistoryOnTheOtherStream() throws Exception {
        CompletableFuture<Void> delivering = new CompletableFuture<>();
        CompletableFuture<Void> replied = new CompletableFuture<>();
        heard = new RecordingReceiver() {
            @Override
            public void frame(String text) {
                if (text.equals("old")) {
                    delivering.complete(null);
                    replied.join();
                }
                super.frame(text);
            }
        };
        Exchange main = connect();
        send("{'id':1,'method':'session/load','params':{'sessionId':'s'}}");
        Exchange session = server.next().stream();
        server.next().answer(202, "", "");
        // It fits into one read: a pause between two reads would look like the end of the history.
        session.write("data:old\n\n".repeat(1500));
        delivering.join();
        main.write(json("data: {'id':1,'result':{}}\n\n"));
        replied.complete(null);
        heard.awaitFrame(json("{'id':1,'result':{}}"));
        assertThat(heard.frames).hasSize(1502).endsWith(json("{'id':1,'result':{}}"));
    }

    @Test
    void aSessionThatWasClosedIsResumedOnTheStreamThatItHad() throws Exception {
        connect();
        send("{'id':1,'method':'session/close','params':{'sessionId':'s'}}");
        Exchange session = server.next().stream();
        server.next().answer(202, "", "");
        session.write(json("data: {'id':1,'result':{}}\n\ndata: later\n\n"));
        heard.awaitFrame("later");

        send("{'id':2,'method':'session/resume','params':{'sessionId':'s'}}");
        Exchange resume = server.next();
        assertThat(resume.line).startsWith("POST ");
        resume.answer(202, "", "");
        session.write(json("data: {'id':2,'result':{}}\n\n"));
        heard.awaitFrame(json("{'id':2,'result':{}}"));
    }

    @Test
    void aRefusedCallFailsAloneAndAForgottenConnectionIsLost() throws Exception {
        connect();
        send("{'id':1,'method':'session/new'}");
        server.next().answer(413, "", "too large");
        send("{'id':2,'method':'session/new'}");
        server.next().answer(404, "", "");
        assertThat(heard.awaitClosed()).startsWith("lost").contains("no longer knows it");
        assertThat(heard.frames).last().asString().contains("\"id\":1", "HTTP 413 (too large)");
    }

    @Test
    void aMissingTokenEndsTheConnectionForGood() throws Exception {
        initialize(Duration.ofMinutes(1)).answer(401, "", "");
        assertThat(heard.awaitClosed()).startsWith("The server").endsWith("It wants a token, and none was sent.");
    }

    @Test
    void anEventThatBreaksOffIsNotDelivered() throws Exception {
        Exchange main = connect();
        main.write("data: whole\n\ndata: {\"torn");
        main.cut();
        assertThat(heard.awaitClosed()).startsWith("lost");
        assertThat(heard.frames).endsWith("whole");
    }

    @Test
    void theNextConnectionFirstFreesWhatTheLostOneHolds() throws Exception {
        connect().cut();
        heard.awaitClosed();
        channel = agent.open(new RecordingReceiver());
        send("{'id':0,'method':'initialize'}");
        Exchange first = server.next();
        assertThat(first.line).startsWith("DELETE ");
        assertThat(first.headers).containsEntry("Acp-Connection-Id", "c1");
        first.answer(404, "", "");
        assertThat(server.next().headers).doesNotContainKey("Acp-Connection-Id");
    }

    @Test
    void aServerThatAnswersNothingIsGivenUp() throws Exception {
        connect(Duration.ofMillis(500));
        assertThat(heard.awaitClosed()).contains("no sign of life");
    }

    @Test
    void closingDeletesTheConnection() throws Exception {
        Exchange main = connect();
        writer.execute(channel::close);
        Exchange last = server.next();
        assertThat(last.line).startsWith("DELETE /acp ");
        last.answer(202, "", "");
        main.cut();
        assertThat(heard.awaitClosed()).endsWith("was closed.");
    }
}
