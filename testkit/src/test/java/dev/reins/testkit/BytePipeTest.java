package dev.reins.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class BytePipeTest {
    private final BytePipe pipe = new BytePipe();

    @Test
    void aReadNeverSpansTwoWrites() throws IOException {
        pipe.sink.write(new byte[2]);
        pipe.sink.write(new byte[3]);

        assertThat(pipe.source.read(new byte[10])).isEqualTo(2);
        assertThat(pipe.source.read(new byte[10])).isEqualTo(3);
    }

    @Test
    void bytesOutliveTheThreadThatWroteThem() throws Exception {
        byte[] bytes = new byte[300_000];
        new Random(1).nextBytes(bytes);
        FutureTask<Void> writer = writing(bytes);
        assertThat(pipe.source.readNBytes(bytes.length - 1)).hasSize(bytes.length - 1);
        writer.get();
        pipe.sink.close();

        assertThat(pipe.source.readAllBytes()).containsExactly(bytes[bytes.length - 1]);
    }

    @Test
    void closingTheReadingEndFailsABlockedWrite() throws IOException {
        FutureTask<Void> writer = writing(new byte[1 << 20]);
        assertThat(pipe.source.read()).isZero();
        pipe.source.close();

        assertThatThrownBy(writer::get).hasCauseInstanceOf(IOException.class);
    }

    private FutureTask<Void> writing(byte[] bytes) {
        var task = new FutureTask<Void>(() -> {
            pipe.sink.write(bytes);
            return null;
        });
        Thread.ofPlatform().daemon().start(task);
        return task;
    }
}
