package dev.reins.client.process;

import static dev.reins.client.process.Processes.script;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reins.client.failure.AcpException;
import dev.reins.client.system.SessionWrapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ProcessLauncherTest {
    private static final String PID_GROUP_SESSION = "cut -d' ' -f1,5,6 /proc/$$/stat";

    @TempDir
    Path dir;

    private String output(Map<String, String> env, String... argv) throws IOException {
        ProcessTree tree = ProcessLauncher.agent(List.of(argv), env, dir, null);
        try {
            return new String(tree.leader().getInputStream().readAllBytes(), UTF_8).strip();
        } finally {
            tree.stop();
        }
    }

    private void assertFails(Object program, String... parts) {
        assertThatThrownBy(() -> output(Map.of(), program.toString(), "a b"))
                .isInstanceOf(AcpException.class)
                .hasMessageContaining(program + " 'a b'`")
                .hasMessageContainingAll(parts);
    }

    @Test
    void anAgentLeadsItsOwnGroupAndSession() throws IOException {
        String[] ids = output(Map.of(), "sh", "-c", PID_GROUP_SESSION).split(" ", -1);
        assertThat(ids).hasSize(3).containsOnly(ids[0]);
    }

    @Test
    void thePerlWrapperKeepsThePidAndMakesItASessionWithNoTerminal() throws IOException {
        assumeTrue(Files.exists(Path.of("/usr/bin/perl")));
        List<String> argv = new ArrayList<>(SessionWrapper.PERL);
        argv.addAll(List.of("/bin/sh", "-c", PID_GROUP_SESSION));
        Process process = new ProcessBuilder(argv).start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .isEqualToIgnoringNewLines(process.pid() + " " + process.pid() + " " + process.pid());
    }

    @Test
    void aBareNameIsFoundOnTheChildsPathPastFilesThatCannotRun() throws IOException {
        Files.writeString(dir.resolve("tool"), "");
        script(dir.resolve("bin/tool"), "#!/bin/sh\necho found");
        assertThat(output(Map.of("PATH", dir + ":" + dir.resolve("bin")), "tool"))
                .isEqualTo("found");
    }

    @Test
    void aRelativeAgentIsFoundFromTheCallersDirectory() throws IOException {
        Path agent = script(dir.resolve("agent"), "#!/bin/sh\npwd -P");
        Path relative = Path.of("").toAbsolutePath().relativize(agent);
        assertThat(output(Map.of(), relative.toString()))
                .isEqualTo(dir.toRealPath().toString());
        assertFails("./agent", "does not exist");
    }

    @Test
    void theAgentsFolderEndsItsPathAndSuppliesItsInterpreter() throws IOException {
        Files.createSymbolicLink(dir.resolve("own-runtime"), Path.of("/bin/sh"));
        Path agent = script(dir.resolve("agent"), "#!/usr/bin/env own-runtime\necho $PATH");
        assertThat(output(Map.of("PATH", "/usr/bin"), agent.toString())).isEqualTo("/usr/bin:" + dir);
    }

    @Test
    void aProgramThatCannotRunIsNamedWithTheCauseAndTheNextStep() throws IOException {
        assertFails("no-such-agent", "not found on the PATH", "Install it");
        assertFails(dir.resolve("absent"), "does not exist", "Check the path");
        assertFails(dir, "is a directory");
        assertFails(Files.writeString(dir.resolve("plain"), "x"), "not executable", "chmod +x");
        assertFails(script(dir.resolve("a"), "#!/no/such/python\n"), "interpreter /no/such/python");
        assertFails(script(dir.resolve("b"), "#!/usr/bin/env no-such-node\n"), "interpreter no-such-node", "PATH");
        assertFails(script(dir.resolve("c"), "#!/bin/sh\r\n"), "Windows line endings");
    }

    @Test
    void aBadDirectoryVariableOrArgumentIsNamed() {
        assertThatThrownBy(() -> ProcessLauncher.agent(List.of("sh"), Map.of(), dir.resolve("gone"), null))
                .hasMessageContaining("working directory " + dir.resolve("gone") + " does not exist");
        assertThatThrownBy(() -> output(Map.of("KEY", "secret\0"), "sh"))
                .hasMessageContaining("'KEY'")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> output(Map.of(), "sh", "a\0b")).isInstanceOf(AcpException.class);
        assertThatThrownBy(() -> output(Map.of(), "/bin/\0")).isInstanceOf(AcpException.class);
    }
}
