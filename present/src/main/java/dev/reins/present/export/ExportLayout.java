package dev.reins.present.export;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.TimeText;
import dev.reins.client.conventions.Marks;
import dev.reins.client.conventions.OutputAddress;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Entry.Message.Role;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolContent;
import dev.reins.present.diff.Diffs;
import dev.reins.present.diff.EditLocator;
import dev.reins.present.wording.CallTerminals;
import dev.reins.present.wording.ToolTitles;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.UserContent;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides what of a conversation a reader is shown, whatever the kind of page. */
final class ExportLayout {
    private final ExportPage page;
    private final SessionState state;
    private final String agent;
    private final Path workspace;
    private final CallTerminals terminals;
    private @Nullable Boolean userSpeaks;

    private ExportLayout(ExportPage page, SessionState state, String agent, Path workspace) {
        this.page = page;
        this.workspace = workspace;
        this.state = state;
        this.terminals = new CallTerminals(state.entries());
        this.agent = agent;
    }

    static String write(SavedSession session, SessionState state, ExportPage page) {
        String started = TimeText.iso(session.createdAt()).substring(0, 16).replace('T', ' ') + " UTC";
        String title = requireNonNullElse(ownTitle(session, state), "Session " + session.shortId());
        page.begin(title, String.join(" · ", session.agent(), session.header().cwd(), started));
        new ExportLayout(page, state, "Agent", Path.of(session.header().cwd())).entries();
        if (state.activity() != Activity.IDLE) {
            page.aside("This turn had not ended.");
        }
        return page.end();
    }

    /** The title, unless it only repeats a prompt, which the reader sees anyway. */
    static @Nullable String ownTitle(SavedSession session, SessionState state) {
        String title = session.title().replaceFirst("(…|\\.\\.\\.)$", "").strip();
        boolean repeats = state.entries().stream()
                .map(entry ->
                        entry instanceof Entry.Message said && said.role() == Role.USER ? UserContent.text(said) : "")
                .anyMatch(prompt -> prompt.strip().replaceAll("\\s+", " ").startsWith(title));
        return repeats || title.isEmpty() ? null : session.title();
    }

    private void entries() {
        state.entries().stream()
                .filter(entry -> !terminals.isShownByCall(entry))
                .forEach(this::entry);
    }

    private void entry(Entry entry) {
        boolean user = entry instanceof Entry.Message message && message.role() == Role.USER;
        if (!(entry instanceof Entry.Notice) && (user || !Objects.equals(userSpeaks, false))) {
            String author = entry instanceof Entry.Message message ? message.author() : null;
            page.speaker(user ? requireNonNullElse(author, "User") : agent, user);
            userSpeaks = user;
        }
        switch (entry) {
            case Entry.Message message when user -> contents(UserContent.content(message), page::quote);
            case Entry.Message message
            when message.role() == Role.THOUGHT ->
                page.folded("Reasoning", () -> contents(message.content(), page::markdown));
            case Entry.Message message -> contents(message.content(), page::markdown);
            case Entry.ToolCall call ->
                page.folded(ToolTitles.of(call, workspace) + " (" + call.status() + ")", () -> tool(call));
            case Entry.Terminal terminal -> page.folded("Command", () -> terminal(terminal));
            case Entry.Plan plan -> page.folded("Plan", () -> plan(plan));
            case Entry.Notice notice
            when Marks.isAnswer(notice) ->
                (notice.title() + " · " + notice.description()).lines().forEach(page::aside);
            case Entry.Notice notice ->
                page.aside((notice.severity().equals("info") ? "" : notice.severity() + ": ")
                        + notice.title()
                        + (notice.description() == null ? "" : ": " + notice.description()));
            case Entry.Summary summary ->
                page.folded("Summary of turn " + summary.turn(), () -> page.markdown(summary.text()));
            case Entry.Compaction compaction ->
                page.folded("Context compacted", () -> contents(compaction.summary(), page::markdown));
            case Entry.Subagent subagent ->
                page.folded("Subagent: " + requireNonNullElse(subagent.title(), subagent.sessionId()), () -> {
                    SessionState inner = state.subagents().get(subagent.sessionId());
                    if (inner != null) {
                        new ExportLayout(page, inner, "Subagent", workspace).entries();
                    }
                });
            case Entry.Relay relay ->
                page.folded("Message between agents", () -> contents(relay.content(), page::markdown));
            case Entry.Unknown unknown -> page.code("json", unknown.json().toString());
        }
    }

    private void plan(Entry.Plan plan) {
        if (plan.markdown() != null) {
            page.markdown(plan.markdown());
        }
        plan.steps().forEach(step -> page.aside((step.status().equals(Status.COMPLETED) ? "✓ " : "○ ") + step.text()));
    }

    private void tool(Entry.ToolCall call) {
        boolean hasDiff = call.content().stream().anyMatch(ToolContent.Diff.class::isInstance);
        if (call.input().hasValue() && !call.input().equals(Json.object()) && !hasDiff) {
            page.code("json", call.input().toString());
        }
        for (ToolContent content : call.content()) {
            switch (content) {
                case ToolContent.Output(Content output) -> contents(List.of(output), text -> page.code("", text));
                case ToolContent.Diff diff -> page.code("diff", Diffs.unified(diff, EditLocator.UNKNOWN));
                case ToolContent.Terminal _ -> terminals.in(List.of(content)).forEach(this::terminal);
                case ToolContent.Subagent _ -> {}
                case ToolContent.Unknown(Json json) -> page.code("json", json.toString());
            }
        }
        if (call.content().isEmpty() && call.output().hasValue()) {
            page.code("", call.output().string(call.output().toString()));
        }
    }

    private void terminal(Entry.Terminal terminal) {
        String command = terminal.command() == null ? "" : "$ " + terminal.command() + "\n";
        String output = terminal.output().replaceAll("\\e\\[[0-?]*+[ -/]*+[@-~]", "");
        page.code("console", command + (terminal.truncated() ? "…" : "") + output);
    }

    private void contents(List<Content> contents, Consumer<String> words) {
        for (Content content : contents) {
            switch (content) {
                case Content.Text(String text) -> words.accept(text);
                case Content.Image image -> page.image(image);
                case Content.Audio audio -> page.aside("Sound (" + audio.mimeType() + ")");
                case Content.Link link -> page.aside("Link: " + link.uri());
                case Content.TextResource file ->
                    page.folded(
                            OutputAddress.isOne(file.uri()) ? OutputAddress.label(file.uri()) : "File: " + file.uri(),
                            () -> page.code("", file.text()));
                case Content.BinaryResource file -> page.aside("File: " + file.uri());
                case Content.Unknown(Json json) -> page.code("json", json.toString());
            }
        }
    }
}
