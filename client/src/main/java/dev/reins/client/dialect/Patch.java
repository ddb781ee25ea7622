package dev.reins.client.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An update to an entry, in which a field is absent (keep), null (clear) or a value (replace).
 *
 * @param nullClears if false, null keeps the old value, as in a v1 tool update
 */
public record Patch(FieldReader reader, Json json, boolean nullClears) {

    public boolean clears(String key) {
        return nullClears && json.get(key).isNull();
    }

    public @Nullable String text(String key, @Nullable String old) {
        String value = reader.text(json, key);
        return value != null || clears(key) ? value : old;
    }

    /** A field that falls back to a default when it is cleared. */
    public String text(String key, String old, String cleared) {
        return requireNonNullElse(text(key, old), cleared);
    }

    /** The replacement for a list, or null to keep the old one. */
    public <T> @Nullable List<T> list(String key, FieldReader.ItemReader<T> item) {
        return clears(key) ? List.of() : reader.listOrNull(json, key, item);
    }

    public Json any(String key, Json old) {
        return json.get(key).hasValue() ? json.get(key) : clears(key) ? Json.ABSENT : old;
    }

    /** Whether the entry offers to be cancelled, after this update. */
    public boolean cancellable(boolean old) {
        Json capabilities = json.get("capabilities");
        return capabilities.isObject()
                ? AcpHandshake.offered(capabilities.get("cancel"))
                : old && !clears("capabilities");
    }
}
