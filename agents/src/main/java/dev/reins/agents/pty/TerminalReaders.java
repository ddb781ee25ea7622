package dev.reins.agents.pty;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds a process that is blocked on a terminal's input, by what Linux shows in {@code /proc}. Other systems show none. */
final class TerminalReaders {
    private TerminalReaders() {}

    /** Whether a program or one of its descendants waits for that terminal and for nothing else. */
    static boolean any(long program, String terminal) {
        return ProcessHandle.of(program).stream()
                .flatMap(leader -> Stream.concat(Stream.of(leader), leader.descendants()))
                .anyMatch(process -> reads(Path.of("/proc/" + process.pid()), terminal));
    }

    /** The first argument of a read is its descriptor. That of a select is 1 if it watches stdin alone, as readline does. */
    private static boolean reads(Path process, String terminal) {
        try {
            String function = Files.readString(process.resolve("wchan"));
            List<String> call =
                    List.of(Files.readString(process.resolve("syscall")).split(" "));
            long first = call.size() > 1 ? Long.decode(call.get(1)) : -1;
            boolean selects = first == 1 && function.matches("(do_select|core_sys_select|poll_schedule_timeout).*");
            if (!selects && !function.matches("(wait_woken|n_tty_read).*")) {
                return false;
            }
            Path file = Files.readSymbolicLink(process.resolve("fd/" + (selects ? 0 : first)));
            return List.of(terminal, "/dev/tty").contains(file.toString());
        } catch (IOException | NumberFormatException notTold) {
            return false;
        }
    }
}
