package dev.reins.store.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import dev.reins.store.home.FileFormat;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The contents of {@code meta.json}, beside a journal: what the user set, and the journal's summary. Keys that this version does not know are kept.
 *
 * @param damaged the file is there and cannot be read
 */
record SessionMetadata(Json json, boolean damaged) {
    private static final FileFormat FORMAT = new FileFormat("reins-meta", 1);
    private static final Set<String> DERIVED_KEYS = Set.of("format", "version", "summary");

    static SessionMetadata read(File file) throws FileFormat.TooNew {
        Json json;
        try (InputStream in = new FileInputStream(file)) {
            String text = new String(in.readAllBytes(), UTF_8);
            json = text.isEmpty() ? Json.ABSENT : Json.parse(text);
        } catch (IOException | IllegalArgumentException e) {
            return new SessionMetadata(Json.ABSENT, file.exists());
        }
        return new SessionMetadata(FORMAT.checked(json, file.getPath()), false);
    }

    /** What the file holds once a key is set, or with null taken away. */
    Json with(String key, @Nullable Object value) {
        Json kept = json.isObject() ? json : FORMAT.header();
        return (damaged ? kept.with("pinned", true) : kept).with(key, value);
    }

    /** Whether it holds more than can be made again from the journal. */
    boolean hasUserData() {
        return damaged || !DERIVED_KEYS.containsAll(json.fields().keySet());
    }

    /** A damaged file may have held a pin, and losing that could lose the session. */
    boolean pinned() {
        return damaged || json.get("pinned").isTrue();
    }

    JournalSummary summary() {
        return new JournalSummary(json.get("summary"));
    }
}
