package dev.reins.terminal.chat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.system.Subprocess;
import dev.reins.present.wording.Escapes;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.worktrees.ShellCommand;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs what the user types after an exclamation mark, one command at a time, and attaches its output to the draft. It is the
 * user's own command, so it runs in this window's process, under no policy and in no sandbox. The chat's loop owns it.
 */
public final class UserShell {
    private static final Duration NO_LIMIT = Duration.ofDays(3650);
    private static final int LIVE_LINES = 4;
    private static final Line GUTTER = Line.of("  │ ", Style.MUTED);

    /** {@code shown} is the command without its secrets. */
    private record ShellRun(Tab tab, String shown, ShellOutput output, CompletableFuture<Boolean> stop) {}

    private final Chat chat;
    private @Nullable ShellRun running;

    UserShell(Chat chat) {
        this.chat = chat;
    }

    /** Whether a typed text is a command for the shell. */
    public static boolean isCommand(String typed) {
        return typed.startsWith("!");
    }

    /** What has to be typed to send a prompt as it is. */
    static String escape(String prompt) {
        return prompt.matches("(?s)\\\\*!.*") ? "\\" + prompt : prompt;
    }

    /** The prompt that a typed text stands for. */
    static String unescape(String typed) {
        return typed.matches("(?s)\\\\+!.*") ? typed.substring(1) : typed;
    }

    /** Starts a command, given with its exclamation mark. */
    public void run(String typed) {
        String line = typed.substring(1).strip();
        Tab tab = chat.tab();
        if (line.isEmpty()) {
            throw new UsageException(
                    "Type a command after the !. For a prompt that starts with one, type \\! instead.");
        } else if (running != null) {
            throw new UsageException("Your last command is still running. " + stopKey() + " stops it.");
        } else if (!tab.hasLocalWorkspace()) {
            throw new UsageException("This session's files are on another machine, where ! cannot run a command."
                    + " If they are on this one, start with --local-workspace.");
        }
        Masker masker = chat.workbench().masker();
        ShellRun run = new ShellRun(tab, masker.text(line), new ShellOutput(masker), new CompletableFuture<>());
        running = run;
        if (chat.isPlain()) {
            chat.note("Running the command. " + stopKey() + " stops it.");
        }
        CompletableFuture<Json> result = new CompletableFuture<>();
        var _ = chat.sessions().inBackground(() -> result.completeAsync(() -> execute(line, run), Runnable::run));
        chat.loop()
                .job(
                        () -> {
                            SessionHost.await(result);
                            return result.join();
                        },
                        ended -> finish(run, ended),
                        failure -> {
                            running = null;
                            chat.fail(failure);
                        });
    }

    private String stopKey() {
        return chat.isPlain() ? "Ctrl+C" : "Esc";
    }

    private Json execute(String line, ShellRun run) {
        ProcessEnvironment environment = chat.environment();
        Map<String, String> env = environment.env();
        Path shell = Subprocess.findProgram(env.getOrDefault("SHELL", "/bin/sh"), env.getOrDefault("PATH", ""));
        Json argv = Json.of(List.of(Objects.toString(shell, "/bin/sh"), "-c", line));
        return new ShellCommand(argv, NO_LIMIT)
                .run(run.tab().workspace(), environment.addedEnv(), null, environment.masker(), run.stop(), written -> {
                    run.output().add(written);
                    if (!chat.isPlain()) {
                        chat.loop().redraw();
                    }
                });
    }

    private void finish(ShellRun run, Json result) {
        running = null;
        boolean passed = result.get("passed").isTrue();
        Json status = result.get("exit_code");
        String ending = status.hasValue() ? "exit code " + status : "stopped";
        List<String> output = run.output().last(ShellOutput.MAX_LINES);
        Line mark = passed
                ? Line.of("✓ ", Style.GOOD)
                : status.hasValue() ? Line.of("✗ ", Style.BAD) : Line.of("⊘ ", Style.MUTED);
        Line heading = mark.plus(title(run)).plus(passed ? "" : " · " + ending, Style.MUTED);
        List<Line> rows = new ArrayList<>(heading.wrap(chat.width(), Line.EMPTY, Line.of("  ")));
        output.forEach(line -> rows.addAll(Line.code(line, Style.PLAIN).spaced().wrap(chat.width(), GUTTER, GUTTER)));
        chat.print(run.tab(), rows);
        chat.draft().filesChanged();
        // The draft's attachments go to whichever session is shown.
        if (run.tab().equals(chat.tab()) || !run.tab().isUsed()) {
            List<Content> attachments = chat.draft().attachments();
            attachments.add(ShellAttachment.of(run.shown(), ending, output, attachments));
            if (chat.isPlain()) {
                chat.note("The output goes with the next prompt. /detach drops it.");
            }
        } else {
            chat.note(run.tab(), "The output is not attached, since another session was shown when the command ended.");
        }
    }

    private static Line title(ShellRun run) {
        return Line.of("!", Style.WARNING).plus(Escapes.oneLine(run.shown()), Style.STRONG);
    }

    /** The running command and its latest lines, or nothing. */
    public List<Line> liveRows(int width) {
        if (running == null) {
            return List.of();
        }
        Line hint = Line.of(running.stop().isDone() ? " · stopping" : " · Esc stops", Style.MUTED);
        List<Line> rows = new ArrayList<>();
        rows.add(Line.of("● ", Style.ACCENT)
                .plus(title(running))
                .cut(Math.max(1, width - hint.width()))
                .plus(hint));
        running.output()
                .last(LIVE_LINES)
                .forEach(line -> rows.add(
                        GUTTER.plus(Line.code(line, Style.MUTED).spaced()).cut(width)));
        return rows;
    }

    /** Ends the command with all that it has started. Tells whether there was one to stop. */
    public boolean stop() {
        return running != null && running.stop().complete(true);
    }
}
