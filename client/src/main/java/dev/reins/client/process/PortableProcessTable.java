package dev.reins.client.process;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The process table where there is no {@code /proc}. The JDK does not know groups, so macOS's come from {@code ps}. */
final class PortableProcessTable implements ProcessTable {
    @Override
    public @Nullable ProcessRow row(long pid) {
        return ProcessHandle.of(pid).map(PortableProcessTable::describe).orElse(null);
    }

    @Override
    public List<ProcessRow> since(long leader) {
        List<ProcessRow> grouped = fromPs();
        if (!grouped.isEmpty()) {
            return grouped;
        }
        return ProcessHandle.allProcesses().map(PortableProcessTable::describe).toList();
    }

    @Override
    public boolean hasVariable(ProcessRow row, String variable) {
        return false;
    }

    private static ProcessRow describe(ProcessHandle process) {
        long parent = process.parent().map(ProcessHandle::pid).orElse(0L);
        long start = process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
        return new ProcessRow(process.pid(), parent, 0, start);
    }

    /** Empty if no process can be started, when descendants are still worth stopping. */
    private List<ProcessRow> fromPs() {
        ProcessBuilder ps =
                Subprocess.builder(List.of("/bin/ps", "-A", "-o", "pid=", "-o", "pgid=", "-o", "stat="), Map.of());
        List<ProcessRow> rows = new ArrayList<>();
        // An interrupt must not cut a shutdown short.
        boolean interrupted = Thread.interrupted();
        try {
            String output = Subprocess.run(ps, "", Duration.ofSeconds(10)).text();
            for (String line : output.lines().toList()) {
                String[] columns = line.strip().split(" +", 3);
                ProcessRow row =
                        columns.length < 3 || columns[2].startsWith("Z") ? null : row(Long.parseLong(columns[0]));
                if (row != null) {
                    rows.add(new ProcessRow(row.pid(), row.parent(), Long.parseLong(columns[1]), row.start()));
                }
            }
            return rows;
        } catch (IOException e) {
            return List.of();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
