package dev.reins.sandbox.backend;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Passes a command's variables through the programs that put it into a sandbox. Those run outside, so they must not act on one such
 * as {@code LD_PRELOAD}, and their arguments are no place for a secret. So each variable travels under a harmless name until it is inside.
 */
public final class CommandWrapper {
    private static final String WRAPPED = "REINS_VARIABLE_";

    /** The programs outside ignore these signals, so that they last as long as the command and give its true status. */
    private static final List<String> OUTSIDE =
            List.of("/bin/sh", "-c", "trap '' HUP INT QUIT TERM; exec \"$@\"", "sh");

    /** It keeps the marker by which a process tree's members are found. */
    private static final String INSIDE =
            "%ENV = map { /^" + WRAPPED + "/ ? split(/=/, $ENV{$_}, 2) : /^REINS_TREE_/ ? ($_, 1) : () } keys %ENV;"
                    + " $SIG{$_} = 'DEFAULT' for qw(HUP INT QUIT TERM); exec { $ARGV[0] } @ARGV; warn \"$ARGV[0]: $!\\n\"; exit 127";

    private CommandWrapper() {}

    /** Puts a back end's prefix before the builder's command. */
    public static void wrap(ProcessBuilder process, List<String> prefix, Path perl) {
        List<String> command = new ArrayList<>(OUTSIDE);
        command.addAll(prefix);
        command.addAll(List.of(perl.toString(), "-e", INSIDE, "--"));
        command.addAll(process.command());
        process.command(command);

        Map<String, String> env = process.environment();
        Map<String, String> own = new HashMap<>(env);
        env.clear();
        own.forEach((name, value) -> env.put(WRAPPED + env.size(), name + "=" + value));
    }
}
