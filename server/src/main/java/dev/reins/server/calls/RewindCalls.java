package dev.reins.server.calls;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.Content;
import dev.reins.server.view.PageText;
import dev.reins.sessions.changes.Rewind;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.history.PromptParts;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls that take a session back to just before one of its prompts. */
record RewindCalls(CallContext context) {
    record ListedPrompt(int turn, String text) {}

    record ListedPrompts(List<ListedPrompt> prompts) {}

    /** Either a turn, or the row of the message that began it. */
    record RewindPlanArgs(@Nullable Integer turn, @Nullable String row) {}

    record RewindChoice(Rewind.RewindTarget target, String label) {}

    record RewindQuestion(
            int turn,
            String text,
            List<String> listing,
            List<String> caveats,
            boolean conflicts,
            List<RewindChoice> choices) {}

    record RewindArgs(int turn, Rewind.RewindTarget target, boolean force) {}

    record DraftAttachment(String id, String name) {}

    /** The session to go on in, and its draft. {@code lost} names the attachments that cannot be attached again. */
    record RewoundSession(String session, String text, List<DraftAttachment> attachments, List<String> lost) {}

    void addTo(CallTable calls) {
        calls.ownerSession.add("rewind.prompts", ListedPrompts.class, this::prompts);
        calls.ownerSession.add("rewind.plan", RewindPlanArgs.class, RewindQuestion.class, this::plan);
        calls.ownerSession.add("rewind", RewindArgs.class, RewoundSession.class, this::rewind);
    }

    private ListedPrompts prompts(PageCall call) {
        return new ListedPrompts(call.changes().turnStarts().reversed().stream()
                .map(start -> new ListedPrompt(start.turn(), PageText.line(start.text(), 200)))
                .toList());
    }

    private RewindQuestion plan(PageCall call, RewindPlanArgs args) {
        Rewind rewind = args.row() != null
                ? Rewind.toMessage(call.changes(), call.entry(args.row()).id())
                : Rewind.toTurn(call.changes(), requireNonNullElse(args.turn(), 0));
        Rewind.RewindPreview preview = rewind.preview();
        List<RewindChoice> choices = preview.targets().stream()
                .map(target -> new RewindChoice(target, target.label(preview.conflicts())))
                .toList();
        return new RewindQuestion(
                rewind.start().turn(),
                preview.text(),
                preview.listing(),
                preview.caveats(),
                preview.conflicts(),
                choices);
    }

    private RewoundSession rewind(PageCall call, RewindArgs args) {
        Rewind rewind = Rewind.toTurn(call.changes(), args.turn());
        SessionPlan copy = rewind.begin(
                args.target(),
                args.force(),
                context.defaults().forSaved(call.saved().id(), null));
        String session = copy == null ? call.session() : context.open(copy).id();
        Uploads uploads = Uploads.of(context.workbench());
        List<DraftAttachment> attachments = new ArrayList<>();
        List<String> lost = new ArrayList<>();
        for (Content attachment : rewind.start().attachments()) {
            String name = PromptParts.nameOf(attachment);
            try {
                attachments.add(
                        new DraftAttachment(uploads.keepCopy(URI.create(PromptParts.addressOf(attachment))), name));
            } catch (IOException | IllegalArgumentException gone) {
                lost.add(name);
            }
        }
        return new RewoundSession(session, rewind.start().text(), attachments, lost);
    }
}
