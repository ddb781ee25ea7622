package dev.reins.workbench.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.workbench.home.PrivateFiles;
import dev.reins.workbench.usage.UsageException;
import io.github.cdimascio.dotenv.DotenvEntry;
import io.github.cdimascio.dotenv.DotenvException;
import io.github.cdimascio.dotenv.internal.DotenvParser;
import io.github.cdimascio.dotenv.internal.DotenvReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A .env file. The library's parser is given one entry at a time: given the whole file it names no line, quotes the
 * value in its message, and drops everything after a quote that is not closed.
 */
public final class EnvFile {
    private static final int LIMIT_MIB = 4;
    private static final Pattern EXPORT = Pattern.compile("^export\\s+(?=[^=\\s])");
    private static final Pattern HASH_IN_BARE_VALUE = Pattern.compile("[^=]*=(?!\\s*[\"'])[^#]*(?<!\\s)#.*");

    private EnvFile() {}

    /** The file's variables; of two with one name, the later. A mistake is a {@link UsageException}. */
    public static Map<String, String> read(Path file) {
        List<String> lines = lines(file);
        Map<String, String> variables = new LinkedHashMap<>();
        int next = 0;
        while (next < lines.size()) {
            String where = file + ":" + (next + 1) + ": ";
            String first = EXPORT.matcher(lines.get(next++).stripLeading()).replaceFirst("");
            if (first.isBlank() || first.startsWith("#")) {
                continue;
            }
            String start = first.substring(first.indexOf('=') + 1).stripLeading();
            char quote = start.isEmpty() ? ' ' : start.charAt(0);
            StringBuilder text = new StringBuilder(first);
            boolean open = (quote == '"' || quote == '\'') && !closes(start.substring(1), quote);
            while (open && next < lines.size()) {
                text.append('\n').append(lines.get(next));
                open = !closes(lines.get(next++), quote);
            }
            DotenvEntry entry = open ? null : entry(text.toString());
            if (entry == null || (quote == '\'' && !entry.getValue().endsWith("'"))) {
                throw new UsageException(where + "This is not NAME=value, or its quotes do not match. Put the whole"
                        + " value in one pair of quotes, and start a comment with #.");
            }
            if (HASH_IN_BARE_VALUE.matcher(first).matches()) {
                throw new UsageException(where + "The # in " + entry.getKey() + " may be part of the value or start a"
                        + " comment. Put the value in quotes, or a space before the comment.");
            }
            variables.put(entry.getKey(), unquoted(entry.getValue(), quote));
        }
        return variables;
    }

    private static boolean closes(String line, char quote) {
        return (quote == '"' ? line.replace("\\\\", "").replace("\\\"", "") : line).indexOf(quote) >= 0;
    }

    /** The library takes off double quotes only, and leaves their escapes. */
    private static String unquoted(String value, char quote) {
        if (quote == '\'') {
            return value.substring(1, value.length() - 1);
        }
        return quote != '"'
                ? value
                : Pattern.compile("\\\\([n\"\\\\])")
                        .matcher(value)
                        .replaceAll(escape -> escape.group(1).equals("n") ? "\n" : "$1");
    }

    private static @Nullable DotenvEntry entry(String text) {
        DotenvReader reader = new DotenvReader("", "") {
            @Override
            public List<String> read() {
                return List.of(text.strip());
            }
        };
        try {
            List<DotenvEntry> entries = new DotenvParser(reader, true, true).parse();
            return entries.isEmpty() ? null : entries.getFirst();
        } catch (DotenvException | IndexOutOfBoundsException malformed) {
            return null;
        }
    }

    private static List<String> lines(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes((LIMIT_MIB << 20) + 1);
            if (bytes.length > LIMIT_MIB << 20) {
                throw new UsageException(file + " is over the limit of " + LIMIT_MIB + " MiB. Make it smaller.");
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            if (text.indexOf('\0') >= 0) {
                throw new CharacterCodingException();
            }
            return text.replace("\uFEFF", "").lines().toList();
        } catch (CharacterCodingException e) {
            throw new UsageException(file + " is not text in UTF-8. Save it as UTF-8.");
        } catch (IOException e) {
            throw new UsageException(
                    "Cannot read " + file + ": " + PrivateFiles.cause(e) + ". Give --env-file a readable file.");
        }
    }
}
