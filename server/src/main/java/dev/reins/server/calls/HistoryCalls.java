package dev.reins.server.calls;

import static dev.reins.server.calls.CallTable.CallScope.OWNER;
import static dev.reins.server.calls.CallTable.CallScope.OWNER_SESSION;
import static dev.reins.server.calls.CallTable.CallScope.SHARED_SESSION;

import dev.reins.client.model.Content;
import dev.reins.client.model.SessionState;
import dev.reins.present.export.Export;
import dev.reins.server.view.EntryMedia;
import dev.reins.server.view.PageJson.Inline;
import dev.reins.server.view.SidebarView;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SavedSessionIndex;
import dev.reins.sessions.host.SessionController;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.TypedText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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
        History history = context.workbench().history();
        calls.addAction(OWNER_SESSION, "rename", RenameArgs.class, this::rename);
        calls.addAction(OWNER_SESSION, "pin", MarkArgs.class, marking(history::pin));
        calls.addAction(OWNER_SESSION, "unread", MarkArgs.class, marking(history::markUnread));
        calls.addAction(OWNER_SESSION, "archive", MarkArgs.class, this::archive);
        calls.addAction(OWNER_SESSION, "delete", DeleteArgs.class, this::delete);
        calls.addAction(OWNER_SESSION, "delete.undo", caller -> {
            history.trash().restore(caller.session());
            context.index().reread(caller.session());
        });
        calls.add(OWNER, "search", SearchArgs.class, FoundSessions.class, (_, args) -> search(args.text()));
        calls.add(SHARED_SESSION, "export", ExportArgs.class, ExportedFile.class, this::export);
        calls.add(SHARED_SESSION, "media", MediaArgs.class, MediaAddress.class, this::media);
    }

    private void rename(Caller caller, RenameArgs args) {
        mark(caller, saved -> context.workbench().history().rename(saved, args.title()));
    }

    private BiConsumer<Caller, MarkArgs> marking(BiConsumer<SavedSession, Boolean> set) {
        return (caller, args) -> mark(caller, saved -> set.accept(saved, args.on()));
    }

    private void mark(Caller caller, Consumer<SavedSession> change) {
        SavedSession saved = context.saved(caller);
        change.accept(saved);
        context.index().reread(saved.id());
    }

    /** A session that is put away needs no agent. */
    private void archive(Caller caller, MarkArgs args) {
        mark(caller, saved -> {
            SessionController live = context.host().find(saved.id());
            if (args.on() && live != null && live.status().face() == Face.PAGE) {
                context.requireIdle(caller);
                context.close(saved.id());
            }
            context.workbench().history().archive(saved, args.on());
        });
    }

    /** A turn is stopped only if the person was told of it. What goes from the agent too cannot be put back. */
    private void delete(Caller caller, DeleteArgs args) {
        SavedSession saved = context.saved(caller);
        History history = context.workbench().history();
        if (!args.stop()) {
            context.requireIdle(caller);
        }
        if (args.onAgent()) {
            CallContext.own(context.live(caller)).deleteOnAgent(saved.header().agentSession(), saved.id());
        } else {
            context.close(saved.id());
            history.trash().add(saved);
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
            context.workbench()
                    .search()
                    .find(text, MAX_HITS)
                    .forEach(hit -> snippets.putIfAbsent(hit.session().id(), hit.snippet()));
        }
        List<FoundSession> hits = new ArrayList<>();
        snippets.forEach((id, snippet) -> {
            SavedSessionIndex.IndexEntry item = context.index().item(id);
            if (item != null) {
                hits.add(new FoundSession(
                        SidebarView.row(SidebarView.statusOf(context.host().find(id)), item, context.index()),
                        snippet));
            }
        });
        return new FoundSessions(hits);
    }

    private ExportedFile export(Caller caller, ExportArgs args) {
        SavedSession saved = context.saved(caller);

        SessionState state =
                context.workbench().history().read(saved).playback().state();
        return new ExportedFile(
                "reins-" + saved.shortId() + "." + args.format().name().toLowerCase(Locale.ROOT),
                args.format().of(saved, state));
    }

    private MediaAddress media(Caller caller, MediaArgs args) {
        List<Content> media = EntryMedia.of(context.entry(caller, args.row()));
        int index = args.index();
        return new MediaAddress(index < 0 || index >= media.size() ? "" : EntryMedia.address(media.get(index)));
    }
}
