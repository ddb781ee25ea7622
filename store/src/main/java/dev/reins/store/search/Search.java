package dev.reins.store.search;

import dev.reins.agents.machine.CacheFiles;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Finds sessions by what was said in them. The index is brought up to date on each use, and made again if it is damaged. */
public final class Search {
    private final History history;
    private final Path folder;

    public Search(History history, Folders folders) {
        this.history = history;
        this.folder = folders.cache().resolve("search");
    }

    /**
     * The best matches, at most one for each session.
     *
     * @throws UsageException if the text has no word
     */
    public List<SearchHit> find(String text, int limit) {
        String query = IndexedText.query(text);
        if (query.isEmpty()) {
            throw new UsageException("Give a word to search for, with at least one letter or digit.");
        }
        Map<String, String> snippets = using(index -> index.match(query, limit));
        List<SearchHit> hits = new ArrayList<>();
        snippets.forEach((id, snippet) -> {
            SavedSession session = history.describe(id);
            if (session != null) {
                hits.add(new SearchHit(session, IndexedText.snippet(snippet)));
            }
        });
        return hits;
    }

    /** Takes the words of deleted sessions out of the index, if there is one. */
    public void dropDeleted() {
        if (SearchIndex.isIn(folder)) {
            using(_ -> Map.of());
        }
    }

    @FunctionalInterface
    private interface Use {
        Map<String, String> apply(SearchIndex index) throws SQLException;
    }

    private Map<String, String> using(Use use) {
        CompletableFuture<Map<String, String>> stamps = CompletableFuture.supplyAsync(
                history::stamps, task -> Thread.ofPlatform().daemon().start(task));
        try {
            CacheFiles.createFolder(folder);
            CacheFiles.removeIfFolder(folder.resolve("lock"));
            return LockFile.locked(folder.resolve("lock"), () -> {
                try {
                    return attempt(use, stamps);
                } catch (SQLException damaged) {
                    SearchIndex.delete(folder);
                }
                try {
                    return attempt(use, stamps);
                } catch (SQLException e) {
                    throw new IOException(e.getMessage(), e);
                }
            });
        } catch (IOException e) {
            throw new AcpException(
                    "The search index in " + folder + " cannot be used: " + PrivateFiles.cause(e)
                            + ". Make room there, or check its permissions.",
                    e);
        } catch (CompletionException e) {
            throw e.getCause() instanceof AcpException known ? known : e;
        }
    }

    private Map<String, String> attempt(Use use, CompletableFuture<Map<String, String>> stamps)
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
            return use.apply(index);
        }
    }

    private void update(SearchIndex index, String id, String stamp) throws SQLException {
        index.remove(id);
        RestoredSession past = history.readQuietly(id);
        if (past != null) {
            index.add(
                    id,
                    stamp,
                    IndexedText.indexed(past.session().title()),
                    IndexedText.indexed(IndexedText.of(past.playback().state())));
        }
    }
}
