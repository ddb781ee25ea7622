package dev.reins.client.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WindowsProgramsTest {
    private static final Set<String> FILES = Set.of(
            "C:\\npm\\npx", "C:\\npm\\npx.cmd", "C:\\my node\\npx.exe", "C:\\my node\\node.exe", "C:\\repo\\run.bat");

    private static String find(String name) {
        return WindowsPrograms.find(name, "C:\\repo", "C:\\npm\\;;\"C:\\my node\"", FILES::contains);
    }

    @Test
    void theShimWinsOverTheUnixScriptBesideItAndOverLaterFolders() {
        assertThat(find("npx")).isEqualTo("C:\\npm\\npx.cmd");
        assertThat(find("npx.exe")).isEqualTo("C:\\my node\\npx.exe");
        assertThat(find("C:/npm/npx")).isEqualTo("C:\\npm\\npx.cmd");
    }

    @Test
    void aBareNameIsNotTakenFromTheWorkingDirectory() {
        assertThat(find("run")).isNull();
        assertThat(WindowsPrograms.find("repo/run", "C:", "", FILES::contains)).isEqualTo("C:\\repo\\run.bat");
    }

    @Test
    void anExecutableIsCalledDirectly() {
        assertThat(WindowsPrograms.argv("C:\\node.exe", List.of("a&b"), "cmd.exe"))
                .containsExactly("C:\\node.exe", "a&b");
    }

    @Test
    void aShimGetsArgumentsEscapedForBothOfItsReadings() {
        assertThat(WindowsPrograms.argv("C:\\a b\\x.CMD", List.of("a&b", "q\"\\"), "cmd.exe"))
                .containsExactly(
                        "cmd.exe", "/d", "/s", "/c", "\"C:\\a^ b\\x.CMD ^^^\"a^^^&b^^^\" ^^^\"q\\^^^\"\\\\^^^\"\"");
        assertThatThrownBy(() -> WindowsPrograms.argv("x.cmd", List.of("a\nb"), "cmd.exe"))
                .hasMessageContaining("line break");
    }
}
