package dev.reins.sessions.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AppWindowTest {
    private static final String URL = "http://127.0.0.1:1/?code=a";

    @TempDir
    Path folder;

    private String program(String name) throws IOException {
        Path file = Files.createFile(folder.resolve(name));
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file.toString();
    }

    @Test
    void withoutOneOfTheFamilyTheDefaultBrowserOpensIt() throws IOException {
        program("firefox");
        Files.createFile(folder.resolve("chromium"));
        assertThat(AppWindow.commands(URL, Map.of("PATH", folder.toString()), "Linux"))
                .containsExactly(List.of("setsid", "xdg-open", URL));
    }

    @Test
    void theUsersOwnChoiceGoesFirstIfItCanMakeAnAppWindow() throws IOException {
        String chromium = program("chromium");
        String brave = program("brave");
        assertThat(AppWindow.commands(URL, Map.of("PATH", folder.toString(), "BROWSER", "brave"), "Linux"))
                .first()
                .satisfies(command ->
                        assertThat(command).startsWith("setsid", brave).endsWith("--app=" + URL));
        List<List<String>> commands =
                AppWindow.commands(URL, Map.of("PATH", folder.toString(), "BROWSER", "firefox"), "Linux");
        assertThat(commands.getFirst()).contains(chromium);
        assertThat(commands.getLast()).containsExactly("setsid", "firefox", URL);
    }

    @Test
    void onMacOsTheSystemStartsIt() throws IOException {
        Files.createDirectories(folder.resolve("Applications/Chromium.app"));
        List<List<String>> commands = AppWindow.commands(URL, Map.of("HOME", folder.toString()), "Mac OS X");
        assertThat(commands.getFirst()).startsWith("open", "-n", "-a").endsWith("--args", "--app=" + URL);
        assertThat(commands.getLast()).containsExactly("open", URL);
    }
}
