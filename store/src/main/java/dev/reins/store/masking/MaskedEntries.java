package dev.reins.store.masking;

import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.ToolContent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Masks the entries of a conversation. It comes before anything that cuts or renders their text, which may split a secret. */
public final class MaskedEntries {
    private final Masker masker;

    /** For the texts that arrive in chunks. */
    private final UnaryOperator<String> streamed;

    /** With {@code growing}, the entries may still get more text. */
    public MaskedEntries(Masker masker, boolean growing) {
        this.masker = masker;
        this.streamed = growing ? masker::growing : masker::cutShort;
    }

    public Entry of(Entry entry) {
        return switch (entry) {
            case Entry.Message(var id, var role, var content, var author) ->
                new Entry.Message(
                        id, role, contents(content, role == Entry.Message.Role.USER ? masker::text : streamed), author);
            case Entry.ToolCall call -> of(call);
            case Entry.Terminal terminal -> of(terminal);
            case Entry.Plan plan -> of(plan);
            case Entry.Notice(var id, var severity, var title, var description) ->
                new Entry.Notice(id, severity, masker.text(title), optional(description));
            case Entry.Compaction(var id, var status, var summary, var error) ->
                new Entry.Compaction(id, status, contents(summary, streamed), optional(error));
            case Entry.Subagent subagent -> of(subagent);
            case Entry.Relay(var id, var sender, var recipient, var content) ->
                new Entry.Relay(id, sender, recipient, contents(content, streamed));
            case Entry.Summary(var id, var turn, var text) -> new Entry.Summary(id, turn, masker.text(text));
            case Entry.Unknown(var id, var json) -> new Entry.Unknown(id, masker.data(json));
        };
    }

    public Entry.Terminal of(Entry.Terminal terminal) {
        Entry.Terminal.Exit exit = terminal.exit();
        String command = optional(terminal.command());
        String output = exit == null ? masker.growing(terminal.output()) : masker.cutShort(terminal.output());
        return new Entry.Terminal(
                terminal.id(), command, terminal.cwd(), output, terminal.truncated(), exit, terminal.cancellable());
    }

    public Entry.Subagent of(Entry.Subagent child) {
        String title = optional(child.title());
        String task = optional(child.description());
        return new Entry.Subagent(
                child.id(), child.sessionId(), title, task, child.activity(), child.outcome(), child.cancellable());
    }

    public Entry.Plan of(Entry.Plan plan) {
        List<Entry.Plan.Step> steps = plan.steps().stream()
                .map(step -> new Entry.Plan.Step(masker.text(step.text()), step.priority(), step.status()))
                .toList();
        return new Entry.Plan(plan.id(), steps, optional(plan.markdown()), plan.path());
    }

    private Entry.ToolCall of(Entry.ToolCall call) {
        return new Entry.ToolCall(
                call.id(),
                masker.text(call.title()),
                call.name(),
                call.kind(),
                call.status(),
                toolContents(call.content(), call.status().isFinal() ? masker::cutShort : streamed),
                call.locations(),
                masker.data(call.input()),
                masker.data(call.output()),
                call.cancellable());
    }

    /** A tool's chunks stay apart in its content. A run of them becomes one if it has anything to mask. */
    private List<ToolContent> toolContents(List<ToolContent> content, UnaryOperator<String> mask) {
        List<ToolContent> masked = new ArrayList<>();
        for (int at = 0; at < content.size(); at++) {
            int first = at;
            StringBuilder run = new StringBuilder();
            for (; at < content.size() && content.get(at) instanceof ToolContent.Output(Content.Text(var text)); at++) {
                run.append(text);
            }
            String safe = mask.apply(run.toString());
            boolean same = safe.contentEquals(run);
            masked.addAll(same ? content.subList(first, at) : List.of(new ToolContent.Output(new Content.Text(safe))));
            if (at < content.size()) {
                masked.add(of(content.get(at)));
            }
        }
        return masked;
    }

    private ToolContent of(ToolContent content) {
        return switch (content) {
            case ToolContent.Output(var output) -> new ToolContent.Output(of(output, masker::text));
            case ToolContent.Diff(var changes, var patch) ->
                new ToolContent.Diff(changes.stream().map(this::of).toList(), optional(patch));
            case ToolContent.Unknown(var json) -> new ToolContent.Unknown(masker.data(json));
            case ToolContent.Terminal _, ToolContent.Subagent _ -> content;
        };
    }

    private ToolContent.Change of(ToolContent.Change change) {
        String oldText = optional(change.oldText());
        String newText = optional(change.newText());
        return new ToolContent.Change(change.operation(), change.path(), change.oldPath(), oldText, newText);
    }

    private List<Content> contents(List<Content> content, UnaryOperator<String> mask) {
        return content.stream().map(piece -> of(piece, mask)).toList();
    }

    private Content of(Content content, UnaryOperator<String> mask) {
        return switch (content) {
            case Content.Text(var text) -> new Content.Text(mask.apply(text));
            case Content.Link(var uri, var name, var type) ->
                new Content.Link(masker.text(uri), masker.text(name), type);
            case Content.TextResource(var uri, var text, var type) ->
                new Content.TextResource(masker.text(uri), masker.text(text), type);
            case Content.Unknown(var json) -> new Content.Unknown(masker.data(json));
            case Content.Image _, Content.Audio _, Content.BinaryResource _ -> content;
        };
    }

    private @Nullable String optional(@Nullable String text) {
        return text == null ? null : masker.text(text);
    }
}
