package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.model.Traffic.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JournalAppenderTest {
    private static final String PROMPT = "{'id':1,'method':'session/prompt','params':{'prompt':[]}}";
    private static final String CHUNK = update("'sessionUpdate':'agent_message_chunk'");
    private static final String RUNNING = update("'sessionUpdate':'state_update','state':'running'");
    private static final String IDLE = update("'sessionUpdate':'state_update','state':'idle'");

    private JournalAppender appender;
    private int syncs;

    private static String update(String fields) {
        return "{'method':'session/update','params':{'update':{" + fields + "}}}";
    }

    @BeforeEach
    void begin(@TempDir Path home) throws IOException {
        HistoryFixture scratch = new HistoryFixture(home);
        SessionFolder folder = new SessionFolder(home.toFile(), "s");
        JournalFile file = new JournalFile(folder, null, scratch.warnings::add) {
            @Override
            void syncSoon() {
                syncs++;
                super.syncSoon();
            }
        };
        Journal.JournalStart empty = new Journal.JournalStart(null, 0, 0);
        appender = new JournalAppender(folder, file, scratch.header().toJson(), empty, scratch.environment);
        appender.begin();
    }

    @AfterEach
    void end() {
        appender.end(null);
    }

    private void write(Source source, String... records) throws IOException {
        for (String record : records) {
            String text = record.replace('\'', '"');
            appender.write(new Traffic(Instant.EPOCH, source, text, Json.parse(text)));
            appender.flush(false);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            AGENT | {'id':1,'result':{'stopReason':'end_turn'}}
            AGENT | {'id':1,'error':{'code':-32603}}
            REINS | {'event':'turn_complete'}
            REINS | {'type':'detached'}
            """)
    void theFileIsSyncedWhenATurnEndsAndNotWhileItStreams(Source source, String ending) throws IOException {
        write(Source.CLIENT, PROMPT);
        write(Source.AGENT, CHUNK, CHUNK);
        assertThat(syncs).isZero();

        write(source, ending);
        write(Source.AGENT, CHUNK);
        assertThat(syncs).isOne();
    }

    @Test
    void eachTurnThatTheAgentBeginsIsSyncedWhenItGoesIdle() throws IOException {
        write(Source.AGENT, IDLE, RUNNING, CHUNK, RUNNING);
        assertThat(syncs).isZero();

        write(Source.AGENT, IDLE, IDLE, RUNNING, CHUNK, IDLE);
        assertThat(syncs).isEqualTo(2);
    }
}
