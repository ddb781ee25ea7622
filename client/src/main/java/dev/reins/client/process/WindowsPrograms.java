package dev.reins.client.process;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds and calls a program on Windows, where npm installs {@code .cmd} shims that only cmd.exe runs. All pure. */
final class WindowsPrograms {
    private static final List<String> RUNNABLE = List.of(".com", ".exe", ".bat", ".cmd");
    private static final String SPECIAL = "()[]%!^\"`<>&|;, *?";

    private WindowsPrograms() {}

    /**
     * The file that the name stands for, or null. A file without an extension never counts: npm puts a Unix script of
     * that name beside each shim. Nor is a bare name looked for in {@code base}, which may be a stranger's repository.
     */
    static @Nullable String find(String name, String base, String searchPath, Predicate<String> isFile) {
        List<String> stems = new ArrayList<>();
        if (name.startsWith("\\") || name.startsWith("/") || name.indexOf(':') == 1) {
            stems.add(name);
        } else if (name.contains("\\") || name.contains("/")) {
            stems.add(base + "\\" + name);
        } else {
            for (String entry : searchPath.replace("\"", "").split(";", -1)) {
                if (!entry.isEmpty()) {
                    stems.add(entry.endsWith("\\") ? entry + name : entry + "\\" + name);
                }
            }
        }
        List<String> extensions = RUNNABLE.contains(extension(name)) ? List.of("") : RUNNABLE;
        for (String stem : stems) {
            for (String extension : extensions) {
                String file = stem.replace('/', '\\') + extension;
                if (isFile.test(file)) {
                    return file;
                }
            }
        }
        return null;
    }

    /**
     * The argv that runs the file with exactly these arguments.
     *
     * @throws IllegalArgumentException if cmd.exe cannot pass one of them on
     */
    static List<String> argv(String file, List<String> args, String shell) {
        if (!extension(file).equals(".cmd") && !extension(file).equals(".bat")) {
            List<String> argv = new ArrayList<>(args);
            argv.addFirst(file);
            return argv;
        }
        StringBuilder line = new StringBuilder(escape(file));
        for (String arg : args) {
            if (arg.contains("\n") || arg.contains("\r")) {
                throw new IllegalArgumentException("a batch file cannot take an argument with a line break");
            }
            // cmd.exe reads an argument twice: on this line, and where the shim expands %*.
            line.append(' ').append(escape(escape(quote(arg))));
        }
        return shellLine(line.toString(), shell);
    }

    static List<String> shellLine(String line, String shell) {
        return List.of(shell, "/d", "/s", "/c", "\"" + line + "\"");
    }

    private static String extension(String name) {
        return name.substring(Math.max(0, name.length() - 4)).toLowerCase(Locale.ROOT);
    }

    /** Quotes for the C runtime, where backslashes are special only before a quote. */
    private static String quote(String arg) {
        StringBuilder quoted = new StringBuilder("\"");
        int backslashes = 0;
        for (int i = 0; i < arg.length(); i++) {
            char next = arg.charAt(i);
            quoted.repeat('\\', next == '"' ? backslashes + 1 : 0).append(next);
            backslashes = next == '\\' ? backslashes + 1 : 0;
        }
        return quoted.repeat('\\', backslashes).append('"').toString();
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            escaped.append(SPECIAL.indexOf(text.charAt(i)) >= 0 ? "^" : "").append(text.charAt(i));
        }
        return escaped.toString();
    }
}
