package dev.reins.client;

import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.ValueReaders;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.SessionSummary;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the cursors of the agent's list of sessions. */
final class SessionPages {
    private static final int MAX_PAGES = 10_000;

    private SessionPages() {}

    /** A cursor that comes again ends the list, and a session on two pages counts once. */
    static List<SessionSummary> fetchAll(ClientCore core, @Nullable Path workspace) {
        Path cwd = workspace == null ? null : SessionSetup.in(workspace).cwd();
        Map<String, SessionSummary> sessions = new LinkedHashMap<>();
        Set<String> cursors = new HashSet<>();
        String cursor = null;
        do {
            if (cursors.size() == MAX_PAGES) {
                throw new AcpException("The agent's list of sessions has not ended after " + MAX_PAGES + " pages.");
            }
            String from = cursor;
            Json page = core.await(core.call(() -> core.dialect().list(cwd, from), traffic -> {}, result -> result));
            List<SessionSummary> listed = FieldReader.SILENT.list(page, "sessions", ValueReaders::summary);
            listed.forEach(found -> sessions.putIfAbsent(found.id(), found));
            cursor = page.get("nextCursor").string("");
        } while (!cursor.isEmpty() && cursors.add(cursor));
        return List.copyOf(sessions.values());
    }
}
