package dev.reins.terminal.composer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExternalEditorTest {
    private static String edit(String draft, String... visualAndEditor) throws IOException {
        return ExternalEditor.edit(
                draft,
                Map.of("VISUAL", visualAndEditor[0], "EDITOR", visualAndEditor[1]),
                editor -> editor.start().onExit().join().exitValue());
    }

    @Test
    void visualComesFirstAndMayHaveArguments() throws IOException {
        assertThat(edit("old", "printf 'né w\\r\\n' >", "false")).isEqualTo("né w");
    }

    @Test
    void anUntouchedDraftComesBackAsItWas() throws IOException {
        assertThat(edit("two lines\n", "", "true")).isEqualTo("two lines\n");
    }

    @Test
    void aMissingEditorIsNamed() {
        assertThatThrownBy(() -> edit("", "", "")).hasMessageContaining("Set VISUAL or EDITOR");
        assertThatThrownBy(() -> edit("", "", "no-such-editor")).hasMessageContaining("(no-such-editor) was not found");
    }

    @Test
    void whatAFailingEditorSavedIsKept() throws IOException {
        String message = catchIOException(() -> edit("old", "sh -c 'echo new > $0; exit 3'", ""))
                .getMessage();
        assertThat(message).contains("status 3");
        Path kept = Path.of(message.substring(message.indexOf("is in ") + 6, message.length() - 1));
        assertThat(kept).hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(kept)))
                .isEqualTo("rw-------");
        Files.delete(kept);
    }
}
