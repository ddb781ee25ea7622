package dev.reins.store.secrets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnvFileTest {
    @TempDir
    Path folder;

    private Map<String, String> read(String text) throws IOException {
        return EnvFile.read(Files.writeString(folder.resolve("work.env"), text.replace('¶', '\n')));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            K=a b=c | a b=c
            export K = v # why not | v
            `  # note¶¶  K=v  ` | v
            K= | ``
            K= # later | ``
            K="" | ``
            K="a # b" # "c" | a # b
            K=" a " | ` a `
            K='a "b" #\\n' # it's | a "b" #\\n
            K="{\\"a\\": \\"#1\\"}" | {"a": "#1"}
            K="a\\nb\\\\n\\d" | a¶b\\n\\d
            K="C:\\\\" | C:\\
            K="one # 1¶¶# two" | one # 1¶¶# two
            K='one¶two' | one¶two
            K=it's | it's
            K=say "hi" | say "hi"
            K=$HOME/é | $HOME/é
            K=1¶K=2 | 2
            """)
    void aValueIsReadAsItsWriterMeantIt(String text, String value) throws IOException {
        assertThat(read(text + "¶NEXT=1")).isEqualTo(Map.of("K", value.replace('¶', '\n'), "NEXT", "1"));
    }

    @Test
    void aByteOrderMarkAndCrlfChangeNothing() throws IOException {
        assertThat(read("\uFEFFA=1\r\nB=\"2\"\r\n")).isEqualTo(Map.of("A", "1", "B", "2"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hunter2",
                "K: hunter2",
                "=hunter2",
                "K=\"hunter2¶L=1",
                "K='hunter2",
                "K=\"a\"hunter2",
                "K=hunter2#3"
            })
    void aDoubtfulLineIsNamedAndItsValueIsNot(String line) {
        assertThatThrownBy(() -> read("A=1¶" + line))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("work.env:2: ")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aMissingFileOrAnotherEncodingIsNamed() throws IOException {
        Path file = folder.resolve(".env");
        assertThatThrownBy(() -> EnvFile.read(file)).hasMessageStartingWith("Cannot read " + file);

        Files.writeString(file, "A=1", StandardCharsets.UTF_16LE);
        assertThatThrownBy(() -> EnvFile.read(file)).hasMessageContaining("Save it as UTF-8");
    }
}
