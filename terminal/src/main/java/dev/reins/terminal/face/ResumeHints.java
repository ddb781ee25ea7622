package dev.reins.terminal.face;

import dev.reins.store.history.SavedSession;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;

/** Prints the last of a chat, and how to come back to each of its sessions. */
public final class ResumeHints {
    private ResumeHints() {}

    public static void print(Chat chat) {
        chat.tab().transcript().finishAll();
        List<Line> lines = new ArrayList<>(chat.takeFinished());
        List<Line> resumable = new ArrayList<>();
        for (Tab tab : chat.tabs().all()) {
            String id = tab.isOpen() ? tab.session().status().savedId() : null;
            if (id != null && tab.isUsed()) {
                String which = chat.tabs().all().size() > 1 ? "  " + tab.agentName() + " · " + tab.title() : "";
                Line command = chat.leavesRunning(tab)
                        ? Line.of("It goes on. Come back with ", Style.MUTED)
                                .plus("reins attach " + SavedSession.shortId(id))
                        : Line.of("Resume with ", Style.MUTED).plus("reins --session " + SavedSession.shortId(id));
                resumable.add(command.plus(which, Style.MUTED).cut(Math.max(40, chat.width())));
            }
        }
        if (chat.tabs().find(tab -> tab.invitation() != null && chat.leavesRunning(tab)) != null) {
            resumable.add(Line.of("The link that shared it has ended with this chat.", Style.MUTED));
        }
        if (!resumable.isEmpty()) {
            lines.add(Line.EMPTY);
            lines.addAll(resumable);
        }
        chat.screen().draw(lines, View.of(List.of()));
    }
}
