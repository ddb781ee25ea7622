package dev.reins.client.process;

import java.util.List;
import java.util.StringJoiner;

/** Formats commands and exit statuses as a person would write them. */
public final class CommandText {
    private CommandText() {}

    /** The arguments as a line that a POSIX shell would split back into them. */
    public static String command(List<String> argv) {
        StringJoiner line = new StringJoiner(" ");
        for (String word : argv) {
            line.add(isPlain(word) ? word : "'" + word.replace("'", "'\\''") + "'");
        }
        return line.toString();
    }

    private static boolean isPlain(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (!Character.isLetterOrDigit(word.charAt(i)) && "_-+=@%:,./".indexOf(word.charAt(i)) < 0) {
                return false;
            }
        }
        return !word.isEmpty();
    }

    /**
     * Such as "status 137 (SIGKILL)". Java reports death by a signal as 128 plus its number, which a program may also
     * exit with, so both readings are shown.
     */
    public static String status(int status) {
        String signal = switch (status - 128) {
            case 1 -> " (SIGHUP)";
            case 2 -> " (SIGINT)";
            case 3 -> " (SIGQUIT)";
            case 4 -> " (SIGILL)";
            case 5 -> " (SIGTRAP)";
            case 6 -> " (SIGABRT)";
            case 8 -> " (SIGFPE)";
            case 9 -> " (SIGKILL)";
            case 11 -> " (SIGSEGV)";
            case 13 -> " (SIGPIPE)";
            case 14 -> " (SIGALRM)";
            case 15 -> " (SIGTERM)";
            default -> "";
        };
        return "status " + status + signal;
    }
}
