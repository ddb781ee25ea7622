package dev.reins.agents.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.agents.machine.CacheFiles;
import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32;

/**
 * A folder of small JSON objects that any number of processes share. A file that cannot be read counts as missing. Its first
 * field is a checksum of the rest: damage that leaves it JSON would otherwise last as long as the server's ETag does.
 */
public record JsonCache(Path folder) {
    private static final String CHECKSUM = "{\"checksum\":\"";
    private static final int REST = CHECKSUM.length() + "00000000\",".length();

    /** A short name that differs with the text. It is no defence against a forger, and costs no start-up time. */
    public static String shortHash(String text) {
        CRC32 sum = new CRC32();
        sum.update(text.getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }

    Json read(String name) {
        try {
            String text = Files.readString(folder.resolve(name + ".json"));
            if (!text.startsWith(CHECKSUM)) {
                // Such a copy can serve until the next answer, but cannot vouch for its ETag.
                Json unchecked = Json.parse(text);
                return unchecked.isObject() ? unchecked.with("etag", Json.NULL) : Json.ABSENT;
            }
            String rest = text.substring(Math.min(REST, text.length()));
            return text.startsWith(shortHash(rest), CHECKSUM.length()) ? Json.parse("{" + rest) : Json.ABSENT;
        } catch (IOException | IllegalArgumentException missingOrDamaged) {
            return Json.ABSENT;
        }
    }

    /** {@code content} is an object with at least one field. */
    void write(String name, Json content) throws IOException {
        String rest = content.toString().substring(1);
        Path file = CacheFiles.createFolder(folder).resolve(name + ".json");
        CacheFiles.replace(file, (CHECKSUM + shortHash(rest) + "\"," + rest).getBytes(UTF_8));
    }
}
