package dev.reins.server.calls;

import dev.reins.client.conventions.Words;
import dev.reins.client.model.Content;
import dev.reins.client.model.SessionState;
import dev.reins.present.export.Export;
import dev.reins.server.view.EntryMedia;
import dev.reins.server.view.PageJson.Inline;
import dev.reins.server.view.SidebarView;
import dev.reins.sessions.host.SavedSessionIndex.IndexEntry;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.undo.IgnoredContent;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.TypedText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The calls that find, mark, export and delete sessions. Each mark is set by itself, so two windows lose none. */
record HistoryCalls(CallContext context) {
    record RenameArgs(String title) {}

    record MarkArgs(Boolean on) {}

    record DeleteArgs(boolean stop, boolean onAgent) {}

    record SearchArgs(String text) {}

    /** Every second piece of the {@code snippet} is a match. */
    record FoundSession(@Inline SidebarView.ListedSession listed, List<String> snippet) {}

    record FoundSessions(List<FoundSession> hits) {}

    record ExportArgs(Export format) {}

    record ExportedFile(String name, String text) {}

    record MediaArgs(String row, int index) {}

    record MediaAddress(String address) {}

    private static final int MAX_HITS = 50;

    void addTo(CallTable calls) {
        History history = context.history();
        calls.ownerSession.action("rename", RenameArgs.class, this::rename);
        calls.ownerSession.action("pin", MarkArgs.class, marking(history::pin));
        calls.ownerSession.action("unread", MarkArgs.class, marking(history::markUnread));
        calls.ownerSession.action("archive", MarkArgs.class, this::archive);
        calls.ownerSession.action("delete", DeleteArgs.class, this::delete);
        calls.ownerSession.action("delete.undo", call -> {
            history.trash().restore(call.session());
            context.index().reread(call.session());
        });
        calls.owner.add("search", SearchArgs.class, FoundSessions.class, (_, args) -> search(args.text()));
        calls.shared.add("export", ExportArgs.class, ExportedFile.class, this::export);
        calls.shared.add("media", MediaArgs.class, MediaAddress.class, this::media);
    }

    private void rename(PageCall call, RenameArgs args) {
        mark(call, saved -> context.history().rename(saved, args.title()));
    }

    private BiConsumer<PageCall, MarkArgs> marking(BiConsumer<SavedSession, Boolean> set) {
        return (call, args) -> mark(call, saved -> set.accept(saved, args.on()));
    }

    private void mark(PageCall call, Consumer<SavedSession> change) {
        SavedSession saved = call.saved();
        change.accept(saved);
        context.index().reread(saved.id());
    }

    /** A session that is put away needs no agent. */
    private void archive(PageCall call, MarkArgs args) {
        mark(call, saved -> {
            SessionController live = call.findLive();
            if (args.on() && live != null && live.status().face().hasPerson()) {
                call.requireIdle();
                call.close();
            }
            context.history().archive(saved, args.on());
        });
    }

    /** A turn is stopped only if the person was told of it. What goes from the agent too cannot be put back. */
    private void delete(PageCall call, DeleteArgs args) {
        SavedSession saved = call.saved();
        if (!args.stop()) {
            call.requireIdle();
        }
        if (args.onAgent()) {
            call.owned().deleteOnAgent(saved.header().agentSession(), saved.id());
        } else {
            call.close();
            context.history().trash().add(saved);
        }
        context.index().reread(saved.id());
        context.workbench().search().dropDeleted();
    }

    /** The index knows whole words, so a title that is being typed is looked for as well. */
    private FoundSessions search(String text) {
        String typed = TypedText.comparable(text).strip();
        Map<String, List<String>> snippets = new LinkedHashMap<>();
        context.index().items().stream()
                .filter(item -> TypedText.comparable(item.session().title()).contains(typed))
                .limit(MAX_HITS)
                .forEach(item -> snippets.put(item.session().id(), List.of()));
        if (typed.codePoints().anyMatch(Character::isLetterOrDigit)) {
            for (var hit : context.workbench().search().find(text, MAX_HITS)) {
                snippets.putIfAbsent(hit.session().id(), hit.snippet());
            }
        }

        List<FoundSession> hits = new ArrayList<>();
        snippets.forEach((id, snippet) -> {
            IndexEntry item = context.index().item(id);
            if (item != null) {
                hits.add(new FoundSession(
                        context.sidebar()
                                .row(SidebarView.statusOf(context.host().find(id)), item),
                        snippet));
            }
        });
        return new FoundSessions(hits);
    }

    private ExportedFile export(PageCall call, ExportArgs args) {
        SavedSession saved = call.saved();
        SessionState state = IgnoredContent.toExport(saved, context.workbench());
        String name = "reins-" + saved.shortId() + "." + Words.of(args.format());
        return new ExportedFile(name, args.format().of(saved, state));
    }

    private MediaAddress media(PageCall call, MediaArgs args) {
        List<Content> media = EntryMedia.of(call.entry(args.row()));
        int index = args.index();
        return new MediaAddress(index < 0 || index >= media.size() ? "" : EntryMedia.address(media.get(index)));
    }
}
