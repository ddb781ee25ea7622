package dev.reins.store.jsonc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.store.input.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The immutable contents of a JSON file, which may have comments and trailing commas. An edit gives a new document. */
public final class JsoncDocument {
    private static final int LIMIT_MIB = 4;

    /** Each edit reads the whole file again, so a longer array is written anew. */
    private static final int MOST_ITEMS_EDITED = 200;

    private final Path file;
    private final byte[] bytes;
    private final @Nullable JsoncNode top;

    private JsoncDocument(Path file, byte[] bytes) {
        if (bytes.length > LIMIT_MIB << 20) {
            throw new UsageException(file + " is over the limit of " + LIMIT_MIB + " MiB. Make it smaller.");
        }
        this.file = file;
        this.bytes = bytes;
        this.top = JsoncParser.parse(file, bytes);
    }

    /** Reads a file or a pipe. A mistake in it is a {@link UsageException}. */
    public static JsoncDocument read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new JsoncDocument(file, in.readNBytes((LIMIT_MIB << 20) + 1));
        }
    }

    public static JsoncDocument empty(Path file) {
        return new JsoncDocument(file, new byte[0]);
    }

    /** Whether a key is one that people use for a comment in plain JSON. */
    public static boolean isCommentKey(String key) {
        return key.startsWith("//") || key.equals("$comment") || key.equals("_comment");
    }

    /** Whether the file holds no value at all. */
    public boolean isEmpty() {
        return top == null;
    }

    /** The top value, which for an empty file is an empty object. */
    public JsoncNode top() {
        return top != null ? top : JsoncNode.emptyObject(JsoncLocation.top(file, 1));
    }

    /** A path with one more key or index. */
    public static List<Object> extend(List<?> path, Object step) {
        List<Object> longer = new ArrayList<>(path);
        longer.add(step);
        return longer;
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    public boolean hasSameText(JsoncDocument other) {
        return Arrays.equals(bytes, other.bytes);
    }

    public boolean hasComments() {
        return JsoncParser.hasComments(bytes);
    }

    /** This document with other values in place of some of its own, none of which is inside another. */
    public JsoncDocument replace(Map<List<Object>, Json> byPath) {
        Map<JsoncNode, Json> values = new HashMap<>();
        byPath.forEach((path, value) -> values.put(requireNonNull(at(path)), value));
        List<JsoncNode> nodes = new ArrayList<>(values.keySet());
        nodes.sort(Comparator.comparingInt((JsoncNode node) -> node.start).reversed());
        byte[] edited = bytes;
        for (JsoncNode node : nodes) {
            edited = splice(edited, node.start, node.end, String.valueOf(values.get(node)));
        }
        return new JsoncDocument(file, edited);
    }

    /** The value under a chain of keys and indices; null if there is none. */
    public @Nullable JsoncNode at(List<?> keys) {
        JsoncNode node = top;
        for (Object key : keys) {
            node = node == null ? null : node.member(key);
        }
        return node;
    }

    /** As {@link #at}, with {@link Json#ABSENT} for none. */
    public Json json(List<?> keys) {
        JsoncNode node = at(keys);
        return node == null ? Json.ABSENT : node.json();
    }

    /** This document with a value under a chain of keys and indices. The objects on the way are made if they are missing. */
    public JsoncDocument put(List<?> keys, Json value) {
        JsoncFormatter layout = new JsoncFormatter(bytes, top);
        if (top == null) {
            String start = bytes.length == 0 || bytes[bytes.length - 1] == '\n' ? "" : layout.line(0);
            // A zero byte in JSON means a wide encoding, which has no offsets to edit at.
            int at = new String(bytes, UTF_8).indexOf('\0') < 0 ? bytes.length : -1;
            return spliced(at, at, start + "{}" + layout.line(0)).put(keys, value);
        }
        JsoncNode object = top;
        for (int depth = 1; ; depth++) {
            Object key = keys.get(depth - 1);
            boolean isIndex = key instanceof Integer;
            JsoncNode found = isIndex ? object.member(key) : object.fields().get(key.toString());
            if (found != null && !found.json().isNull() && depth < keys.size()) {
                object = found;
                continue;
            }
            Json nested = value;
            for (Object inner : keys.subList(depth, keys.size()).reversed()) {
                nested = Json.object(inner, nested);
            }
            // An entry that is on one line stays so, but a collection of entries opens up.
            boolean inline = depth > (nested.isObject() ? 2 : 1) && new MemberPunctuation(bytes, object).areOnOneLine();
            String text = inline ? JsoncFormatter.inline(nested) : layout.format(nested, depth);
            return found != null
                    ? spliced(found.start, found.end, text)
                    : append(object, Json.of(key) + ": " + text, inline, depth);
        }
    }

    /** This document with one more item in the array that is under a chain of keys. An object gets a line of its own. */
    public JsoncDocument add(List<?> keys, Json item) {
        JsoncNode array = requireNonNull(at(keys));
        boolean inline = !item.isObject() && new MemberPunctuation(bytes, array).areOnOneLine();
        return append(array, JsoncFormatter.inline(item), inline, keys.size() + 1);
    }

    /** This document with other items in an array. Those at its start and end that stay keep their lines and comments. */
    public JsoncDocument putItems(List<?> keys, List<Json> items) {
        JsoncNode array = requireNonNull(at(keys));
        List<Json> old = array.json().items();
        if (old.isEmpty() || array.start < 0 || old.size() > MOST_ITEMS_EDITED) {
            return put(keys, Json.of(items));
        }
        int oldEnd = old.size();
        int newEnd = items.size();
        while (oldEnd > 0 && newEnd > 0 && old.get(oldEnd - 1).equals(items.get(newEnd - 1))) {
            oldEnd--;
            newEnd--;
        }
        JsoncDocument edited = this;
        for (int index = 0; index < Math.max(oldEnd, newEnd); index++) {
            List<Object> item = extend(keys, Math.min(index, newEnd));
            if (index >= newEnd) {
                edited = edited.remove(item);
            } else if (index >= oldEnd) {
                edited = edited.insert(keys, index, items.get(index));
            } else if (!old.get(index).equals(items.get(index))) {
                edited = edited.put(item, items.get(index));
            }
        }
        return edited;
    }

    private JsoncDocument insert(List<?> keys, int index, Json item) {
        JsoncNode array = requireNonNull(at(keys));
        JsoncNode next = array.member(index);
        if (next == null) {
            return add(keys, item);
        }
        return insertBefore(array, next, JsoncFormatter.inline(item), keys.size() + 1);
    }

    private JsoncDocument insertBefore(JsoncNode container, JsoncNode next, String member, int depth) {
        boolean inline = new MemberPunctuation(bytes, container).areOnOneLine();
        String gap = inline ? " " : new JsoncFormatter(bytes, top).line(depth);
        return spliced(next.head, next.head, member + "," + gap);
    }

    /**
     * This document with a member of an earlier one, as it was written there, in the object or array under a chain of keys. It
     * goes before the first of its old followers that is still there.
     */
    public JsoncDocument restore(List<?> keys, JsoncDocument earlier, List<?> memberKeys) {
        JsoncNode container = requireNonNull(at(keys));
        JsoncNode member = requireNonNull(earlier.at(memberKeys));
        JsoncNode old = requireNonNull(earlier.at(memberKeys.subList(0, memberKeys.size() - 1)));
        int from = container.json().isArray() ? member.start : member.head;
        String text = new String(earlier.bytes, from, member.end - from, UTF_8);
        List<JsoncNode> followers = new ArrayList<>();
        if (container.json().isObject()) {
            old.fields().forEach((key, field) -> {
                if (field.start > member.start && container.fields().containsKey(key)) {
                    followers.add(container.fields().get(key));
                }
            });
        } else if (old.json().isArray()) {
            Stream<JsoncNode> after = old.items().stream().filter(item -> item.start > member.start);
            List<Json> later = after.map(JsoncNode::json).toList();
            followers.addAll(container.items());
            followers.removeIf(item -> !later.contains(item.json()));
        }
        return followers.isEmpty()
                ? append(container, text, new MemberPunctuation(bytes, container).areOnOneLine(), keys.size() + 1)
                : insertBefore(container, followers.getFirst(), text, keys.size() + 1);
    }

    /** This document with brackets around a value, which makes it the one item of an array. */
    public JsoncDocument wrapInArray(List<?> keys) {
        JsoncNode value = requireNonNull(at(keys));
        return new JsoncDocument(file, splice(splice(bytes, value.end, value.end, "]"), value.start, value.start, "["));
    }

    /** This document without a member. The comments around it stay. */
    public JsoncDocument remove(List<?> keys) {
        MemberPunctuation members = new MemberPunctuation(bytes, requireNonNull(at(keys.subList(0, keys.size() - 1))));
        byte[] edited = bytes;
        for (MemberPunctuation.ByteRange cut : members.rangesToRemove(requireNonNull(at(keys)))) {
            edited = splice(edited, cut.from(), cut.to(), "");
        }
        return new JsoncDocument(file, edited);
    }

    /** This document with another key for a field. */
    public JsoncDocument rename(List<?> keys, String name) {
        int start = requireNonNull(at(keys)).head;
        int end = start + 1;
        while (start >= 0 && bytes[end] != '"') {
            end += bytes[end] == '\\' ? 2 : 1;
        }
        return spliced(start, end + 1, Json.of(name).toString());
    }

    /** On a line of its own, the member goes after any comment that follows the last one, and the comma before that comment. */
    private JsoncDocument append(JsoncNode container, String member, boolean inline, int depth) {
        MemberPunctuation members = new MemberPunctuation(bytes, container);
        int lastEnd = members.endOfLast();
        if (inline) {
            return spliced(lastEnd, lastEnd, ", " + member);
        }
        int brace = container.end - 1;
        int at = brace;
        while (at > 0 && Character.isWhitespace(bytes[at - 1])) {
            at--;
        }
        JsoncFormatter layout = new JsoncFormatter(bytes, top);
        byte[] edited = splice(bytes, at, brace, layout.line(depth) + member + layout.line(depth - 1));
        boolean needsComma = lastEnd >= 0 && members.commaAfter(lastEnd) < 0;
        return new JsoncDocument(file, needsComma ? splice(edited, lastEnd, lastEnd, ",") : edited);
    }

    private JsoncDocument spliced(int from, int to, String text) {
        return new JsoncDocument(file, splice(bytes, from, to, text));
    }

    private byte[] splice(byte[] old, int from, int to, String text) {
        if (from < 0) {
            throw new UsageException("Reins edits only files in UTF-8. Save " + file + " as UTF-8, and try again.");
        }
        ByteArrayOutputStream edited = new ByteArrayOutputStream();
        edited.write(old, 0, from);
        edited.writeBytes(text.getBytes(UTF_8));
        edited.write(old, to, old.length - to);
        return edited.toByteArray();
    }
}
