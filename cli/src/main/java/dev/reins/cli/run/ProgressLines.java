package dev.reins.cli.run;

import static java.util.Objects.requireNonNullElse;

import dev.reins.cli.console.Console.Color;
import dev.reins.cli.console.SafeText;
import dev.reins.client.conventions.Marks;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Room;
import dev.reins.client.model.Room.Peer;
import dev.reins.client.model.Status;
import dev.reins.present.wording.ToolResults;
import dev.reins.present.wording.ToolTitles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the agent does beside answering, as short lines. Each change of an entry is told once. */
public final class ProgressLines {
    /** Where the lines go. */
    public interface LineSink {
        void line(Color color, String mark, String text);
    }

    private static final int LABEL_LENGTH = 160;

    private final LineSink sink;
    private final Path workspace;

    /** The latest line for each entry, and for each step of a plan. */
    private final Map<String, String> lastLines = new HashMap<>();

    private final Predicate<Entry.Notice> warnings;
    private boolean printed;
    private boolean turnEnded;

    /** {@code warnings} shows a notice that is a warning, and tells whether it printed anything. */
    public ProgressLines(LineSink sink, Path workspace, Predicate<Entry.Notice> warnings) {
        this.sink = sink;
        this.workspace = workspace;
        this.warnings = warnings;
    }

    /** Tells whether the event was worth a line. */
    public boolean show(Event event) {
        printed = false;
        if (event instanceof Event.EntryChanged changed) {
            entry("", changed);
        } else if (event instanceof Event.FromSubagent inner && inner.event() instanceof Event.EntryChanged changed) {
            entry("  ", changed);
        } else if (event instanceof Event.TurnEnded) {
            turnEnded = true;
        } else if (event instanceof Event.RoomChanged changed && !turnEnded) {
            room(changed.room());
        } else if (event instanceof Event.MessageChunk chunk) {
            line(Color.DIM, "+", SafeText.label(describe(chunk.content()), LABEL_LENGTH));
        }
        return printed;
    }

    private void room(Room room) {
        if (lastLines.put("room", "") == null) {
            String others = room.others().stream().map(Peer::label).collect(Collectors.joining(", "));
            String text = "In the room " + room.key() + (others.isEmpty() ? ", alone" : " with " + others);
            line(Color.DIM, "·", SafeText.label(text, LABEL_LENGTH));
        }
        String driver = room.driver() == null ? "" : room.driver().label();
        if (!driver.equals(lastLines.put("driver", driver)) && !driver.isEmpty()) {
            line(Color.DIM, "·", "Waiting for the turn of " + SafeText.label(driver, LABEL_LENGTH) + " to end");
        }
    }

    private void entry(String indent, Event.EntryChanged changed) {
        String key = changed.sessionId() + " " + changed.entry().id();
        switch (changed.entry()) {
            case Entry.ToolCall call -> {
                // Agents announce a call under a placeholder, and name it when it starts.
                if (!call.status().equals(Status.PENDING)) {
                    step(key, indent, call.status(), ToolTitles.of(call, workspace));
                }
            }
            case Entry.Plan plan ->
                plan.steps().forEach(step -> step(key + step.text(), indent, step.status(), "Plan: " + step.text()));
            case Entry.Compaction compaction -> step(key, indent, compaction.status(), "Compact the context");
            case Entry.Subagent subagent -> {
                String title = requireNonNullElse(subagent.title(), subagent.sessionId());
                Status status = subagent.outcome() == null ? Status.IN_PROGRESS : ToolResults.statusOf(subagent);
                step(key, indent, status, "Subagent: " + title);
            }
            case Entry.Notice notice when !Marks.isMark(notice) -> notice(notice);
            default -> {}
        }
    }

    private void step(String key, String indent, Status status, String title) {
        String label = SafeText.label(title, LABEL_LENGTH);
        if ((status + label).equals(lastLines.put(key, status + label))) {
            return;
        }
        switch (status.value()) {
            case "pending" -> line(Color.DIM, indent + "○", label);
            case "in_progress" -> line(Color.DIM, indent + "▸", label);
            case "completed" -> line(Color.GOOD, indent + "✓", label);
            case "failed", "cancelled" -> line(Color.BAD, indent + "✗", label + " (" + status + ")");
            default -> line(Color.DIM, indent + "▸", label + " (" + SafeText.label(status.value(), 30) + ")");
        }
    }

    private void notice(Entry.Notice notice) {
        if (NoticeWarnings.covers(notice)) {
            printed = warnings.test(notice);
        } else {
            line(Color.DIM, "·", SafeText.label(notice.title(), LABEL_LENGTH));
            if (notice.description() != null && !notice.description().isBlank()) {
                line(Color.DIM, " ", SafeText.label(notice.description(), 3 * LABEL_LENGTH));
            }
        }
    }

    private static String describe(Content content) {
        return switch (content) {
            case Content.Link link -> link.uri();
            case Content.TextResource resource -> resource.uri();
            case Content.BinaryResource resource -> resource.uri();
            case Content.Image image -> "An image (" + image.mimeType() + "), which --format events holds";
            case Content.Audio audio -> "Sound (" + audio.mimeType() + "), which --format events holds";
            default -> "Content of an unknown kind, which --format events holds";
        };
    }

    private void line(Color color, String mark, String text) {
        sink.line(color, mark, text);
        printed = true;
    }
}
