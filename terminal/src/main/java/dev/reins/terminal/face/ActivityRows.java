package dev.reins.terminal.face;

import dev.reins.agents.Download;
import dev.reins.client.model.Content;
import dev.reins.client.model.Room.Peer;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Submission;
import dev.reins.present.wording.Escapes;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.store.history.PromptParts;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.commands.DraftCommands;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds the rows that say what is going on: in this session, in its queue, and in the others. */
final class ActivityRows {
    private static final Duration NOTABLE_SILENCE = Duration.ofSeconds(10);
    private static final int MAX_QUEUED = 3;

    private ActivityRows() {}

    /** Null while nothing is going on. */
    static @Nullable Line activity(Chat chat) {
        Tab tab = chat.tab();
        Checkpoints.RunningSnapshot snapshot = tab.progress().snapshot();
        Download download = tab.progress().download();
        if (tab.signIn() != null) {
            return row("Signing in", "Esc gives up");
        } else if (tab.phase() == SessionStatus.Phase.STARTING && download != null) {
            String progress = download.total() > 0
                    ? Math.min(100, 100 * download.bytes() / download.total()) + "%"
                    : (download.bytes() >> 20) + " MiB";
            return row("Installing " + download.agent(), progress);
        } else if (tab.phase() == SessionStatus.Phase.STARTING) {
            return row("Starting " + tab.agentName(), formatDuration(tab.elapsed()));
        } else if (tab.phase() == SessionStatus.Phase.RECONNECTING) {
            return row("Reconnecting", "prompts wait meanwhile");
        } else if (snapshot != null && !tab.waiting().isEmpty()) {
            return row(snapshot.words(), formatDuration(snapshot.elapsed()));
        } else if (!tab.isBusy() || tab.hasQuestion()) {
            return null;
        } else if (tab.isStopping()) {
            return row("Stopping", formatDuration(tab.elapsed()));
        }
        boolean brief = tab.elapsed().compareTo(NOTABLE_SILENCE) < 0;
        Duration silence = brief ? Duration.ZERO : tab.controller().silence();
        String silent = silence.compareTo(NOTABLE_SILENCE) < 0 ? "" : " · silent for " + formatDuration(silence);
        Peer driver = tab.room() == null ? null : tab.room().driver();
        String working = driver == null ? "Working" : "Working for " + Escapes.oneLine(driver.label());
        return row(working, formatDuration(tab.elapsed()) + silent + " · Esc stops");
    }

    private static Line row(String what, String more) {
        return Line.of("● ", Style.ACCENT).plus(what).plus(" · " + more, Style.MUTED);
    }

    private static String formatDuration(Duration time) {
        return (time.toMinutes() > 0 ? time.toMinutes() + " min " : "") + time.toSecondsPart() + " s";
    }

    static List<Line> queue(Chat chat) {
        List<Line> rows = new ArrayList<>();
        List<Submission> waiting = chat.tab().waiting();
        int held = waiting.size() - chat.tab().queued().size();
        Submission edited = chat.draft().editing();
        for (Submission entry : waiting.subList(0, Math.min(waiting.size(), MAX_QUEUED))) {
            boolean editing = edited != null && edited.id() == entry.id();
            String note = editing ? "editing" : DraftCommands.note(entry, held < waiting.size());
            Line lead = Line.of("↳ ", Style.MUTED).plus(note.isEmpty() ? "" : "(" + note + ") ", Style.WARNING);
            rows.add(lead.plus(DraftCommands.label(entry)));
        }
        String count = waiting.size() + " queued";
        if (edited != null) {
            rows.add(Line.of("  Enter saves · Esc keeps it as it was", Style.MUTED));
        } else if (held > 0) {
            String paused = "  " + count + ", " + (held < waiting.size() ? held + " of them " : "") + "paused";
            rows.add(Line.of(paused, Style.WARNING).plus(" · /queue send goes on · /queue edits", Style.MUTED));
        } else if (!waiting.isEmpty()) {
            rows.add(Line.of("  " + count + " · Alt+Up edits", Style.MUTED));
        }
        List<Content> attached = chat.draft().attachments();
        if (!attached.isEmpty()) {
            String names = attached.stream().map(PromptParts::nameOf).collect(Collectors.joining(", "));
            Line named = Line.of("+ ", Style.ACCENT).plus(names).cut(chat.width());
            Line hint = Line.of("goes with the next prompt · /detach drops", Style.MUTED);
            Line both = named.plus(" · ", Style.MUTED).plus(hint);
            rows.addAll(
                    both.width() <= chat.width()
                            ? List.of(both)
                            : List.of(named, Line.of("  ").plus(hint)));
        }
        return rows;
    }

    /** Empty if no other session is working, waiting or has finished unseen. */
    static Line others(Chat chat) {
        Line line = Line.EMPTY;
        for (Tab tab : chat.tabs().all()) {
            boolean waits = tab.hasQuestion();
            Line state = tab.equals(chat.tab()) ? null : state(tab);
            if (state != null) {
                Line name = Line.of(" " + tab.agentName() + ": " + tab.title(), Style.MUTED);
                Line field = Line.of("  ").plus(state).plus(name.cut(32));
                line = waits ? field.plus(line) : line.plus(field);
            }
        }
        return line.isEmpty() ? line : line.plus("  Alt+N switches", Style.MUTED);
    }

    private static @Nullable Line state(Tab tab) {
        StopReason ending = tab.unseenEnding();
        if (tab.hasQuestion()) {
            return Line.of("? waiting", Style.WARNING);
        } else if (tab.isBusy()) {
            return Line.of("● working", Style.ACCENT);
        } else if (ending == null) {
            return null;
        } else if (ending.equals(StopReason.END_TURN)) {
            return Line.of("✓ done", Style.GOOD);
        }
        return ending.equals(StopReason.ERROR) ? Line.of("✗ failed", Style.BAD) : Line.of("! stopped", Style.WARNING);
    }
}
