package dev.reins.store.search;

import dev.reins.agents.machine.CacheFiles;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/** Keeps SQLite's native library in the cache. Left alone, the driver finds and unpacks it anew in every process. */
final class NativeLibrary {
    private NativeLibrary() {}

    static void prepare(Path cache) throws IOException {
        String name = "sqlite-" + SQLiteJDBCLoader.getVersion() + "-" + System.getProperty("os.arch") + "-"
                + LibraryLoaderUtil.getNativeLibName();
        try (InputStream packed = SQLiteJDBCLoader.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + LibraryLoaderUtil.getNativeLibName())) {
            if (packed == null) {
                throw new IOException("SQLite has no build for this system");
            }
            CacheFiles.removeIfFolder(cache.resolve(name));
            // Loading a damaged library crashes the JVM.
            PrivateFiles.ensure(cache.resolve(name), packed.readAllBytes());
        }
        System.setProperty("org.sqlite.lib.path", cache.toString());
        System.setProperty("org.sqlite.lib.name", name);
    }
}
