package dev.reins.client.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Linux's process table, read from {@code /proc}. Each tree has its own, {@code created} on {@link System#nanoTime} just before
 * its leader starts.
 */
record LinuxProcessTable(long created) implements ProcessTable {
    /** Too short for the kernel's pid counter to go all the way round. */
    private static final long YOUNG_NANOS = 2_000_000_000L;

    private static final int LISTINGS = 4;
    private static final int EXEC_RETRIES = 10;

    // Positions in /proc/PID/stat, counted from the field after the program's name.
    private static final int STATE = 0;
    private static final int PARENT = 1;
    private static final int SESSION = 3;
    private static final int THREADS = 17;
    private static final int START = 19;

    /** For a leader that another process started, at any time. */
    static LinuxProcessTable ofAnyAge() {
        return new LinuxProcessTable(System.nanoTime() - YOUNG_NANOS);
    }

    @Override
    public @Nullable ProcessRow row(long pid) {
        String[] stat = stat(pid);
        if (stat.length <= START) {
            return null;
        }
        // A process whose main thread has ended shows as a zombie while its other threads run on.
        boolean dead = stat[STATE].equals("X") || (stat[STATE].equals("Z") && Long.parseLong(stat[THREADS]) <= 1);
        long parent = Long.parseLong(stat[PARENT]);
        return dead ? null : new ProcessRow(pid, parent, Long.parseLong(stat[SESSION]), Long.parseLong(stat[START]));
    }

    @Override
    public List<ProcessRow> since(long leader) {
        long lowest = System.nanoTime() - created < YOUNG_NANOS && lastPid() >= leader ? leader : 0;
        List<ProcessRow> rows = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        // A daemon's parent may fork and exit between the listing and the reading, so list until nothing is new.
        boolean news = true;
        for (int listing = 0; news && listing < LISTINGS; listing++) {
            news = false;
            String[] names = new File("/proc").list();
            for (String name : names == null ? new String[0] : names) {
                if (Character.isDigit(name.charAt(0)) && Long.parseLong(name) >= lowest && seen.add(name)) {
                    news = true;
                    ProcessRow row = row(Long.parseLong(name));
                    if (row != null) {
                        rows.add(row);
                    }
                }
            }
        }
        return rows;
    }

    @Override
    public boolean hasVariable(ProcessRow row, String variable) {
        String file = "/proc/" + row.pid() + "/environ";
        String environment = read(file);
        // It reads as empty in the middle of an exec, which is just where a daemon that has left its session is.
        boolean running = row.group() != 0;
        for (int retry = 0; running && "".equals(environment) && retry < EXEC_RETRIES; retry++) {
            String[] stat = stat(row.pid());
            running = stat.length > START && (stat[STATE].equals("R") || stat[STATE].equals("D"));
            Waits.pause(running ? retry : 0);
            environment = read(file);
        }
        return environment != null
                && (environment.startsWith(variable + "=") || environment.contains("\0" + variable + "="));
    }

    private static String[] stat(long pid) {
        String stat = read("/proc/" + pid + "/stat");
        // The name is in parentheses, and may itself hold any character.
        int name = stat == null ? -1 : stat.lastIndexOf(") ");
        return stat == null || name < 0
                ? new String[0]
                : stat.substring(name + 2).split(" ", START + 2);
    }

    /** The pid that was given out last, or 0. */
    private static long lastPid() {
        String load = read("/proc/loadavg");
        String last =
                load == null ? "" : load.substring(load.lastIndexOf(' ') + 1).trim();
        return last.isEmpty() ? 0 : Long.parseLong(last);
    }

    /** Null if the process has gone or is another user's. */
    private static @Nullable String read(String file) {
        try (InputStream in = new FileInputStream(file)) {
            return new String(in.readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            return null;
        }
    }
}
