package dev.reins.sessions.desktop;

import dev.reins.client.system.SessionWrapper;
import dev.reins.client.system.Subprocess;
import dev.reins.client.system.Threads;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The editor that {@code VISUAL}, or else {@code EDITOR}, names.
 *
 * @param command a line for the shell, as it is for git
 */
public record UserEditor(String command) {
    private static final Duration START = Duration.ofSeconds(1);
    private static final Set<String> GOTO = Set.of("code", "code-insiders", "codium", "cursor", "windsurf");
    private static final Set<String> COLON = Set.of("subl", "zed", "zeditor", "hx", "helix");
    private static final Set<String> LINE_FLAG =
            Set.of("idea", "pycharm", "webstorm", "goland", "clion", "rider", "kate", "mate");
    private static final Set<String> IN_TERMINAL = Set.of(
            "vi", "vim", "nvim", "nano", "pico", "micro", "hx", "helix", "kak", "joe", "ed", "mg", "ne", "mcedit");

    /** Throws if neither is set. */
    public static UserEditor of(Map<String, String> env) throws IOException {
        String visual = env.getOrDefault("VISUAL", "");
        String editor = visual.isBlank() ? env.getOrDefault("EDITOR", "") : visual;
        if (editor.isBlank()) {
            throw new IOException("No editor is set. Set VISUAL or EDITOR to one, such as nano or \"code --wait\".");
        }
        return new UserEditor(editor);
    }

    /** The process that opens a file. */
    public ProcessBuilder open(Path file, Map<String, String> env) {
        return with(List.of(file.toString()), env);
    }

    /** The same at a line, in the way that this editor is told of one. The path has to be absolute. */
    public ProcessBuilder open(Path file, int line, Map<String, String> env) {
        String place = file + ":" + line;
        return with(
                isOneOf(GOTO)
                        ? List.of("--goto", place)
                        : isOneOf(COLON)
                                ? List.of(place)
                                : isOneOf(LINE_FLAG)
                                        ? List.of("--line", String.valueOf(line), file.toString())
                                        : List.of("+" + line, file.toString()),
                env);
    }

    /** Opens a line for a caller that has no terminal. It waits only long enough to tell of a start that fails. */
    public void openInWindow(Path file, int line, Map<String, String> env) throws IOException {
        if (isOneOf(IN_TERMINAL) || command.matches("(.*\\s)?(-nw|-t|--tty)(\\s.*)?")) {
            throw new IOException(
                    "Your editor (" + command + ") needs a terminal. Set VISUAL to one with a window, such as code.");
        }
        ProcessBuilder builder = open(file, line, env)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        Process editor = SessionWrapper.wrap(builder).start();
        editor.getOutputStream().close();
        Threads.awaitAll(List.of(editor.onExit()), START);
        if (!editor.isAlive() && editor.exitValue() != 0) {
            throw new IOException("Your editor (" + command + ") ended with status " + editor.exitValue() + ".");
        }
    }

    private boolean isOneOf(Set<String> programs) {
        return Stream.of(command.split("[\\s\"']+", 0))
                .anyMatch(word -> programs.contains(word.substring(word.lastIndexOf('/') + 1)));
    }

    private ProcessBuilder with(List<String> arguments, Map<String, String> env) {
        // The trap keeps the shell waiting when the editor has its own use for Ctrl+C.
        List<String> shell = List.of("/bin/sh", "-c", "trap : INT; " + command + " \"$@\"", "sh");
        return Subprocess.builder(
                Stream.concat(shell.stream(), arguments.stream()).toList(), env);
    }
}
