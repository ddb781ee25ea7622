package dev.reins.terminal.screen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.system.Threads;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.keys.InputDecoder;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jline.nativ.CLibrary;

/**
 * Reads the terminal on a thread of its own until it is closed. It opens the device anew, because closing a channel is what ends
 * a blocked read: a read of the standard input would stay, and take the first key of the next program.
 */
final class KeyboardReader implements AutoCloseable {
    private final FileChannel device;
    private final Consumer<Input> inputs;
    private final InputDecoder decoder;

    KeyboardReader(Consumer<Input> inputs, Consumer<Boolean> focus) throws IOException {
        // After su, the device belongs to the first user and is only open by its other name.
        Path named = Path.of(requireNonNullElse(CLibrary.ttyname(0), "/dev/tty"));
        this.device = FileChannel.open(Files.isReadable(named) ? named : Path.of("/dev/tty"));
        this.inputs = inputs;
        this.decoder = new InputDecoder(inputs, focus);
        Threads.daemon("reins-keyboard", this::run);
    }

    private void run() {
        Reader reader = new InputStreamReader(Channels.newInputStream(device), UTF_8);
        char[] read = new char[16_384];
        try {
            for (int count = reader.read(read); count >= 0; count = reader.read(read)) {
                decoder.read(new String(read, 0, count));
                int pause = decoder.pauseMillis();
                if (pause > 0 && !reader.ready() && CLibrary.pollForInput(0, pause) <= 0) {
                    decoder.pause();
                }
            }
        } catch (IOException closedOrHungUp) {
            // Whether the channel is still open tells which.
        }
        decoder.pause();
        if (device.isOpen()) {
            inputs.accept(new Input.End());
        }
    }

    /** Once this returns, nothing more is read. */
    @Override
    public void close() throws IOException {
        device.close();
    }
}
