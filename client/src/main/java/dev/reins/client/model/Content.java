package dev.reins.client.model;

import dev.reins.client.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of a prompt, a message or a tool's result. */
public sealed interface Content {
    /** Text, which is Markdown when an agent wrote it. */
    record Text(String text) implements Content {}

    /** An image in base64. The URI says where it came from. */
    record Image(String data, String mimeType, @Nullable String uri) implements Content {}

    /** Sound in base64. The URI says where it came from. */
    record Audio(String data, String mimeType, @Nullable String uri) implements Content {}

    /** A reference that the receiver may follow by itself. */
    record Link(String uri, String name, @Nullable String mimeType) implements Content {}

    /** A text file, embedded. */
    record TextResource(String uri, String text, @Nullable String mimeType) implements Content {}

    /** A binary file, embedded in base64. */
    record BinaryResource(String uri, String data, @Nullable String mimeType) implements Content {}

    /** A kind of content that this version does not know. */
    record Unknown(Json json) implements Content {}

    /** The {@link Text} pieces, joined with nothing between them. */
    static String textOf(List<Content> content) {
        if (content.size() == 1 && content.getFirst() instanceof Text only) {
            return only.text();
        }
        StringBuilder joined = new StringBuilder();
        for (Content piece : content) {
            if (piece instanceof Text text) {
                joined.append(text.text());
            }
        }
        return joined.toString();
    }
}
