package dev.reins.terminal.commands;

import dev.reins.sessions.host.SessionController;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.Pager;
import dev.reins.terminal.text.Line;
import java.time.Duration;
import java.util.List;

/** A pager with the full transcript, which follows a running turn. */
final class DetailsPager {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(200);

    /** A long session is laid out less often, so that it takes a tenth of the time at most. */
    private static final int PAUSE_PER_COST = 10;

    private final Chat chat;
    private final Tab tab;
    private final SessionController session;
    private final Pager pager;
    private Duration cost = Duration.ZERO;
    private boolean due;

    DetailsPager(Chat chat) {
        this.chat = chat;
        this.tab = chat.tab();
        this.session = tab.session();
        this.pager = new Pager(tab.title(), this::lines, true);
    }

    void open() {
        tab.onChange(this::changed);
        chat.open(pager);
    }

    private List<Line> lines(int width) {
        long start = System.nanoTime();
        List<Line> lines = tab.transcript().details(session.state(), width);
        cost = Duration.ofNanos(System.nanoTime() - start);
        return lines;
    }

    private void changed() {
        if (pager.isDone()) {
            tab.onChange(() -> {});
        } else if (!due) {
            due = true;
            chat.loop().after(SHORTEST_PAUSE.plus(cost.multipliedBy(PAUSE_PER_COST)), () -> {
                due = false;
                pager.refresh();
            });
        }
    }
}
