package dev.reins.client.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * Finds a program as a Unix shell would. The wrapper that makes the process group always starts, so what would make
 * the program itself fail has to be found out beforehand.
 */
final class ProgramFinder {
    private static final int SHEBANG_BYTES = 256;

    private ProgramFinder() {}

    /**
     * The file that the name stands for, or null. One that cannot be run is returned only if there is no better one.
     * Links are not resolved, because programs choose their behaviour by the path that they were called with.
     */
    static @Nullable Path find(String name, Path base, String searchPath) {
        if (name.indexOf('/') >= 0) {
            Path file = base.resolve(name);
            return Files.exists(file) ? file : null;
        }
        Path notExecutable = null;
        for (String folder : searchPath.split(":", -1)) {
            File file = new File(folder.startsWith("/") ? folder : base + "/" + folder, name);
            if (file.isFile()) {
                if (file.canExecute()) {
                    return file.toPath();
                } else if (notExecutable == null) {
                    notExecutable = file.toPath();
                }
            }
        }
        return notExecutable;
    }

    /** Why the file cannot be run in {@code directory}, with the next step; or null if nothing speaks against it. */
    static @Nullable String obstacle(Path file, Path directory, String searchPath) {
        if (Files.isDirectory(file)) {
            return file + " is a directory. Name the program inside it.";
        } else if (!Files.isRegularFile(file) || !Files.isExecutable(file)) {
            return file + " is not executable. Run chmod +x on it, or start it through its interpreter.";
        }
        StringTokenizer words = new StringTokenizer(shebang(file), " \t");
        if (!words.hasMoreTokens()) {
            return null;
        }
        String interpreter = words.nextToken();
        if (!Files.isExecutable(directory.resolve(interpreter))) {
            return missingInterpreter(file, interpreter, "does not exist or is not executable");
        }
        if (interpreter.endsWith("/env") && words.countTokens() == 1) {
            String name = words.nextToken();
            if (!name.startsWith("-") && find(name, directory, searchPath) == null) {
                return missingInterpreter(file, name, "is not on the PATH");
            }
        }
        return null;
    }

    private static String missingInterpreter(Path file, String interpreter, String how) {
        return interpreter.endsWith("\r")
                ? file + " has Windows line endings, which break its #! line. Convert it to LF."
                : file + " needs the interpreter " + interpreter + ", which " + how
                        + ". Install it, or correct the #! line.";
    }

    /** What follows {@code #!} on the first line, or nothing. */
    private static String shebang(Path file) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            byte[] bytes = new byte[SHEBANG_BYTES];
            String head = new String(bytes, 0, in.readNBytes(bytes, 0, bytes.length), UTF_8);
            int end = head.indexOf('\n');
            return head.startsWith("#!") && end > 0 ? head.substring(2, end) : "";
        } catch (IOException unreadable) {
            // A binary may be executable without being readable.
            return "";
        }
    }
}
