package dev.reins.client.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.reins.client.system.SessionWrapper;
import dev.reins.client.system.Subprocess;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URISyntaxException;
import java.security.CodeSource;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * A shell that outlives this JVM, to stop its process trees if it dies with no chance to do so, as under SIGKILL. Its owner's
 * lock guards it.
 *
 * <p>The shell keeps the last whole line that it was sent, and learns of the death by the end of its stdin. It freezes the
 * leaders at once, since an agent that exits at the end of its own stdin would leave its commands with no parent to be found by.
 * Then it runs {@link OrphanReaper}. If no JVM starts, as from inside another program's jar, it kills the leaders' groups.
 */
record Watchdog(Process shell) {
    /** The paths are in the environment, so that {@code pkill -f} with the name of the program spares the shell. */
    private static final String SCRIPT = """
            while read -r line; do last=$line; done
            groups=${last%%;*}
            signal() { for group in $groups; do kill -s "$1" -- "-$group"; done; }
            signal STOP
            "$JVM" -Xlog:disable -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xmx64m "$MAIN" ${last#*;} |
              { read -r line; [ "$line" = signalled ] || signal KILL; signal CONT; }""";

    static Watchdog start() throws IOException {
        ProcessBuilder builder = Subprocess.builder(List.of("/bin/sh", "-c", SCRIPT, "agent-watchdog"), Map.of());
        builder.environment().put("JVM", System.getProperty("java.home") + "/bin/java");
        builder.environment().put("MAIN", OrphanReaper.class.getName());
        builder.environment().put("CLASSPATH", ownJar());
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.directory(new File("/")).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
        return new Watchdog(SessionWrapper.wrap(builder).start());
    }

    /** Empty if these classes come from no file of their own. */
    private static String ownJar() {
        CodeSource source = Watchdog.class.getProtectionDomain().getCodeSource();
        try {
            return source == null || source.getLocation() == null
                    ? ""
                    : new File(source.getLocation().toURI()).getAbsolutePath();
        } catch (URISyntaxException | IllegalArgumentException noFile) {
            return "";
        }
    }

    /** Replaces all that the shell was told before. It fails if the shell is gone. */
    void watch(Collection<TreeMembers.MemberSnapshot> trees) throws IOException {
        StringJoiner groups = new StringJoiner(" ");
        StringJoiner arguments = new StringJoiner(" ");
        for (TreeMembers.MemberSnapshot tree : trees) {
            if (tree.leaderAlive()) {
                groups.add(Long.toString(tree.leader()));
            }
            arguments.add(tree.encode());
        }
        shell.getOutputStream().write((groups + ";" + arguments + "\n").getBytes(US_ASCII));
        shell.getOutputStream().flush();
    }

    /** Ends the shell, which then stops nothing. */
    void stop() {
        shell.destroyForcibly();
        Waits.upTo(Duration.ofSeconds(1), shell::waitFor);
    }
}
