package dev.reins.client.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.awaitility.core.ConditionFactory;

/** What tests need in order to watch real processes. */
public final class Processes {
    /** Shell that leaves a sleeping process behind, whose pid is in the file {@code pid} when it goes on. */
    public static final String SLEEPER = "sh -c 'echo $$ >pid; exec sleep 60' & until [ -s pid ]; do sleep 0.01; done";

    private Processes() {}

    public static ConditionFactory eventually() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(30));
    }

    /** Shell that waits for the test to create a file. */
    public static String awaitFile(String name) {
        return "until [ -e " + name + " ]; do sleep 0.01; done";
    }

    /** Waits for a line in the file, and reads it as a pid. */
    public static long pidIn(Path file) throws IOException {
        eventually().until(() -> Files.exists(file) && Files.readString(file).endsWith("\n"));
        return Long.parseLong(Files.readString(file).strip());
    }

    /** Whether the process exists and is no zombie. */
    public static boolean running(long pid) {
        try {
            return !Files.readString(Path.of("/proc/" + pid + "/stat"), ISO_8859_1)
                    .contains(") Z ");
        } catch (IOException gone) {
            return false;
        }
    }

    public static Path script(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
