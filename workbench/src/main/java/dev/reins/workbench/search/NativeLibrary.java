package dev.reins.workbench.search;

import dev.reins.workbench.home.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/** Keeps SQLite's native library in the cache. Left alone, the driver finds and unpacks it anew in every process. */
final class NativeLibrary {
    private NativeLibrary() {}

    static void prepare(Path cache) throws IOException {
        String name = "sqlite-" + SQLiteJDBCLoader.getVersion() + "-" + System.getProperty("os.arch") + "-"
                + LibraryLoaderUtil.getNativeLibName();
        Path kept = cache.resolve(name);
        // A second file has the right size in its name, because loading a library that has been cut short crashes the
        // JVM.
        Path sized = cache.resolve(name + "." + kept.toFile().length());
        if (!Files.exists(sized)) {
            try (InputStream packed = SQLiteJDBCLoader.class.getResourceAsStream(
                    LibraryLoaderUtil.getNativeLibResourcePath() + "/" + LibraryLoaderUtil.getNativeLibName())) {
                if (packed == null) {
                    throw new IOException("SQLite has no build for this system");
                }
                byte[] library = packed.readAllBytes();
                PrivateFiles.replace(kept, library);
                PrivateFiles.replace(cache.resolve(name + "." + library.length), new byte[0]);
            }
        }
        System.setProperty("org.sqlite.lib.path", cache.toString());
        System.setProperty("org.sqlite.lib.name", name);
    }
}
