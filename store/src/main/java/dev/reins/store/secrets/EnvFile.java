package dev.reins.store.secrets;

import dev.reins.client.system.PrivateFiles;
import dev.reins.store.input.UsageException;
import dev.reins.store.input.UserText;
import io.github.cdimascio.dotenv.DotenvEntry;
import io.github.cdimascio.dotenv.DotenvException;
import io.github.cdimascio.dotenv.internal.DotenvParser;
import io.github.cdimascio.dotenv.internal.DotenvReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a .env file. The library's parser gets one entry at a time, because it names no line and quotes the value in its
 * message. It does not get what is between quotes either: it keeps single quotes and escapes, and after a quote that is not
 * closed it drops the rest of the file.
 */
public final class EnvFile {
    private static final int LIMIT_MIB = 4;
    private static final Pattern EXPORT = Pattern.compile("^export\\s+(?=[^=\\s])");
    private static final Pattern QUOTED =
            Pattern.compile("[ \\t]*(?:'([^']*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\")", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\([n\"\\\\])");

    /** Stands for a double quote in a bare value, which the library would refuse. No file that is read can hold it. */
    private static final String QUOTE = "_\0_";

    private EnvFile() {}

    /** The file's variables; of two with one name, the later. A mistake is a {@link UsageException}. */
    public static Map<String, String> read(Path file) {
        String text = text(file);
        Map<String, String> variables = new LinkedHashMap<>();
        Matcher quoted = QUOTED.matcher(text);
        for (int at = 0, number = 1; at < text.length(); number++) {
            int start = at;
            at = text.indexOf('\n', start) + 1;
            String line = text.substring(start, at).strip();
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            String where = file + ":" + number + ": ";
            int value = line.contains("=") ? text.indexOf('=', start) + 1 : at;
            String inside = null;
            if (quoted.region(value, text.length()).lookingAt()) {
                inside = quoted.group(1) != null ? quoted.group(1) : unescaped(quoted.group(2));
                number += (int) quoted.group().lines().count() - 1;
                at = text.indexOf('\n', quoted.end()) + 1;
                line = text.substring(start, value) + "_" + text.substring(quoted.end(), at);
            }
            DotenvEntry entry =
                    entry(EXPORT.matcher(line.strip().replace("\"", QUOTE)).replaceFirst(""));
            String bare = entry == null ? "" : entry.getValue().replace(QUOTE, "\"");
            if (entry == null || (inside != null ? !bare.equals("_") : bare.startsWith("\"") || bare.startsWith("'"))) {
                throw new UsageException(where + "This is not NAME=value, or its quotes do not match. Put the whole"
                        + " value in one pair of quotes, and start a comment with #.");
            }
            int hash = line.indexOf('#');
            if (inside == null && hash > 0 && !Character.isWhitespace(line.charAt(hash - 1))) {
                throw new UsageException(where + "The # in " + entry.getKey() + " may be part of the value or start a"
                        + " comment. Put the value in quotes, or a space before the comment.");
            }
            variables.put(entry.getKey(), inside != null ? inside : bare);
        }
        return variables;
    }

    private static String unescaped(String value) {
        return ESCAPE.matcher(value).replaceAll(escape -> escape.group(1).equals("n") ? "\n" : "$1");
    }

    private static @Nullable DotenvEntry entry(String text) {
        DotenvReader reader = new DotenvReader("", "") {
            @Override
            public List<String> read() {
                return List.of(text);
            }
        };
        try {
            List<DotenvEntry> entries = new DotenvParser(reader, true, true).parse();
            return entries.isEmpty() ? null : entries.getFirst();
        } catch (DotenvException malformed) {
            return null;
        }
    }

    /** Every line ends with a line feed. */
    private static String text(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String text = UserText.read(in, file.toString(), LIMIT_MIB, "Make it smaller.");
            return text.replace("\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n') + "\n";
        } catch (IOException e) {
            throw new UsageException(
                    "Cannot read " + file + ": " + PrivateFiles.cause(e) + ". Give --env-file a readable file.");
        }
    }
}
