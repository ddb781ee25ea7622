package dev.reins.sessions.desktop;

import dev.reins.client.system.Subprocess;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Opens a web address for a person who has agreed to that. */
public final class SystemBrowser {
    private SystemBrowser() {}

    /**
     * Uses {@code BROWSER}, or else the system's opener, which outlives Reins.
     *
     * @throws UsageException if the address is not on the web, or there is no such program
     */
    public static void open(String url, Map<String, String> env) {
        if (!url.matches("(?i)https?://\\S+")) {
            throw new UsageException("Only an http or https address can be opened.");
        }
        List<String> command = command(url, env, System.getProperty("os.name", ""));
        try {
            var _ = start(command);
        } catch (IOException e) {
            throw new UsageException(command.getFirst() + " cannot be started, so open the address yourself.");
        }
    }

    static List<String> command(String url, Map<String, String> env, String system) {
        String own = env.getOrDefault("BROWSER", "");
        return !own.isBlank() ? List.of(own, url) : List.of(system.startsWith("Mac") ? "open" : "xdg-open", url);
    }

    static Process start(List<String> command) throws IOException {
        Process browser = Subprocess.builder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        browser.getOutputStream().close();
        return browser;
    }
}
