package dev.reins.store.search;

import dev.reins.agents.machine.CacheFiles;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Threads;
import dev.reins.store.history.History;
import dev.reins.store.history.RestoredSession;
import dev.reins.store.history.SavedSession;
import dev.reins.store.home.Folders;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Finds sessions by what was said in them. The index is brought up to date on each use, and made again if it is damaged. */
public record Search(History history, Path folder) {
    public Search(History history, Folders folders) {
        this(history, folders.cache().resolve("search"));
    }

    /**
     * The best matches, at most one for each session.
     *
     * @throws UsageException if the text has no word
     */
    public List<SearchHit> find(String text, int limit) {
        return find(text, limit, null);
    }

    /** As {@link #find(String, int)}, among the sessions with these ids, or with null among all. */
    public List<SearchHit> find(String text, int limit, @Nullable Set<String> among) {
        String query = IndexedText.query(text);
        if (query.isEmpty()) {
            throw new UsageException("Give a word to search for, with at least one letter or digit.");
        }
        List<SearchHit> hits = new ArrayList<>();
        refreshAndMatch(index -> index.match(query, limit, among)).forEach((id, snippet) -> {
            SavedSession session = history.describe(id);
            if (session != null) {
                hits.add(new SearchHit(session, IndexedText.snippet(snippet)));
            }
        });
        return hits;
    }

    /** Takes the words of deleted sessions out of the index, if there is one. */
    public void dropDeleted() {
        if (SearchIndex.existsIn(folder)) {
            refreshAndMatch(_ -> Map.of());
        }
    }

    private interface IndexQuery {
        Map<String, String> on(SearchIndex index) throws SQLException;
    }

    /** Brings the index up to date, and gives the snippet of each matching session by its id. */
    private Map<String, String> refreshAndMatch(IndexQuery query) {
        CompletableFuture<Map<String, String>> stamps =
                CompletableFuture.supplyAsync(history::changeStamps, Threads.named("reins-search"));
        try {
            CacheFiles.createFolder(folder);
            CacheFiles.removeIfFolder(folder.resolve("lock"));
            try (var _ = LockFile.acquire(folder.resolve("lock"))) {
                try {
                    return attempt(query, stamps);
                } catch (SQLException damaged) {
                    SearchIndex.delete(folder);
                    return attempt(query, stamps);
                }
            }
        } catch (IOException | SQLException e) {
            String cause = PrivateFiles.cause(e instanceof IOException io ? io : new IOException(e.getMessage()));
            String remedy = "Make room there, or check its permissions.";
            throw new AcpException("The search index in " + folder + " cannot be used: " + cause + ". " + remedy, e);
        } catch (CompletionException e) {
            throw e.getCause() instanceof AcpException known ? known : e;
        }
    }

    private Map<String, String> attempt(IndexQuery query, CompletableFuture<Map<String, String>> stamps)
            throws IOException, SQLException {
        try (SearchIndex index = SearchIndex.open(folder)) {
            Map<String, String> indexed = index.stamps();
            for (Map.Entry<String, String> session : stamps.join().entrySet()) {
                if (!session.getValue().equals(indexed.remove(session.getKey()))) {
                    update(index, session.getKey(), session.getValue());
                }
            }
            for (String gone : indexed.keySet()) {
                index.remove(gone);
            }
            index.commit();
            return query.on(index);
        }
    }

    private void update(SearchIndex index, String id, String stamp) throws SQLException {
        index.remove(id);
        RestoredSession past = history.readQuietly(id);
        if (past != null) {
            String title = IndexedText.indexed(past.session().title());
            String body = IndexedText.indexed(IndexedText.of(past.playback().state()));
            index.add(id, stamp, title, body);
        }
    }
}
