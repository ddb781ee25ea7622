package dev.reins.client.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttachmentsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "shot.jpg, 89504e470d0a1a0a0000, image/png",
        "photo.png, ffd8ffdb0043, image/jpeg",
        "download, 474946383961010001, image/gif",
        "saved.PNG, 524946460a00000057454250565038, image/webp"
    })
    void aPicturesTypeComesFromItsBytes(String name, String hex, String type) throws IOException {
        Content read = Attachments.read(
                Files.write(folder.resolve(name), HexFormat.of().parseHex(hex)));

        assertThat(((Content.Image) read).mimeType()).isEqualTo(type);
    }

    @Test
    void aFileThatIsOnlyNamedAsAPictureIsNotSentAsOne() throws IOException {
        Path pointer = Files.writeString(folder.resolve("logo.png"), "oid sha256:00\nsize 12\n");
        Path heic = Files.write(folder.resolve("photo.jpg"), HexFormat.of().parseHex("000000186674797068656963"));

        assertThat(((Content.TextResource) Attachments.read(pointer)).mimeType())
                .isNull();
        assertThat(((Content.BinaryResource) Attachments.read(heic)).mimeType()).isNull();
    }
}
