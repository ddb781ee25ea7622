package dev.reins.diagnostics.frames;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.diagnostics.frames.RecordedFrame.RecordKind;
import dev.reins.store.journal.RecordingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FramesTest {
    private final FrameDescriber framer = new FrameDescriber();
    private Instant now = Instant.parse("2026-01-01T00:00:00Z");

    @TempDir
    Path folder;

    private RecordedFrame client(String fields) {
        String text = "{\"jsonrpc\":\"2.0\"," + fields.replace('\'', '"') + "}";
        now = now.plusMillis(10);
        return framer.next(new Traffic(now, Traffic.Source.CLIENT, text, Json.parse(text)));
    }

    private RecordedFrame agent(String fields) {
        now = now.plusMillis(10);
        return framer.next(TrafficParser.fromAgent(now, "{\"jsonrpc\":\"2.0\"," + fields.replace('\'', '"') + "}")
                .getFirst());
    }

    private RecordedFrame update(String fields) {
        return agent("'method':'session/update','params':{'sessionId':'s','update':{" + fields + "}}");
    }

    @Test
    void eachDirectionPairsItsOwnIdsAndAnAnsweredIdMayComeAgain() {
        client("'id':1,'method':'session/prompt','params':{'sessionId':'s','prompt':[]}");
        agent("'id':1,'method':'fs/read_text_file','params':{'path':'/a'}");
        RecordedFrame read = client("'id':1,'error':{'code':-32002,'message':'Not found'}");
        agent("'id':1,'method':'terminal/create','params':{}");
        RecordedFrame created = client("'id':1,'result':{'terminalId':'t'}");
        RecordedFrame ofAnotherType = agent("'id':'1','result':{}");
        RecordedFrame ended = agent("'id':1.0,'result':{'stopReason':'end_turn'}");

        assertThat(read)
                .extracting(RecordedFrame::kind, RecordedFrame::method, RecordedFrame::request, RecordedFrame::summary)
                .containsExactly(RecordKind.ERROR, "fs/read_text_file", 2, "-32002 · Not found");
        assertThat(created.request()).isEqualTo(4);
        assertThat(ofAnotherType.request()).isZero();
        assertThat(ended)
                .extracting(
                        RecordedFrame::request, RecordedFrame::latency, RecordedFrame::session, RecordedFrame::summary)
                .containsExactly(1, Duration.ofMillis(60), "s", "end_turn");
    }

    @Test
    void whatTheClientForgaveIsOnTheFrameThatCausedIt() {
        assertThat(update("'sessionUpdate':'agent_message_chunk','content':'bare'")
                        .forgiven())
                .containsExactly("content is a bare string");
        assertThat(agent("'id':1,'method':'session/request_permission','params':{'options':[{'name':'Yes'}]}")
                        .forgiven())
                .containsExactly("an item of options is unreadable");
        assertThat(update("'sessionUpdate':'novel'").forgiven()).containsExactly("the kind of update is unknown");
        assertThat(update("'sessionUpdate':'agent_message_chunk','content':{'type':'text','text':'a\\nb'}"))
                .extracting(RecordedFrame::forgiven, RecordedFrame::update, RecordedFrame::summary)
                .containsExactly(List.of(), "agent_message_chunk", "\"a\\nb\"");
    }

    @Test
    void aRequestThatAPeerAnsweredIsPairedWithTheRoomsNotice() {
        agent("'id':'p','method':'session/request_permission','params':{}");

        assertThat(agent("'method':'rooms/agent_request_resolved','params':{'requestId':'p'}")
                        .request())
                .isOne();
    }

    @Test
    void aLargeFrameIsWholeAndItsSummaryShort() {
        String text = "😀".repeat(1 << 20);
        RecordedFrame frame = agent("'method':'_big','params':{'abc':['" + text + "']}");

        assertThat(frame.json().at("params", "abc").items().getFirst().string()).isEqualTo(text);
        assertThat(frame.summary()).hasSizeLessThanOrEqualTo(200).endsWith("😀…");
    }

    @Test
    void aLogLineIsNoiseAndABatchIsItsItems() {
        assertThat(TrafficParser.fromAgent(now, "\033]0;title\007{\"jsonrpc\":\"2.0\",\"method\":\"a\"}"))
                .extracting(Traffic::source)
                .containsExactly(Traffic.Source.NOISE, Traffic.Source.AGENT);
        assertThat(TrafficParser.fromAgent(now, "{\"level\":\"info\",\"method\":\"GET\"}"))
                .extracting(Traffic::source)
                .containsExactly(Traffic.Source.NOISE);
        assertThat(TrafficParser.fromAgent(now, "[{\"jsonrpc\":\"2.0\",\"method\":\"a\"},7]"))
                .extracting(Traffic::source)
                .containsExactly(Traffic.Source.AGENT, Traffic.Source.NOISE);
    }

    @Test
    void theLogFindsPartnersAndDropsTheOldestPastItsLimit() {
        FrameLog log = new FrameLog(10, Long.MAX_VALUE);
        RecordedFrame request = client("'id':1,'method':'a'");
        RecordedFrame response = agent("'id':1,'result':null");
        log.add(request);
        log.add(response);
        assertThat(log.partner(request)).isEqualTo(response);
        assertThat(log.partner(response)).isEqualTo(request);

        for (int i = 0; i < 98; i++) {
            log.add(agent("'method':'b'"));
        }
        assertThat(log.last()).isEqualTo(100);
        assertThat(log.first()).isBetween(91, 92);
        assertThat(log.get(95)).extracting(RecordedFrame::number).isEqualTo(95);
        assertThat(log.partner(response)).isNull();
    }

    @Test
    void aGrowingFileGivesEachRecordOnceEvenIfItsLineWasTorn() throws IOException {
        String line = "{\"from\":\"client\",\"message\":{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"a\"}}\r\n";
        Path file = Files.writeString(folder.resolve("t"), "\uFEFF" + line + "\nrubbish\n" + line.substring(0, 20));
        RecordingFile recording = new RecordingFile(file);
        List<RecordedFrame> frames = new ArrayList<>();

        recording.read(record -> frames.add(framer.next(record)));
        assertThat(recording.damaged()).isEqualTo(2);
        Files.writeString(file, line.substring(20), APPEND);
        recording.read(record -> frames.add(framer.next(record)));
        recording.read(record -> frames.add(framer.next(record)));

        assertThat(frames).extracting(RecordedFrame::method).containsExactly("a", "a");
        assertThat(frames.getFirst().time()).isNull();
        assertThat(recording.damaged()).isEqualTo(1);
    }

    @Test
    void aFileThatIsNoRecordingIsRefusedByName() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "hello\n");

        assertThatThrownBy(() -> new RecordingFile(notes).read(record -> {}))
                .hasMessageContaining("notes.txt is not a trace");
        assertThatThrownBy(() -> new RecordingFile(folder.resolve("gone")).read(record -> {}))
                .hasMessageContaining("does not exist");
    }
}
