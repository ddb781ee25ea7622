package dev.reins.client.timeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.ToolPaths;
import dev.reins.client.dialect.Contents;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.Patch;
import dev.reins.client.dialect.Quirks;
import dev.reins.client.dialect.ValueReaders;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry.ToolCall;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the entries of tool calls. One that was never announced begins with its first update. */
public final class ToolCallEntries {
    private record KnownCall(String entryId, int exchange) {}

    private final Conversation owner;
    private final Map<String, KnownCall> known = new HashMap<>();
    private final Set<String> unfinished = new LinkedHashSet<>();

    ToolCallEntries(Conversation owner) {
        this.owner = owner;
    }

    void announce(Json update) {
        String id = owner.reader.id(update, "toolCallId");
        KnownCall earlier = id == null ? null : known.get(id);
        // Some models number their calls afresh in every turn.
        if (id != null && earlier != null && earlier.exchange() != owner.turns.exchange()) {
            known.put(id, new KnownCall(owner.entries.freshId("tool") + ":" + id, owner.turns.exchange()));
        }
        update(update);
    }

    /** A request for permission may be the first or only place where a call's details appear. */
    void askedAbout(Json call) {
        if (call.get("toolCallId").hasValue()) {
            update(call);
        }
    }

    void update(Json update) {
        ToolCall old = findOrBegin(update);
        Patch patch = new Patch(owner.reader, update, owner.shared.v2);
        List<ToolContent> content = requireNonNullElse(patch.list("content", Contents::readToolContent), old.content());
        // A session keeps thousands of calls, with the same few words.
        Status status = new Status(patch.text("status", old.status().value(), Status.PENDING.value())
                .intern());
        String title = patch.text("title", old.title(), "");
        String name = patch.text("name", old.name());
        ToolKind kind = new ToolKind(
                patch.text("kind", old.kind().value(), ToolKind.OTHER.value()).intern());
        Json input = patch.any("rawInput", old.input());
        Quirks quirks = owner.shared.quirks;
        boolean titleIsCommand = quirks.commandIsTitle() && kind.equals(ToolKind.EXECUTE) && !title.isEmpty();
        if (titleIsCommand && (input.isAbsent() || input.equals(Json.object("command", old.title())))) {
            input = Json.object("command", title);
        }
        String tool = name != null ? name : quirks.toolName().in(update);
        List<ToolContent> shown = owner.terminals.applyMeta(update.get("_meta"), content);
        var locations = requireNonNullElse(patch.list("locations", ValueReaders::location), old.locations());
        Json output = patch.any("rawOutput", old.output());
        boolean cancellable = patch.cancellable(old.cancellable()) && !status.isFinal();
        List<String> paths = locations.stream().map(ToolCall.Location::path).toList();
        String own = kind.equals(ToolKind.EDIT) ? ToolPaths.titleWithoutExcerpt(title, paths) : title;
        store(new ToolCall(old.id(), own, tool, kind, status, shown, locations, input, output, cancellable));
    }

    void chunk(Json update) {
        ToolContent content = Contents.readToolContent(owner.reader, update.get("content"));
        if (content == null) {
            owner.reader.reportFault("a tool's chunk has no content");
            return;
        }
        ToolCall old = findOrBegin(update);
        store(copy(old, old.id(), old.status(), GrowingList.append(old.content(), content)));
    }

    /** Marks what a stopped turn left running, which some agents never do. A later update still overrides it. */
    void abandon() {
        for (String id : List.copyOf(unfinished)) {
            ToolCall call = requireNonNull(owner.entries.entry(id, ToolCall.class));
            owner.entries.put(copy(call, id, Status.CANCELLED, call.content()));
        }
        unfinished.clear();
    }

    /** Leaves the calls of earlier turns, which may be background work, out of a later {@link #abandon}. */
    void turnBegan() {
        unfinished.clear();
    }

    /** No call outlives the connection, and another process may use the same ids. */
    void reconnected() {
        known.clear();
    }

    @Nullable
    ToolCall find(Json holder) {
        KnownCall call = known.get(requireNonNullElse(FieldReader.SILENT.id(holder, "toolCallId"), ""));
        return call == null ? null : owner.entries.entry(call.entryId(), ToolCall.class);
    }

    private ToolCall findOrBegin(Json update) {
        String id = owner.reader.id(update, "toolCallId");
        String entryId;
        if (id == null) {
            owner.reader.reportFault("a tool call has no id");
            entryId = owner.entries.freshId("tool");
        } else {
            entryId = known.computeIfAbsent(id, key -> new KnownCall(unusedId(key), owner.turns.exchange()))
                    .entryId();
        }
        ToolCall call = owner.entries.entry(entryId, ToolCall.class);
        if (call != null) {
            return call;
        }
        owner.messages.endMessage();
        unfinished.add(entryId);
        Json none = Json.ABSENT;
        return new ToolCall(entryId, "", null, ToolKind.OTHER, Status.PENDING, List.of(), List.of(), none, none, false);
    }

    private String unusedId(String id) {
        String plain = "tool:" + id;
        return owner.entries.find(plain) == null ? plain : owner.entries.freshId("tool") + ":" + id;
    }

    private void store(ToolCall call) {
        if (call.status().isFinal()) {
            unfinished.remove(call.id());
        }
        owner.turns.showedContent();
        owner.entries.put(call);
    }

    public static ToolCall copy(ToolCall call, String id, Status status, List<ToolContent> content) {
        return new ToolCall(
                id,
                call.title(),
                call.name(),
                call.kind(),
                status,
                content,
                call.locations(),
                call.input(),
                call.output(),
                call.cancellable() && !status.isFinal());
    }
}
