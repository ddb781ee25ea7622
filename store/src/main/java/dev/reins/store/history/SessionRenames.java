package dev.reins.store.history;

import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.settings.Renaming;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps saved sessions with an agent or a template that is renamed. A journal is never rewritten, so each session that is
 * concerned gets the new name in its metadata, and the old name is free for something else.
 */
public final class SessionRenames {
    static final String KEY = "renamed";

    private SessionRenames() {}

    /** Marks the sessions, and says why for each that could not be. */
    public static List<String> apply(History history, Renaming renaming) {
        List<String> failures = new ArrayList<>();
        for (SavedSession session : history.list()) {
            JournalHeader.TemplateUsed template = session.header().template();
            Renaming own = new Renaming(
                    only(renaming.agents(), session.header().agent().id()),
                    only(renaming.templates(), template == null ? null : template.id()),
                    only(renaming.fingerprints(), template == null ? null : template.fingerprint()));
            try {
                if (!own.equals(Renaming.NONE)) {
                    SessionFolder folder = history.folder(session.id());
                    Json metadata = SessionMetadata.read(folder.metadata()).json();
                    Renaming earlier = Renaming.read(metadata.get(KEY));
                    folder.setMetadata(KEY, earlier.then(own).toJson());
                }
            } catch (IOException e) {
                failures.add(
                        "The session " + session.shortId() + " keeps the old name: " + PrivateFiles.cause(e) + ".");
            }
        }
        return failures;
    }

    private static Map<String, String> only(Map<String, String> names, @Nullable String old) {
        String name = old == null ? null : names.get(old);
        return name == null ? Map.of() : Map.of(old, name);
    }
}
