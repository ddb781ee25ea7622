package dev.reins.terminal.face;

import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.composer.Composer;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.screen.Screen;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Lays out the live area. When the screen is short, the composer and the status keep their rows and the stream gives way. */
public final class ChatView {
    private static final int MAX_SUGGESTIONS = 8;
    private static final int MAX_PLAN_ROWS = 7;
    private static final Line RULE = Line.of("─".repeat(40), Style.MUTED);
    private static final Duration TICK = Duration.ofSeconds(1);

    private final Chat chat;
    private final ChatKeys keys;
    private final BranchWatcher branches;
    private final String version;

    private String title = "";

    public ChatView(Chat chat, ChatKeys keys, BranchWatcher branches, String version) {
        this.branches = branches;
        this.chat = chat;
        this.keys = keys;
        this.version = version;
    }

    public void draw() {
        Screen screen = chat.screen();
        Dialog dialog = chat.dialogs().current();
        if (dialog != null && dialog.isFullScreen()) {
            screen.fill(dialog.view(screen.width(), screen.height()));
        } else {
            List<Line> finished = chat.takeBatch();
            screen.draw(finished, view(Math.max(1, screen.width() - 1), Math.max(1, screen.height() - 1)));
        }
        Tab tab = chat.tab();
        boolean waits = chat.tabs().all().stream().anyMatch(Tab::hasQuestion);
        String next = (waits ? "? " : tab.isBusy() ? "● " : "")
                + Line.of(tab.title()).cut(40).text() + " - Reins";
        if (!next.equals(title)) {
            title = next;
            screen.title(next);
        }
    }

    private View view(int width, int height) {
        Tab tab = chat.tab();
        List<Line> status = keys.isQuitting()
                ? List.of(Line.of("  Press Ctrl+C again to quit.", Style.WARNING))
                : StatusLine.of(
                        tab,
                        chat.tabs().all(),
                        tab.hasLocalWorkspace() ? branches.labelOf(tab.workspace()) : "",
                        width);
        List<Line> below = Line.concat(status, ActivityRows.others(chat).unlessEmpty());

        Dialog dialog = chat.dialogs().current();
        if (dialog != null && !chat.questions().isAsking(dialog) && tab.hasQuestion()) {
            Line asking = Line.of("  ? ", Style.WARNING).plus("The agent has a question");
            below.add(asking.plus(" · Esc shows it", Style.MUTED));
        }
        List<Line> above = new ArrayList<>(chat.shell().liveRows(width));
        View centre;
        if (dialog != null && chat.dialogs().isArmed()) {
            centre = dialog.view(width, Math.max(Math.min(5, height), height - below.size() - above.size() - 3))
                    .between(List.of(RULE), List.of(Line.EMPTY));
        } else {
            centre = composer(width, height, dialog == null);
            int room = height - centre.rows().size() - below.size() - above.size() - 1;
            if (dialog != null && room >= 6) {
                above.add(RULE);
                above.addAll(dialog.view(width, room - 1).rows());
            }
        }
        int room = height - centre.rows().size() - below.size() - above.size() - 1;
        if (dialog == null) {
            Line activity = ActivityRows.activity(chat);
            List<Line> queue = ActivityRows.queue(chat);
            if (activity != null) {
                above.add(activity);
                chat.loop().tick(TICK.minusMillis(tab.elapsed().toMillisPart()));
            }
            int forPlan = Math.min(MAX_PLAN_ROWS, (room - above.size() - queue.size()) / 2);
            above.addAll(forPlan > 1 ? tab.transcript().plan(width, forPlan) : List.of());
            above.addAll(queue);
            room -= above.size();
        }
        above.addFirst(Line.EMPTY);
        above.addAll(0, room > 0 ? tab.transcript().live(width, room) : List.of());
        return centre.between(above, below).aroundCaret(width, height);
    }

    /** Its border is open on the right, since a full-width row would be wrapped when the window narrows. */
    private View composer(int width, int height, boolean suggesting) {
        Composer composer = chat.draft().composer();
        View text = composer.view(Math.max(1, width - 4), Math.max(1, height / 3));
        if (chat.draft().text().isEmpty() && !composer.isSearching()) {
            text = new View(List.of(Line.of(hint(), Style.MUTED)), 0, 0);
        }
        List<Line> below = new ArrayList<>(List.of(Line.of("╰─── reins " + version, Style.MUTED)));
        if (chat.draft().isShellCommand()) {
            below.add(Line.of("  Enter runs this in your shell", Style.WARNING)
                    .plus(" · \\! starts a prompt with !", Style.MUTED));
        } else if (suggesting && keys.suggestions.isLoading()) {
            below.add(Line.of("  Listing the files…", Style.MUTED));
        } else if (suggesting && !keys.suggestions.menu().isEmpty()) {
            below.addAll(keys.suggestions.menu().rows(width, Math.clamp(height / 3, 1, MAX_SUGGESTIONS)));
        }
        Line side = Line.of("│ ", Style.MUTED);
        return text.indented(side.plus("› ", Style.ACCENT.withBold()), side.plus("  "))
                .between(List.of(Line.of("╭───", Style.MUTED)), below);
    }

    private String hint() {
        Tab tab = chat.tab();
        if (!tab.isBusy()) {
            return tab.hasChanges()
                    ? "Type a prompt, /diff to review the changes, /undo to take them back"
                    : "Type a prompt, / for commands, @ for files, ! for the shell";
        }
        return tab.canSteer() ? "Enter steers the turn, Tab queues" : "Enter queues the next prompt";
    }
}
