package dev.reins.terminal.composer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import dev.reins.sessions.desktop.UserEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** Edits a draft in the user's own editor. */
public final class ExternalEditor {
    /** Runs a program on the terminal, and gives its exit status. */
    @FunctionalInterface
    public interface ProgramRunner {
        int run(ProcessBuilder program) throws IOException;
    }

    private ExternalEditor() {}

    /**
     * Gives the draft as {@code $VISUAL}, or else {@code $EDITOR}, left it, without the line break that editors add at the end.
     *
     *
     * @throws IOException if no editor is set or it fails. The caller keeps its draft, and what the editor saved stays in a file
     *     that the message names.
     */
    public static String edit(String draft, Map<String, String> env, ProgramRunner runner) throws IOException {
        UserEditor chosen = UserEditor.of(env);
        String editor = chosen.command();
        Path file = Files.createTempFile("reins-draft-", ".md");
        byte[] written = (draft + "\n").getBytes(UTF_8);
        int status;
        try {
            Files.write(file, written);
            status = runner.run(chosen.open(file, env));
        } catch (IOException e) {
            throw failure(editor, "could not be run: " + PrivateFiles.cause(e), file, written);
        }
        if (status != 0) {
            String what = status == Subprocess.NOT_FOUND ? "was not found" : "ended with status " + status;
            throw failure(editor, what, file, written);
        }
        if (!Files.exists(file)) {
            throw failure(editor, "removed the file", file, written);
        }
        String edited = new String(Files.readAllBytes(file), UTF_8).replace("\r\n", "\n");
        Files.delete(file);
        return edited.endsWith("\n") ? edited.substring(0, edited.length() - 1) : edited;
    }

    private static IOException failure(String editor, String what, Path file, byte[] written) throws IOException {
        boolean saved = Files.exists(file) && !Arrays.equals(Files.readAllBytes(file), written);
        if (!saved) {
            Files.deleteIfExists(file);
        }
        return new IOException("The editor (" + editor + ") " + what + ". The draft is unchanged"
                + (saved ? ", and what the editor saved is in " + file : "") + ".");
    }
}
