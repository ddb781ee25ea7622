package dev.reins.server.listing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.server.gate.PageAddress;
import dev.reins.store.home.Folders;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HubRegistrationTest {
    private static final PageAddress ADDRESS = new PageAddress(URI.create("http://127.0.0.1:1/"), "key");

    @TempDir
    Path home;

    /** Locks a file as an earlier Reins does, by one byte past its content, until its stdin ends. */
    public static final class EarlierHub {
        private EarlierHub() {}

        public static void main(String[] args) throws IOException {
            try (FileChannel channel = FileChannel.open(Path.of(args[0]), StandardOpenOption.WRITE);
                    var _ = channel.lock(1 << 20, 1, false)) {
                System.out.println("locked");
                System.in.readAllBytes();
            }
        }
    }

    @Test
    void theHubOfAnEarlierReinsIsFoundWhileItRunsAndForgottenAfterwards() throws Exception {
        Folders folders = new Folders(home, home, home);
        Path file = Files.writeString(
                Files.createDirectory(home.resolve("hubs")).resolve("1-hub"), ADDRESS.page() + " key");
        Path classes = Path.of(EarlierHub.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Process hub = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-cp",
                        classes.toString(),
                        EarlierHub.class.getName(),
                        file.toString())
                .start();
        try {
            assertThat(hub.inputReader().readLine()).isEqualTo("locked");
            assertThat(HubRegistration.running(folders)).containsExactly(ADDRESS);
        } finally {
            hub.destroyForcibly().waitFor();
        }

        assertThat(HubRegistration.running(folders)).isEmpty();
        assertThat(file).doesNotExist();
    }

    @Test
    void aProcessNeitherListsNorRemovesItsOwnHub() throws IOException {
        Folders folders = new Folders(home, home, home);
        try (var _ = HubRegistration.of(ADDRESS, folders)) {
            assertThat(HubRegistration.running(folders)).isEmpty();
            assertThat(home.resolve("hubs")).isNotEmptyDirectory();
        }
        assertThat(home.resolve("hubs")).isEmptyDirectory();
    }
}
