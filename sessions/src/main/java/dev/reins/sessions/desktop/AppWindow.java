package dev.reins.sessions.desktop;

import dev.reins.client.system.Subprocess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Opens a page in a window of its own, in the user's usual profile. The browser outlives Reins. */
public final class AppWindow {
    private static final List<String> PROGRAMS = List.of(
            "google-chrome",
            "google-chrome-stable",
            "chromium",
            "chromium-browser",
            "brave-browser",
            "brave",
            "microsoft-edge",
            "vivaldi");
    private static final List<String> MAC_APPS =
            List.of("Google Chrome", "Chromium", "Brave Browser", "Microsoft Edge", "Vivaldi");

    /** A browser that has no display, or is broken, ends within this time. One that works may never end. */
    private static final Duration TRIAL = Duration.ofSeconds(4);

    private AppWindow() {}

    /** Tries a browser of the Chromium family, and then the default one. Tells whether either seems to have opened it. */
    public static boolean open(String url, Map<String, String> env) {
        for (List<String> command : commands(url, env, System.getProperty("os.name", ""))) {
            try {
                Process browser = SystemBrowser.start(command);
                if (!browser.waitFor(TRIAL) || browser.exitValue() == 0) {
                    return true;
                }
            } catch (IOException missing) {
                // The next may do.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return true;
            }
        }
        return false;
    }

    static List<List<String>> commands(String url, Map<String, String> env, String system) {
        List<List<String>> commands = new ArrayList<>();
        String app = "--app=" + url;
        if (system.startsWith("Mac")) {
            Stream.of(Path.of("/"), Path.of(env.getOrDefault("HOME", "/")))
                    .flatMap(root -> MAC_APPS.stream().map(name -> root.resolve("Applications/" + name + ".app")))
                    .filter(Files::isDirectory)
                    .findFirst()
                    .ifPresent(found -> commands.add(List.of("open", "-n", "-a", found.toString(), "--args", app)));
        } else {
            // The one that BROWSER names goes first, if it is of the family.
            Stream<String> preferred = Stream.of(env.getOrDefault("BROWSER", ""))
                    .filter(own -> PROGRAMS.contains(new File(own).getName()));
            // As root, Chromium starts in no other way.
            boolean root = System.getProperty("user.name", "").equals("root");
            Stream.concat(preferred, PROGRAMS.stream())
                    .flatMap(name -> Stream.ofNullable(Subprocess.findProgram(name, env.getOrDefault("PATH", ""))))
                    .map(Path::toString)
                    .findFirst()
                    .ifPresent(found -> commands.add(root ? List.of(found, "--no-sandbox", app) : List.of(found, app)));
        }
        commands.add(SystemBrowser.command(url, env, system));
        return system.startsWith("Linux")
                ? commands.stream().map(AppWindow::detached).toList()
                : commands;
    }

    /** This may become the user's only browser process, which a Ctrl+C that is meant for Reins must not reach. */
    private static List<String> detached(List<String> command) {
        return Stream.concat(Stream.of("setsid"), command.stream()).toList();
    }
}
