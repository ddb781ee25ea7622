package dev.reins.server.view;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.Marks;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Status;
import dev.reins.present.wording.Escapes;
import dev.reins.present.wording.FailureText;
import dev.reins.server.view.ConversationRow.AgentRow;
import dev.reins.server.view.ConversationRow.AsideRow;
import dev.reins.server.view.ConversationRow.MarkdownPart;
import dev.reins.server.view.ConversationRow.MediaPart;
import dev.reins.server.view.ConversationRow.MessagePart;
import dev.reins.server.view.ConversationRow.NoticeRow;
import dev.reins.server.view.ConversationRow.PlanRow;
import dev.reins.server.view.ConversationRow.PlanStep;
import dev.reins.server.view.ConversationRow.SummaryRow;
import dev.reins.server.view.ConversationRow.UserRow;
import dev.reins.store.history.UserContent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Builds an entry's row.
 *
 * @param open whether it is to show its details
 * @param texts the row's Markdown by its place, which is kept from one drawing to the next
 */
record EntryRows(String id, Path workspace, boolean open, Map<Integer, IncrementalMarkdown> texts) {
    private static final int MAX_PLAIN_CHARS = 100_000;

    ConversationRow of(Entry entry, List<Entry.Terminal> terminals, SessionState state) {
        return switch (entry) {
            case Entry.Message message -> message(message);
            case Entry.ToolCall call -> new ToolRows(id, workspace, open).of(call, terminals);
            case Entry.Terminal terminal -> new ToolRows(id, workspace, open).of(terminal);
            case Entry.Plan plan -> {
                String markdown = requireNonNullElse(plan.markdown(), requireNonNullElse(plan.path(), ""));
                yield new PlanRow(
                        id, steps(plan), IncrementalMarkdown.of(markdown).items());
            }
            // The page's button is called Stop.
            case Entry.Notice notice
            when Marks.isStop(notice) && notice.title().equals(Marks.CANCELLED) ->
                new NoticeRow(id, notice.severity(), "The turn was stopped.", "");
            case Entry.Notice notice -> {
                String title = notice.severity().equals("error") ? FailureText.gist(notice.title()) : notice.title();
                String description = requireNonNullElse(notice.description(), "");
                yield new NoticeRow(id, notice.severity(), plain(title), plain(description));
            }
            case Entry.Summary summary ->
                new SummaryRow(id, "Summary of turn " + summary.turn(), plain(summary.text()));
            case Entry.Compaction it -> {
                String unfinished = it.status().isFinal() ? "Compaction failed" : "Compacting the context";
                String title = it.status().equals(Status.COMPLETED) ? "Context compacted" : unfinished;
                yield aside(
                        "compaction", title, it.error() == null ? it.summary() : List.of(new Content.Text(it.error())));
            }
            case Entry.Relay relay -> aside("relay", route(relay, state), relay.content());
            case Entry.Unknown unknown -> {
                Content json = new Content.Text("    " + unknown.json());
                yield aside("unknown", "Something that Reins does not know", List.of(json));
            }
            case Entry.Subagent _ -> throw new IllegalArgumentException("A subagent's row is drawn from its own state");
        };
    }

    private ConversationRow message(Entry.Message message) {
        return switch (message.role()) {
            case USER ->
                new UserRow(
                        id, open, plain(UserContent.text(message)), EntryMedia.listed(EntryMedia.of(message), true));

            case AGENT -> new AgentRow(id, parts(message.content()));
            case THOUGHT -> aside("thought", "Thinking", message.content());
        };
    }

    private AsideRow aside(String about, String title, List<Content> content) {
        String text = Content.textOf(content).strip();
        String latest =
                PageText.line(text.substring(text.lastIndexOf("\n\n") + 1), 160).replaceAll("\\*\\*|`", "");
        return new AsideRow(id, open, about, title, latest, open ? parts(content) : List.of());
    }

    private List<MessagePart> parts(List<Content> content) {
        List<MessagePart> parts = new ArrayList<>();
        int media = 0;
        for (Content piece : content) {
            if (piece instanceof Content.Text(String text)) {
                IncrementalMarkdown markdown = texts.computeIfAbsent(parts.size(), _ -> new IncrementalMarkdown());
                parts.add(new MarkdownPart(markdown.render(text).items()));
            } else {
                parts.add(new MediaPart(EntryMedia.named(piece, media++)));
            }
        }
        return parts;
    }

    static List<PlanStep> steps(Entry.Plan plan) {
        return plan.steps().stream()
                .limit(500)
                .map(step -> new PlanStep(
                        PageText.line(step.text(), 1000), step.status().value()))
                .toList();
    }

    static String name(Entry.Subagent subagent) {
        return PageText.line(requireNonNullElse(subagent.title(), subagent.sessionId()), 200);
    }

    private static String route(Entry.Relay relay, SessionState state) {
        boolean outward = state.id().equals(relay.sender());
        String other = outward ? relay.recipient() : relay.sender();
        String direction = outward ? "To " : "From ";
        for (Entry entry : state.entries().reversed()) {
            if (entry instanceof Entry.Subagent subagent && subagent.sessionId().equals(other)) {
                return direction + name(subagent);
            }
        }
        return direction + "the agent";
    }

    private static String plain(String text) {
        return Escapes.strip(PageText.cut(text, MAX_PLAIN_CHARS)).strip();
    }
}
