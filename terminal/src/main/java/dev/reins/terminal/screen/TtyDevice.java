package dev.reins.terminal.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import org.jline.nativ.CLibrary;
import org.jline.terminal.Attributes;
import org.jline.terminal.Attributes.ControlChar;
import org.jline.terminal.Attributes.InputFlag;
import org.jline.terminal.Attributes.LocalFlag;
import org.jline.terminal.Attributes.OutputFlag;
import org.jline.terminal.Size;
import org.jline.terminal.impl.jni.JniTerminalProvider;
import org.jline.terminal.spi.Pty;
import org.jline.terminal.spi.SystemStream;

/**
 * The terminal on the standard input and output, as the kernel sees it. It uses JLine's provider without a JLine terminal, which
 * would read terminfo and race the screen with a shutdown hook of its own. Its screen's lock guards it.
 */
final class TtyDevice {
    private static final int USUAL_COLUMNS = 80;
    private static final int USUAL_ROWS = 24;

    private final Pty pty;
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);

    /** As the kernel has it, since JLine's attributes leave out the speed and some flags. */
    private final CLibrary.Termios found;

    private final Attributes raw;

    TtyDevice() throws IOException {
        JniTerminalProvider provider = new JniTerminalProvider();
        if (!provider.isSystemStream(SystemStream.Input) || !provider.isSystemStream(SystemStream.Output)) {
            throw new IOException("The chat needs a terminal on its input and output. Use `reins run` without one.");
        }
        pty = provider.current(SystemStream.Output);
        found = new CLibrary.Termios();
        CLibrary.tcgetattr(0, found);
        raw = pty.getAttr();
        raw.setLocalFlags(EnumSet.of(LocalFlag.ICANON, LocalFlag.ECHO, LocalFlag.ISIG, LocalFlag.IEXTEN), false);
        raw.setInputFlags(
                EnumSet.of(InputFlag.IXON, InputFlag.ICRNL, InputFlag.INLCR, InputFlag.IGNCR, InputFlag.ISTRIP), false);
        raw.setOutputFlag(OutputFlag.OPOST, false);
        raw.setControlChar(ControlChar.VMIN, 1);
        raw.setControlChar(ControlChar.VTIME, 0);
    }

    void makeRaw() throws IOException {
        pty.setAttr(raw);
    }

    void restore() {
        CLibrary.tcsetattr(0, CLibrary.TCSANOW, found);
    }

    /** A terminal that does not know its size is taken to have the usual one. */
    Size size() {
        CLibrary.WinSize size = new CLibrary.WinSize();
        CLibrary.ioctl(1, CLibrary.TIOCGWINSZ, size);
        return Size.of(size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS, size.ws_row > 0 ? size.ws_row : USUAL_ROWS);
    }

    /** In one write. */
    void write(String text) {
        try {
            out.write(text.getBytes(UTF_8));
        } catch (IOException hungUp) {
            // The keyboard finds the same, and reports the end.
        }
    }
}
