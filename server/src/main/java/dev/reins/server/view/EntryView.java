package dev.reins.server.view;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Status;
import dev.reins.present.wording.Escapes;
import dev.reins.present.wording.Outcomes;
import dev.reins.store.history.Typed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An entry as a row.
 *
 * @param open whether it is to show its details
 * @param texts the row's Markdown by its place, which is kept from one drawing to the next
 */
record EntryView(Path workspace, boolean open, Map<Integer, Markdown> texts) {
    private static final int MAX_PLAIN_CHARS = 100_000;

    Json of(Entry entry, List<Entry.Terminal> terminals, SessionState state) {
        return switch (entry) {
            case Entry.Message message -> message(message);
            case Entry.ToolCall call -> new ToolView(workspace, open).of(call, terminals);
            case Entry.Terminal terminal -> new ToolView(workspace, open).of(terminal);
            case Entry.Plan plan -> plan(plan);
            case Entry.Notice notice ->
                Json.object(
                        "kind", "notice",
                        "severity", notice.severity(),
                        "title",
                                plain(
                                        notice.severity().equals("error")
                                                ? Outcomes.gist(notice.title())
                                                : notice.title()),
                        "text", plain(requireNonNullElse(notice.description(), "")));
            case Entry.Summary summary ->
                Json.object(
                        "kind", "summary", "title", "Summary of turn " + summary.turn(), "text", plain(summary.text()));
            case Entry.Compaction compaction ->
                aside(
                        "compaction",
                        compaction.status().equals(Status.COMPLETED)
                                ? "Context compacted"
                                : compaction.status().isFinal() ? "Compaction failed" : "Compacting the context",
                        compaction.error() == null
                                ? compaction.summary()
                                : List.of(new Content.Text(compaction.error())));
            case Entry.Relay relay -> aside("relay", route(relay, state), relay.content());
            case Entry.Unknown unknown ->
                aside(
                        "unknown",
                        "Something that Reins does not know",
                        List.of(new Content.Text("    " + unknown.json())));
            case Entry.Subagent _ -> throw new IllegalArgumentException("A subagent's row is drawn from its own state");
        };
    }

    private Json message(Entry.Message message) {
        return switch (message.role()) {
            case USER ->
                Json.object(
                        "kind",
                        "user",
                        "text",
                        plain(Typed.text(message)),
                        "media",
                        Media.listed(Media.of(message), true));
            case AGENT -> Json.object("kind", "agent", "parts", parts(message.content()));
            case THOUGHT -> aside("thought", "Thinking", message.content());
        };
    }

    /** Words that are folded away until they are asked for. */
    private Json aside(String about, String title, List<Content> content) {
        String text = Content.textOf(content).strip();
        return Json.object(
                "kind",
                "aside",
                "about",
                about,
                "title",
                title,
                "gist",
                Texts.line(text.substring(text.lastIndexOf("\n\n") + 1), 160).replaceAll("\\*\\*|`", ""),
                "parts",
                open ? parts(content) : List.of());
    }

    private List<Json> parts(List<Content> content) {
        List<Json> parts = new ArrayList<>();
        int media = 0;
        for (Content piece : content) {
            parts.add(
                    piece instanceof Content.Text(String text)
                            ? texts.computeIfAbsent(parts.size(), _ -> new Markdown())
                                    .render(text)
                            : Media.named(piece, media++));
        }
        return parts;
    }

    static Json plan(Entry.Plan plan) {
        return Json.object(
                "kind", "plan",
                "steps",
                        plan.steps().stream()
                                .limit(500)
                                .map(step -> Json.object(
                                        "text",
                                        Texts.line(step.text(), 1000),
                                        "status",
                                        step.status().value()))
                                .toList(),
                "blocks", Markdown.of(requireNonNullElse(plan.markdown(), requireNonNullElse(plan.path(), ""))));
    }

    static String name(Entry.Subagent subagent) {
        return Texts.line(requireNonNullElse(subagent.title(), subagent.sessionId()), 200);
    }

    private static String route(Entry.Relay relay, SessionState state) {
        boolean outward = state.id().equals(relay.sender());
        String other = outward ? relay.recipient() : relay.sender();
        return (outward ? "To " : "From ")
                + state.entries().reversed().stream()
                        .flatMap(entry -> entry instanceof Entry.Subagent each
                                        && each.sessionId().equals(other)
                                ? Stream.of(name(each))
                                : Stream.empty())
                        .findFirst()
                        .orElse("the agent");
    }

    private static String plain(String text) {
        return Escapes.strip(Texts.cut(text, MAX_PLAIN_CHARS)).strip();
    }
}
