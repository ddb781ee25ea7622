package dev.reins.automation.extensions;

import static java.util.Objects.requireNonNull;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.model.McpServer;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A temporary folder, which only its owner can read, with all that a {@link McpStdioRelay} needs. The token is in a file there, and so
 * in no frame, environment or command line. The class is copied there, because an application's own class path may be jars
 * within a jar.
 */
record RelayFolder(Path folder) {
    private static final String ADDRESS = "address";

    static RelayFolder create(McpEndpoint endpoint, @Nullable Confinement sandbox) throws IOException {
        List<String> address = new ArrayList<>(List.of(endpoint.url().toString(), endpoint.authorization()));
        if (sandbox != null) {
            sandbox.allow(endpoint.url());
            address.add(requireNonNull(sandbox.variables().get("HTTP_PROXY")));
        }
        Path parent = sandbox != null ? sandbox.sharedFolder() : Path.of(System.getProperty("java.io.tmpdir"));
        RelayFolder relay =
                new RelayFolder(Files.createTempDirectory(parent, "reins-mcp-").toAbsolutePath());
        Path copy = relay.folder.resolve(McpStdioRelay.class.getName().replace('.', '/') + ".class");
        try (InputStream code = McpStdioRelay.class.getResourceAsStream("McpStdioRelay.class")) {
            Files.createDirectories(copy.getParent());
            Files.copy(requireNonNull(code), copy);
            Files.write(relay.folder.resolve(ADDRESS), address);
        } catch (IOException e) {
            relay.delete();
            throw e;
        }
        return relay;
    }

    McpServer server(String name) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> args = List.of(
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Xms8m",
                "-cp",
                folder.toString(),
                McpStdioRelay.class.getName(),
                folder.resolve(ADDRESS).toString());
        return new McpServer.Stdio(name, java, args, Map.of());
    }

    void delete() {
        try {
            PrivateFiles.deleteTree(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
