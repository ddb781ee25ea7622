package dev.reins.client.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StreamChannelTest {
    private final RecordingReceiver agent = new RecordingReceiver();
    private InputStream agentIn;
    private OutputStream agentOut;
    private Transport.Channel channel;

    @BeforeEach
    void connect() throws IOException {
        Pipe up = Pipe.open();
        Pipe down = Pipe.open();
        agentIn = Channels.newInputStream(down.source());
        agentOut = Channels.newOutputStream(up.sink());
        channel =
                StreamChannel.open(Channels.newInputStream(up.source()), Channels.newOutputStream(down.sink()), agent);
    }

    @AfterEach
    void disconnect() throws IOException {
        agentIn.close();
        agentOut.close();
        channel.close();
        assertThat(agent.reasons).hasSize(1);
    }

    @Test
    void theEndOfTheStreamEndsTheConnectionAfterItsLastLine() throws IOException {
        channel.send("ping");
        agentOut.write("a\r\nb".getBytes(UTF_8));
        agentOut.close();
        assertThat(agent.awaitClosed()).isEqualTo("The agent closed the connection.");
        assertThat(agent.frames).containsExactly("a", "b");
        assertThat(agent.status).isNull();
        assertThat(agentIn).hasBinaryContent("ping\n".getBytes(UTF_8));
    }

    @Test
    void closingReadsOnAndThenClosesASilentStream() throws Exception {
        Thread closing = new Thread(channel::close);
        closing.start();
        assertThat(agentIn.read()).isEqualTo(-1);
        agentOut.write("farewell\n".getBytes(UTF_8));
        closing.join();
        assertThat(agent.frames).containsExactly("farewell");
        assertThatThrownBy(() -> agentOut.write('x')).isInstanceOf(IOException.class);
    }

    @Test
    void aFailedWriteEndsTheConnection() throws IOException {
        agentIn.close();
        assertThatThrownBy(() -> channel.send("ping")).isInstanceOf(IOException.class);
        agent.awaitClosed();
    }
}
