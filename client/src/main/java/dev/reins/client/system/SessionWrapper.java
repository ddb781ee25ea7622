package dev.reins.client.system;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a command the leader of a session of its own, with no terminal: Ctrl+C does not reach it, and it cannot stop to ask for
 * a password. The wrapper replaces itself with the command, which keeps its pid.
 */
public final class SessionWrapper {
    /** For macOS, which has no {@code setsid} program. */
    public static final List<String> PERL = List.of(
            "/usr/bin/perl",
            "-e",
            "use POSIX (); POSIX::setsid(); exec { $ARGV[0] } @ARGV; warn \"$ARGV[0]: $!\\n\"; exit 127",
            "--");

    private SessionWrapper() {}

    /** Puts the wrapper before the builder's command. */
    public static ProcessBuilder wrap(ProcessBuilder builder) throws IOException {
        builder.command().addAll(0, command());
        return builder;
    }

    /** The words to put before a command that is also to be no child of its starter. They end at once, and it goes on. */
    public static List<String> detaching() throws IOException {
        List<String> wrapper = new ArrayList<>(command());
        if (wrapper.equals(PERL)) {
            wrapper.set(2, "fork and exit; " + wrapper.get(2));
        } else {
            // The first makes the second a leader, which has to fork.
            wrapper.add(wrapper.getFirst());
        }
        return wrapper;
    }

    private static List<String> command() throws IOException {
        if (!System.getProperty("os.name", "").startsWith("Linux")) {
            return PERL;
        }
        Path setsid = Subprocess.findProgram("setsid", "/usr/bin:/bin:" + System.getenv("PATH"));
        if (setsid == null) {
            throw new IOException("Reins needs the program setsid, which comes with util-linux");
        }
        return List.of(setsid.toString());
    }
}
