package dev.reins.client.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.model.McpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerProgramTest {
    @TempDir
    Path folder;

    private String program(String path) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                .toString();
    }

    private static McpServer.Stdio server(String command, Map<String, String> env) {
        return new McpServer.Stdio("a", command, List.of(), env);
    }

    @Test
    void aProgramIsFoundOnTheServersPathThenOnTheAgentsAndNeverThroughARelativeFolder() throws IOException {
        AgentCommand agent = AgentCommand.of(program("own/agent"))
                .withEnv(Map.of("PATH", ".::" + folder.resolve("bin")))
                .withCwd(folder);
        String planted = program("notes");
        assertThat(agent.findProgram(server("notes", Map.of()))).isEmpty();
        assertThat(agent.findProgram(server(planted, Map.of()))).contains(planted);

        String sibling = program("own/notes");
        assertThat(agent.findProgram(server("notes", Map.of()))).contains(sibling);
        String usual = program("bin/notes");
        assertThat(agent.findProgram(server("notes", Map.of()))).contains(usual);
        assertThat(agent.findProgram(server("notes", Map.of("PATH", folder.toString()))))
                .contains(planted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ssh,-T,box,agent", "/usr/bin/docker,exec,-i,dev,agent", "sh,-c,exec podman run -i agent"})
    void anAgentElsewhereGetsTheCommandAsItIs(String argv) {
        AgentCommand agent = AgentCommand.of(List.of(argv.split(",", -1)));

        assertThat(agent.findProgram(server("sh", Map.of()))).contains("sh");
        assertThat(agent.findProgram(server("only-there", Map.of()))).contains("only-there");
    }
}
