package dev.reins.server.calls;

import static dev.reins.server.calls.Calls.CallScope.OWNER;
import static dev.reins.server.calls.Calls.CallScope.OWNER_SESSION;
import static dev.reins.server.calls.Calls.CallScope.SHARED_SESSION;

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
record HistoryCalls(Office office) {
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

    void addTo(Calls calls) {
        History history = office.workbench().history();
        calls.addAction(OWNER_SESSION, "rename", RenameArgs.class, this::rename);
        calls.addAction(OWNER_SESSION, "pin", MarkArgs.class, marking(history::pin));
        calls.addAction(OWNER_SESSION, "unread", MarkArgs.class, marking(history::markUnread));
        calls.addAction(OWNER_SESSION, "archive", MarkArgs.class, this::archive);
        calls.addAction(OWNER_SESSION, "delete", DeleteArgs.class, this::delete);
        calls.addAction(OWNER_SESSION, "delete.undo", call -> {
            history.trash().restore(call.session());
            office.index().reread(call.session());
        });
        calls.add(OWNER, "search", SearchArgs.class, FoundSessions.class, (_, args) -> search(args.text()));
        calls.add(SHARED_SESSION, "export", ExportArgs.class, ExportedFile.class, this::export);
        calls.add(SHARED_SESSION, "media", MediaArgs.class, MediaAddress.class, this::media);
    }

    private void rename(Call call, RenameArgs args) {
        mark(call, saved -> office.workbench().history().rename(saved, args.title()));
    }

    private BiConsumer<Call, MarkArgs> marking(BiConsumer<SavedSession, Boolean> set) {
        return (call, args) -> mark(call, saved -> set.accept(saved, args.on()));
    }

    private void mark(Call call, Consumer<SavedSession> change) {
        SavedSession saved = office.saved(call);
        change.accept(saved);
        office.index().reread(saved.id());
    }

    /** A session that is put away needs no agent. */
    private void archive(Call call, MarkArgs args) {
        mark(call, saved -> {
            SessionController live = office.host().find(saved.id());
            if (args.on() && live != null && live.status().face() == Face.PAGE) {
                office.requireIdle(call);
                office.close(saved.id());
            }
            office.workbench().history().archive(saved, args.on());
        });
    }

    /** A turn is stopped only if the person was told of it. What goes from the agent too cannot be put back. */
    private void delete(Call call, DeleteArgs args) {
        SavedSession saved = office.saved(call);
        History history = office.workbench().history();
        if (!args.stop()) {
            office.requireIdle(call);
        }
        if (args.onAgent()) {
            Office.own(office.live(call)).deleteOnAgent(saved.header().agentSession(), saved.id());
        } else {
            office.close(saved.id());
            history.trash().add(saved);
        }
        office.index().reread(saved.id());
        office.workbench().search().dropDeleted();
    }

    /** The index knows whole words, so a title that is being typed is looked for as well. */
    private FoundSessions search(String text) {
        String typed = TypedText.comparable(text).strip();
        Map<String, List<String>> snippets = new LinkedHashMap<>();
        office.index().items().stream()
                .filter(item -> TypedText.comparable(item.session().title()).contains(typed))
                .limit(MAX_HITS)
                .forEach(item -> snippets.put(item.session().id(), List.of()));
        if (typed.codePoints().anyMatch(Character::isLetterOrDigit)) {
            office.workbench()
                    .search()
                    .find(text, MAX_HITS)
                    .forEach(hit -> snippets.putIfAbsent(hit.session().id(), hit.snippet()));
        }
        List<FoundSession> hits = new ArrayList<>();
        snippets.forEach((id, snippet) -> {
            SavedSessionIndex.IndexEntry item = office.index().item(id);
            if (item != null) {
                hits.add(new FoundSession(
                        SidebarView.row(SidebarView.statusOf(office.host().find(id)), item, office.index()), snippet));
            }
        });
        return new FoundSessions(hits);
    }

    private ExportedFile export(Call call, ExportArgs args) {
        SavedSession saved = office.saved(call);

        SessionState state = office.workbench().history().read(saved).playback().state();
        return new ExportedFile(
                "reins-" + saved.shortId() + "." + args.format().name().toLowerCase(Locale.ROOT),
                args.format().of(saved, state));
    }

    private MediaAddress media(Call call, MediaArgs args) {
        List<Content> media = EntryMedia.of(office.entry(call, args.row()));
        int index = args.index();
        return new MediaAddress(index < 0 || index >= media.size() ? "" : EntryMedia.address(media.get(index)));
    }
}
