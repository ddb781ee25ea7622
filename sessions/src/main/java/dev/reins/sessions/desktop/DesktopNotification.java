package dev.reins.sessions.desktop;

import dev.reins.client.system.Subprocess;
import dev.reins.client.system.Threads;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Shows a line on the user's desktop, where there is one: through {@code notify-send}, or on macOS {@code osascript}. */
public final class DesktopNotification {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    private DesktopNotification() {}

    /** It returns at once. With no desktop nothing happens, since the hooks and {@code reins ps} tell the same. */
    public static void show(String text, Map<String, String> env) {
        List<String> command = new ArrayList<>(command(text, System.getProperty("os.name", "")));
        Path program = Subprocess.findProgram(command.getFirst(), env.getOrDefault("PATH", ""));
        if (program != null) {
            command.set(0, program.toString());
            Threads.daemon("reins-notify", () -> {
                try {
                    var _ = Subprocess.run(Subprocess.builder(command), "", TIME_LIMIT);
                } catch (IOException noDesktop) {
                    // As above.
                }
            });
        }
    }

    /** The text is an argument of the script and no part of it. A notification server reads markup in it, so that is escaped. */
    static List<String> command(String text, String system) {
        if (system.startsWith("Mac")) {
            String script = "display notification (item 1 of argv) with title \"Reins\"";
            return List.of("osascript", "-e", "on run argv", "-e", script, "-e", "end run", "--", text);
        }
        String plain = text.replace("\\", "\\\\")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
        return List.of("notify-send", "--app-name=Reins", "--", "Reins", plain);
    }
}
