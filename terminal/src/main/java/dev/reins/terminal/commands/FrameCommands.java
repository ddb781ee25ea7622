package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.diagnostics.frames.FrameCapture;
import dev.reins.diagnostics.frames.FrameLog;
import dev.reins.diagnostics.frames.RecordingFollower;
import dev.reins.diagnostics.frames.UnsavedFrames;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.RecordingFile;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.inspector.InspectedLog;
import dev.reins.terminal.inspector.Inspector;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;

/** The command that opens the inspector on the shown session's journal, or on the frames kept of an unsaved one. */
public record FrameCommands(Chat chat, UnsavedFrames unsaved) {
    public List<LocalCommand> all() {
        return List.of(command("frames", "Inspect what goes over the wire", this::open));
    }

    private void open() {
        Tab tab = chat.tab();
        String id = tab.savedId();
        String agentId = id == null && tab.isOpen() ? tab.session().status().agentSessionId() : null;
        FrameLog kept = agentId == null ? null : unsaved.of(agentId);
        Runnable redraw = chat.loop()::redraw;
        if (chat.isPlain()) {
            throw new UsageException(
                    "/frames needs the whole window. `reins inspect --plain --session ID` prints them.");
        } else if (id != null) {
            FrameLog log = new FrameLog();
            FrameCapture capture = new FrameCapture(chat.workbench().masker(), frame -> {
                log.add(frame);
                redraw.run();
            });
            RecordingFollower follower = RecordingFollower.start(
                    new RecordingFile(chat.workbench().history().journal(id)), capture, redraw);
            show(tab, InspectedLog.followed(tab.agentName(), log, true, follower), follower::close);
        } else if (kept != null) {
            unsaved.onFrame(redraw);
            InspectedLog inspected = new InspectedLog(tab.agentName(), kept, true, () -> Line.EMPTY, () -> Line.EMPTY);
            show(tab, inspected, () -> unsaved.onFrame(() -> {}));
        } else {
            throw new UsageException("This session has no frames on record. `reins inspect` shows an agent's start.");
        }
    }

    private void show(Tab tab, InspectedLog inspected, Runnable closed) {
        chat.open(new Inspector(inspected.alerting(() -> question(tab)), chat.loop(), chat.screen()::copy, closed));
    }

    private Line question(Tab shown) {
        Tab asking = chat.tabs().find(Tab::hasQuestion);
        if (asking == null) {
            return Line.EMPTY;
        }
        String text = asking.equals(shown) ? "The agent has a question" : "Another session has a question";
        return Line.of("? ", Style.WARNING).plus(text).plus(" · q goes back to the chat", Style.MUTED);
    }
}
