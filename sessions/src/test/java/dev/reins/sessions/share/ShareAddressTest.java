package dev.reins.sessions.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.store.input.UsageException;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShareAddressTest {
    @Test
    void flagsStandInAnyOrderAndANameMayBeQuoted() {
        assertThat(ShareAddress.parse(
                        "--port=81  --behind-proxy https://Box.example:8443/ --tls-key 'my key' --tls-cert=\"a b\" --listen ::",
                        Path::of))
                .isEqualTo(new ShareAddress(
                        URI.create("https://box.example:8443"), "::", 81, Path.of("a b"), Path.of("my key"), true));
        assertThat(ShareAddress.parse("", Path::of)).isEqualTo(new ShareAddress(null, null, 0, null, null, false));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--prot 1 | no --prot",
                "--port | needs a value",
                "--port 65536 | from 0 to 65535",
                "--port 1 --port 2 | once",
                "--behind-proxy=no | takes no value",
                "--tls-key k | both",
                "off | `stop`",
                "box.example | such as https://",
                "https://a.example https://b.example | one address",
                "https://a.example/reins | at the root",
                "https://me:secret@a.example | at the root",
                "https://a.example/% | such as https://"
            })
    void aMistakeIsNamed(String typed, String message) {
        assertThatThrownBy(() -> ShareAddress.parse(typed, Path::of))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }
}
