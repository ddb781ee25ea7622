package dev.reins.terminal.face;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.model.Activity;
import dev.reins.client.system.Threads;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.PromptDraft;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The chat for screen readers and dumb terminals: whole lines in, whole lines out, and nothing redrawn. */
public final class PlainChat {
    /** Text outside a turn has no end, so it is printed after this long. */
    private static final Duration FLUSH_DELAY = Duration.ofMillis(300);

    private static final String SET_UP =
            "/(fork\\b|(mode|model|effort|config|settings|permissions|load|switch|agents|template|worktree) ).*";

    private final Chat chat;

    private final PlainScreen screen;
    private final boolean typed;
    private final Deque<String> lines = new ArrayDeque<>();
    private @Nullable Dialog asked;
    private String lastState = "";
    /** The commands that set the session up, and whose last use in the script has failed. */
    private final Set<String> failedSetUp = new HashSet<>();

    private String lastLine = "";
    private int failuresBefore;
    private boolean ended;
    private boolean prompted;
    private boolean flushScheduled;

    /** Lines that are not {@code typed} are a script, each of which waits until the one before has been dealt with. */
    public PlainChat(Chat chat, PlainScreen screen, boolean typed) {
        this.chat = chat;
        this.screen = screen;
        this.typed = typed;
    }

    public void listen(InputStream in) {
        Threads.daemon("reins-lines", () -> {
            try (BufferedReader reader = new BufferedReader(new InputStreamReader(in, UTF_8))) {
                for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                    // Lines that arrive together were pasted, and are one prompt.
                    StringBuilder whole = new StringBuilder(line);
                    while (typed && reader.ready() && (line = reader.readLine()) != null) {
                        whole.append('\n').append(line);
                    }
                    chat.loop().postInput(() -> lines.add(whole.toString()));
                }
            } catch (IOException ignored) {
                // A terminal that has gone is the end of the input too.
            }
            chat.loop().postInput(() -> ended = true);
        });
    }

    /** Ctrl+C. */
    public void interrupt() {
        if (!chat.shell().stop() && !chat.sender().stop()) {
            chat.quit(ExitCode.INTERRUPTED);
        }
    }

    public void draw() {
        print();
        scheduleFlush();
        boolean quiet = isQuiet();
        if (!lines.isEmpty() && (typed || quiet)) {
            String line = lines.remove();
            if (!typed && breaksScript(line)) {
                chat.say(Chat.NoteTone.BAD, "The script ends before its next prompt, since a command has failed.");
                chat.quit(ExitCode.USAGE);
                return;
            }
            // The Enter after a secret was not shown either.
            screen.prompt(typed && isSecret() ? "\n" : "");
            prompted = false;
            chat.loop().postInput(() -> take(line));
        } else if (ended && lines.isEmpty() && (typed || quiet)) {
            chat.quit(0);
        } else if (quiet && typed && !prompted) {
            screen.prompt(promptText());
            prompted = true;
        }
    }

    /** Whether a script's next line is a prompt, though a command that chose its session or an option has failed. */
    private boolean breaksScript(String line) {
        String command = lastLine.split(" ", 2)[0];
        if (lastLine.matches(SET_UP) && chat.failures().count() > failuresBefore) {
            failedSetUp.add(command);
        } else if (lastLine.matches(SET_UP)) {
            failedSetUp.remove(command);
        }
        lastLine = line;
        failuresBefore = chat.failures().count();
        return !failedSetUp.isEmpty() && asked == null && !line.isBlank() && !chat.isCommand(line);
    }

    private String promptText() {
        if (isSecret()) {
            return screen.echo.hide() ? "(hidden) > " : "(this terminal shows it) > ";
        }
        String draft = Line.of(chat.draft().text()).text();
        String other = isDraftWhole() ? ", and another prompt takes its place" : "";
        return draft.isEmpty() || asked != null
                ? "> "
                : "Draft: " + draft + "\nAn empty line sends it" + other + ".\n> ";
    }

    /** Whether there is a draft that has been put back, and not one that is being continued line by line. */
    private boolean isDraftWhole() {
        String draft = chat.draft().text();
        return !draft.isEmpty() && !draft.endsWith("\n");
    }

    private boolean isSecret() {
        return asked != null && !asked.isDone() && asked.typing() == Dialog.TypingMode.SECRET;
    }

    private void scheduleFlush() {
        Tab tab = chat.tab();
        if (!flushScheduled && hasUnprintedText(tab)) {
            flushScheduled = true;
            chat.loop().after(FLUSH_DELAY, () -> {
                flushScheduled = false;
                if (!tab.isBusy()) {
                    tab.transcript().finishAll();
                }
            });
        }
    }

    private boolean hasUnprintedText(Tab tab) {
        return !tab.isBusy() && !tab.transcript().live(screen.width(), 1).isEmpty();
    }

    private boolean isQuiet() {
        Tab tab = chat.tab();
        SessionStatus status = tab.status();
        boolean agentIdle =
                status == null || (!status.working() && status.activity() == Activity.IDLE && !tab.awaitsState());
        return asked != null || (chat.loop().isIdle() && !tab.isBusy() && !hasUnprintedText(tab) && agentIdle);
    }

    private void print() {
        List<Line> output = new ArrayList<>(chat.takeFinished());
        String state =
                ActivityRows.others(chat).text().replace("Alt+N", "/next").strip();
        if (!state.equals(lastState) && !state.isEmpty()) {
            output.add(Line.of(state));
        }
        lastState = state;
        for (Dialog dialog = chat.dialogs().current();
                !Objects.equals(dialog, asked);
                dialog = chat.dialogs().current()) {
            asked = dialog;
            if (dialog != null) {
                output.add(Line.EMPTY);
                output.addAll(dialog.ask());
            }
        }
        // Before the question is printed, since its answer may follow at once.
        if (typed && isSecret()) {
            var _ = screen.echo.hide();
        } else {
            screen.echo.show();
        }
        if (!output.isEmpty()) {
            screen.prompt(prompted ? "\n" : "");
            screen.draw(output, View.of(List.of()));
            prompted = false;
        }
    }

    private void take(String line) {
        Dialog dialog = asked;
        PromptDraft draft = chat.draft();
        String begun = isDraftWhole() && !line.isEmpty() ? "" : draft.text();
        if (dialog != null && !dialog.isDone()) {
            asked = null;
            boolean takesNoText = dialog.typing() == Dialog.TypingMode.UNUSED;
            if (takesNoText && chat.questions().isAsking(dialog) && chat.isCommand(line)) {
                chat.run(line.strip().substring(1));
            } else {
                dialog.reply(line);
            }
        } else if (isDraftWhole() && draft.editing() == null && chat.isCommand(line)) {
            chat.run(line.strip().substring(1));
        } else if (line.endsWith("\\") || line.contains("\n")) {
            draft.set(begun + (line.endsWith("\\") ? line.substring(0, line.length() - 1) : line) + "\n");
        } else {
            draft.set((begun + line).stripTrailing());
            boolean command = chat.isCommand(draft.text()) || draft.isShellCommand();
            try {
                draft.submit(true);
            } catch (RuntimeException e) {
                if (!command) {
                    chat.failures().promptFailed();
                }
                draft.set("");
                throw e;
            }
        }
    }
}
