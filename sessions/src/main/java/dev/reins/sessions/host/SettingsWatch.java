package dev.reins.sessions.host;

import dev.reins.sessions.Workbench;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a process that runs for long in step with the settings file: new sessions get all of it, and live ones its rules. While
 * the file has a mistake, the last settings that loaded hold, if any did. Any thread may use it.
 */
public final class SettingsWatch {
    /**
     * Why the file cannot be read. The text may hold secrets.
     *
     * @param blocking whether it never could be, so that there are no earlier settings to go on with
     */
    public record SettingsMistake(String text, boolean blocking) {}

    private static final Duration SETTLING = Duration.ofMillis(100);

    private final Workbench workbench;
    private final List<LocalSession> live;
    private String loaded;
    private String lastSeen = "";
    private volatile @Nullable SettingsMistake mistake;

    SettingsWatch(Workbench workbench, List<LocalSession> live) {
        this.workbench = workbench;
        this.live = live;
        this.loaded = stamp();
        try {
            var _ = workbench.settings();
        } catch (UsageException e) {
            mistake = new SettingsMistake(e.getMessage(), true);
        }
    }

    /** Null while the file can be read. */
    public @Nullable SettingsMistake mistake() {
        return mistake;
    }

    /** Takes up a file that is the same at two looks in a row, since an editor may empty it before writing it. */
    public synchronized void poll() {
        String now = stamp();
        if (now.equals(lastSeen) && !now.equals(loaded)) {
            reload();
        }
        lastSeen = now;
    }

    /** As {@link #poll}, but it waits for the second look if the file has changed. */
    public synchronized void catchUp() {
        poll();
        if (!lastSeen.equals(loaded)) {
            LockSupport.parkNanos(SETTLING.toNanos());
            poll();
        }
    }

    /** Takes up the file now. */
    public synchronized void reload() {
        ProcessEnvironment environment = workbench.environment();
        Path file = environment.settingsFile();
        loaded = stamp();
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            return;
        }
        try {
            workbench.reload();
            mistake = null;
        } catch (UsageException e) {
            SettingsMistake before = mistake;
            boolean blocking = before != null && before.blocking();
            mistake = new SettingsMistake(e.getMessage(), blocking);
            environment.warn(e.getMessage() + (blocking ? "" : " The earlier settings hold until then."));
            return;
        }
        for (LocalSession session : live) {
            OpenSession open = session.opened();
            if (open != null) {
                Path cwd = session.plan().cwd();
                session.process().renewRules(open.session(), cwd);
            }
        }
    }

    private String stamp() {
        try {
            BasicFileAttributes file =
                    Files.readAttributes(workbench.environment().settingsFile(), BasicFileAttributes.class);
            return file.fileKey() + " " + file.size() + " " + file.lastModifiedTime();
        } catch (IOException absent) {
            return "none";
        }
    }
}
