package dev.reins.terminal.screen;

import dev.reins.agents.machine.CacheFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.jline.nativ.JLineNativeLoader;
import org.jline.nativ.OSInfo;

/** Keeps JLine's native library in the cache. Left alone, JLine unpacks a copy for each process, which a kill leaves behind. */
public final class NativeLibrary {
    private NativeLibrary() {}

    /** Before the first screen is opened. */
    public static void prepare(Path cache) {
        String system = OSInfo.getNativeLibFolderPathForCurrentOS();
        String name = System.mapLibraryName("jlinenative").replace(".dylib", ".jnilib");
        Path folder = cache.resolve("jline-" + JLineNativeLoader.getVersion());
        try {
            Path file = folder.resolve(system).resolve(name);
            if (CacheFiles.unpackLibrary(JLineNativeLoader.class, system + "/" + name, file)) {
                System.setProperty("library.jline.path", folder.toString());
            }
        } catch (IOException unwritable) {
            // JLine then unpacks its own.
        }
    }
}
