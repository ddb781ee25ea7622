package dev.reins.store.search;

import dev.reins.agents.machine.CacheFiles;
import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/** The SQLite database of the search, with one row of text for each session. Its user holds the folder's lock, so it is never busy. */
record SearchIndex(Connection database) implements AutoCloseable {
    private static final String SCHEMA = """
            create table sessions (row integer primary key, id text not null unique, stamp text not null);
            create virtual table words using fts5(title, body, tokenize = 'unicode61 remove_diacritics 2');
            insert into words (words, rank) values ('secure-delete', 1);
            """;

    /** The name has the version of the schema and of {@link IndexedText#indexed}. */
    static Path fileIn(Path folder) {
        return folder.resolve("index-2.db");
    }

    /** Whether there is an index of any version. */
    static boolean existsIn(Path folder) {
        return !filesIn(folder).isEmpty();
    }

    private static List<Path> filesIn(Path folder) {
        File[] files = folder.toFile().listFiles((_, name) -> name.startsWith("index-"));
        return files == null ? List.of() : Stream.of(files).map(File::toPath).toList();
    }

    /** An index of another version is deleted, since it would keep the words of sessions that are deleted. */
    static SearchIndex open(Path folder) throws IOException, SQLException {
        unpackSqlite(folder);
        Path file = fileIn(folder);
        if (!Files.isRegularFile(file)) {
            delete(folder);
        }
        PrivateFiles.open(file, StandardOpenOption.WRITE).close();
        boolean fresh = Files.size(file) == 0;
        SQLiteConfig config = new SQLiteConfig();
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        Connection database = config.createConnection("jdbc:sqlite:" + file.toUri());
        try (Statement statement = database.createStatement()) {
            database.setAutoCommit(false);
            if (fresh) {
                statement.executeUpdate(SCHEMA);
            }
        } catch (SQLException e) {
            database.close();
            throw e;
        }
        return new SearchIndex(database);
    }

    static void delete(Path folder) throws IOException {
        for (Path file : filesIn(folder)) {
            PrivateFiles.deleteTree(file);
        }
    }

    Map<String, String> stamps() throws SQLException {
        return queryMap("select id, stamp from sessions");
    }

    void add(String id, String stamp, String title, String body) throws SQLException {
        execute("insert into sessions (id, stamp) values (?, ?)", id, stamp);
        execute("insert into words (rowid, title, body) values (last_insert_rowid(), ?, ?)", title, body);
    }

    void remove(String id) throws SQLException {
        execute("delete from words where rowid = (select row from sessions where id = ?)", id);
        execute("delete from sessions where id = ?", id);
    }

    void commit() throws SQLException {
        database.commit();
    }

    /** Each matching session's id with a snippet, the best first. */
    Map<String, String> match(String query, int limit, @Nullable Set<String> among) throws SQLException {
        return queryMap(
                """
                select (select id from sessions where row = words.rowid), snippet(words, 1, ?1, ?1, '…', 24)
                from words where words match ?2
                and (?4 is null or +rowid in (select row from sessions where id in (select value from json_each(?4))))
                order by rank limit ?3
                """,
                String.valueOf(IndexedText.MARK),
                query,
                limit,
                among == null ? null : Json.of(among).toString());
    }

    private Map<String, String> queryMap(String sql, @Nullable Object... values) throws SQLException {
        Map<String, String> pairs = new LinkedHashMap<>();
        try (PreparedStatement statement = prepare(sql, values);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                pairs.put(rows.getString(1), rows.getString(2));
            }
        }
        return pairs;
    }

    private void execute(String sql, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values)) {
            statement.execute();
        }
    }

    private PreparedStatement prepare(String sql, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = database.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    @Override
    public void close() throws SQLException {
        database.close();
    }

    private static void unpackSqlite(Path cache) throws IOException {
        String library = LibraryLoaderUtil.getNativeLibName();
        String name = "sqlite-" + SQLiteJDBCLoader.getVersion() + "-" + System.getProperty("os.arch") + "-" + library;
        String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + library;
        if (!CacheFiles.unpackLibrary(SQLiteJDBCLoader.class, resource, cache.resolve(name))) {
            throw new IOException("SQLite has no build for this system");
        }
        System.setProperty("org.sqlite.lib.path", cache.toString());
        System.setProperty("org.sqlite.lib.name", name);
    }
}
