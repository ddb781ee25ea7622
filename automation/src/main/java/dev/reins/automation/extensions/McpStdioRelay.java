package dev.reins.automation.extensions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/**
 * An MCP server on stdio that passes each message to the endpoint. The agent starts it, from a copy of this one class file:
 * it must have no nested class, and use nothing but {@code java.base}.
 */
final class McpStdioRelay {
    private McpStdioRelay() {}

    /** The argument is a file of lines: the URL, the value of the header {@code Authorization}, and in a sandbox its proxy. */
    public static void main(String[] args) throws IOException {
        // A streamed request is not tried again, so none may go into a kept connection that the endpoint is closing.
        System.setProperty("http.keepAlive", "false");
        List<String> address = Files.readAllLines(Path.of(args[0]));
        String session = UUID.randomUUID().toString();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        input.lines()
                .filter(line -> !line.isBlank())
                .forEach(line -> Thread.ofPlatform().daemon().start(() -> pass(address, session, line)));
    }

    private static void pass(List<String> address, String session, String line) {
        try {
            var request = (HttpURLConnection) URI.create(address.get(0)).toURL().openConnection(proxy(address));
            byte[] body = line.getBytes(UTF_8);
            request.setRequestProperty("Authorization", address.get(1));
            request.setRequestProperty("Mcp-Session-Id", session);
            request.setRequestProperty("Content-Type", "application/json");

            request.setDoOutput(true);
            // A streamed request is never sent twice.
            request.setFixedLengthStreamingMode(body.length);
            request.getOutputStream().write(body);
            try (InputStream reply = request.getInputStream()) {
                print(reply.readAllBytes());
            }
        } catch (IOException e) {
            // Ending is the one way to fail the agent's call without reading the message for its id.
            System.err.println("The application did not take a call to its extensions: " + e);
            System.exit(1);
        }
    }

    private static Proxy proxy(List<String> address) {
        if (address.size() < 3) {
            return Proxy.NO_PROXY;
        }
        URI proxy = URI.create(address.get(2));
        return new Proxy(Proxy.Type.HTTP, new InetSocketAddress(proxy.getHost(), proxy.getPort()));
    }

    private static synchronized void print(byte[] reply) {
        if (reply.length > 0) {
            System.out.write(reply, 0, reply.length);
            System.out.write('\n');
            System.out.flush();
        }
    }
}
