package dev.reins.sessions.desktop;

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
                Process browser = Browser.start(command);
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
            onPath(env)
                    .filter(file -> file.isFile() && file.canExecute())
                    .findFirst()
                    .ifPresent(found -> commands.add(
                            // As root, Chromium starts in no other way.
                            System.getProperty("user.name", "").equals("root")
                                    ? List.of(found.getPath(), "--no-sandbox", app)
                                    : List.of(found.getPath(), app)));
        }
        commands.add(Browser.command(url, env, system));
        return system.startsWith("Linux")
                ? commands.stream().map(AppWindow::detached).toList()
                : commands;
    }

    /** The one that {@code BROWSER} names goes first, if it is of the family. A relative folder is not searched. */
    private static Stream<File> onPath(Map<String, String> env) {
        File own = new File(env.getOrDefault("BROWSER", ""));
        Stream<File> preferred = Stream.of(own).filter(file -> PROGRAMS.contains(file.getName()));
        List<String> folders = List.of(env.getOrDefault("PATH", "").split(File.pathSeparator, -1));
        return Stream.concat(preferred, PROGRAMS.stream().map(File::new))
                .flatMap(name -> name.isAbsolute()
                        ? Stream.of(name)
                        : folders.stream()
                                .filter(folder -> folder.startsWith("/"))
                                .map(folder -> new File(folder, name.getPath())));
    }

    /** This may become the user's only browser process, which a Ctrl+C that is meant for Reins must not reach. */
    private static List<String> detached(List<String> command) {
        return Stream.concat(Stream.of("setsid"), command.stream()).toList();
    }
}
