package dev.reins.agents.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.zip.CRC32;

/** A folder of small JSON files that any number of processes share. A file that cannot be read counts as missing. */
public record Shelf(Path folder) {
    /** A short name that differs with the text. It is no defence against a forger, and costs no start-up time. */
    public static String tag(String text) {
        CRC32 sum = new CRC32();
        sum.update(text.getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }

    /** Creates a folder and its missing parents, for their owner alone. */
    public static void createPrivate(Path folder) throws IOException {
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    Json read(String name) {
        try {
            return Json.parse(Files.readString(folder.resolve(name + ".json")));
        } catch (IOException | IllegalArgumentException missingOrDamaged) {
            return Json.ABSENT;
        }
    }

    void write(String name, Json content) throws IOException {
        createPrivate(folder);
        Path draft = Files.createTempFile(folder, name, ".part");
        try {
            Files.write(draft, content.toString().getBytes(UTF_8));
            Files.move(draft, folder.resolve(name + ".json"), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
