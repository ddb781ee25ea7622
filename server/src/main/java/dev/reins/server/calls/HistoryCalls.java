package dev.reins.server.calls;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.present.export.Export;
import dev.reins.server.view.Media;
import dev.reins.server.view.SidebarView;
import dev.reins.sessions.host.Hosted;
import dev.reins.sessions.host.Shelf;
import dev.reins.sessions.plan.AgentLink;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.TypedText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Finding, marking, exporting and deleting saved sessions. Each mark is set by itself, so two windows lose none. */
record HistoryCalls(Office office) {
    private static final int MAX_HITS = 50;

    void addTo(Calls calls) {
        History history = office.workbench().history();
        calls.forOwner("rename", marking((saved, call) -> history.rename(saved, call.text("title"))));
        calls.forOwner("pin", marking((saved, call) -> history.pin(saved, call.flag("on"))));
        calls.forOwner("unread", marking((saved, call) -> history.markUnread(saved, call.flag("on"))));
        calls.forOwner("archive", marking(this::archive));
        calls.forOwner("delete", Calls.doing(this::delete));
        calls.forOwner("delete.undo", Calls.doing(call -> {
            history.trash().restore(call.session());
            office.shelf().reread(call.session());
        }));
        calls.forOwner("search", call -> search(call.text("text")));
        calls.forSession("export", this::export);
        calls.forSession("media", this::media);
    }

    private Function<Call, Json> marking(BiConsumer<SavedSession, Call> mark) {
        return Calls.doing(call -> {
            SavedSession saved = office.saved(call);
            mark.accept(saved, call);
            office.shelf().reread(saved.id());
        });
    }

    /** A session that is put away needs no agent. */
    private void archive(SavedSession saved, Call call) {
        Hosted hosted = office.roster().find(saved.id());
        if (call.flag("on") && hosted != null && hosted.isOwned()) {
            office.requireIdle(call);
            office.roster().remove(hosted);
        }
        office.workbench().history().archive(saved, call.flag("on"));
    }

    /** A turn is stopped only if the person was told of it. What goes from the agent too cannot be put back. */
    private void delete(Call call) {
        SavedSession saved = office.saved(call);
        History history = office.workbench().history();
        if (!call.flag("stop")) {
            office.requireIdle(call);
        }
        AgentLink link = call.flag("onAgent") ? office.hosted(call).link() : null;
        office.close(saved.id(), () -> {
            if (link == null) {
                history.trash().add(saved);
            } else {
                history.forget(
                        saved, () -> link.client().deleteSession(saved.header().agentSession()));
            }
        });
        office.shelf().reread(saved.id());
        office.workbench().search().dropDeleted();
    }

    /** The index knows whole words, so a title that is being typed is looked for as well. */
    private Json search(String text) {
        String typed = TypedText.comparable(text).strip();
        Map<String, List<String>> snippets = new LinkedHashMap<>();
        office.shelf().items().stream()
                .filter(item -> TypedText.comparable(item.session().title()).contains(typed))
                .limit(MAX_HITS)
                .forEach(item -> snippets.put(item.session().id(), List.of()));
        if (typed.codePoints().anyMatch(Character::isLetterOrDigit)) {
            office.workbench()
                    .search()
                    .find(text, MAX_HITS)
                    .forEach(hit -> snippets.putIfAbsent(hit.session().id(), hit.snippet()));
        }
        List<Json> hits = new ArrayList<>();
        snippets.forEach((id, snippet) -> {
            Shelf.Item item = office.shelf().item(id);
            if (item != null) {
                hits.add(SidebarView.row(office.roster().find(id), item, office.shelf())
                        .with("snippet", snippet));
            }
        });
        return Json.object("hits", hits);
    }

    private Json export(Call call) {
        SavedSession saved = office.saved(call);
        Export format = Export.valueOf(call.text("format").toUpperCase(Locale.ROOT));
        return Json.object(
                "name",
                "reins-" + saved.shortId() + "." + format.name().toLowerCase(Locale.ROOT),
                "text",
                format.of(
                        saved,
                        office.workbench().history().read(saved).playback().state()));
    }

    private Json media(Call call) {
        List<Content> media = Media.of(office.entry(call));
        int index = call.number("index");
        return Json.object("address", index < 0 || index >= media.size() ? "" : Media.address(media.get(index)));
    }
}
