package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A settings document while it is being edited. {@link DraftObject}s change it by canonical names. One thread uses it. */
public final class SettingsDraft {
    /** A field or an item that was deleted, in the last document that had it. */
    public record RemovedMember(JsoncDocument source, List<Object> path) {}

    /** Whether the agents stand only under another client's key, so that new keys follow that client too. */
    final boolean isOtherClients;

    private final List<RemovedMember> removed = new ArrayList<>();
    private JsoncDocument document;
    private @Nullable SettingNode tree;

    public SettingsDraft(JsoncDocument document) {
        this.document = document;
        this.tree = SettingsTreeBuilder.build(document, _ -> {});
        this.isOtherClients = tree.hasOnlyRespelled("agents");
    }

    public JsoncDocument document() {
        return document;
    }

    /** The object at the top of the file. */
    public DraftObject top() {
        return new DraftObject(this, List.of());
    }

    public void edit(UnaryOperator<JsoncDocument> edit) {
        document = edit.apply(document);
        tree = null;
    }

    public void put(List<Object> path, Json value) {
        edit(old -> old.put(path, value));
    }

    /** Adds to an array, which is made if it is missing. */
    public void append(List<Object> array, Json item) {
        edit(old -> (old.json(array).hasValue() ? old : old.put(array, Json.array())).add(array, item));
    }

    /** Removes values. With {@code undoable}, a person has asked to delete them, and so they are kept in {@link #removed}. */
    public void remove(List<SettingNode> values, boolean undoable) {
        // The last goes first, so that the indices of the others hold.
        for (SettingNode value : values.reversed()) {
            if (undoable) {
                removed.add(new RemovedMember(document, value.entryPath()));
            }
            edit(old -> old.remove(value.entryPath()));
        }
    }

    public List<RemovedMember> removed() {
        return List.copyOf(removed);
    }

    /** The node of the object at a path, in the document as it is now. */
    SettingNode objectAt(List<Object> path) {
        if (tree == null) {
            tree = SettingsTreeBuilder.build(document, _ -> {});
        }
        return path.isEmpty() ? tree : requireNonNull(search(tree, requireNonNull(document.at(path))));
    }

    private static @Nullable SettingNode search(SettingNode node, JsoncNode source) {
        if (node.type != null && node.source.equals(source)) {
            return node;
        }
        List<SettingNode> inner = new ArrayList<>(node.members);
        node.fields.values().forEach(inner::addAll);
        for (SettingNode each : inner) {
            SettingNode found = search(each, source);
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}
