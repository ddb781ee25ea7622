import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jline.nativ.CLibrary;
import org.jline.nativ.JLineLibrary;

/**
 * Plays a short chat in a pseudo-terminal, so that scripts/build learns which classes one loads. The arguments are the
 * command of a chat with the demo agent.
 */
final class Rehearsal {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    /** Keys, and what the chat shows once it has taken them. */
    private record Step(String keys, String shows) {}

    private static final Step[] STEPS = {
        new Step("", "Type a prompt"),
        new Step("hello\r", "session/update"),
        new Step("", "Type a prompt"),
        new Step("@confz\177", "config.json"),
        new Step("\025/he", "/help"),
        new Step("\025tools", "tools"),
        new Step("\r", "Cancel"),
        // A turn that was left running would keep its host alive.
        new Step("\003", "Type a prompt"),
    };

    public static void main(String[] command) throws IOException, InterruptedException {
        int[] ours = new int[1];
        byte[] name = new byte[128];
        if (CLibrary.openpty(ours, new int[1], name, null, null) != 0) {
            throw new IOException("No pseudo-terminal could be opened.");
        }
        File device = new File(new String(name, UTF_8).trim());
        ProcessBuilder builder =
                new ProcessBuilder(command).inheritIO().redirectInput(device).redirectOutput(device);
        builder.environment().put("TERM", "xterm-256color");
        Process chat = builder.start();
        FileDescriptor terminal = JLineLibrary.newFileDescriptor(ours[0]);
        CompletableFuture<Void> played = new CompletableFuture<>();
        Thread.ofPlatform().daemon().start(() -> play(terminal, played));
        try {
            CompletableFuture.anyOf(played, chat.onExit())
                    .orTimeout(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } finally {
            chat.destroy();
            chat.waitFor();
        }
        System.exit(played.isDone() ? 0 : 1);
    }

    /** Reads on after the last step, since a full terminal would hold up the chat's end. */
    private static void play(FileDescriptor terminal, CompletableFuture<Void> played) {
        try (Reader screen = new InputStreamReader(new FileInputStream(terminal), UTF_8);
                OutputStream keyboard = new FileOutputStream(terminal)) {
            for (Step step : STEPS) {
                System.out.println("The rehearsal waits for: " + step.shows());
                keyboard.write(step.keys().getBytes(UTF_8));
                StringBuilder shown = new StringBuilder();
                while (shown.indexOf(step.shows(), shown.length() - step.shows().length()) < 0) {
                    shown.appendCodePoint(screen.read());
                }
            }
            played.complete(null);
            screen.transferTo(Writer.nullWriter());
        } catch (IOException e) {
            played.completeExceptionally(e);
        }
    }
}
