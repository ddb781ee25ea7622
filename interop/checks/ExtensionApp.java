import dev.reins.automation.extensions.Extensions;
import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Policy;
import dev.reins.client.Session;
import dev.reins.client.json.Json;
import dev.reins.client.model.Event;
import dev.reins.client.transport.AgentCommand;
import dev.reins.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * An application with one extension, which it asks an agent to call. It prints what the handler saw and gave.
 *
 * <p>Arguments: a trial's folder, the version of ACP, the agent's command, and any further word to run it in a sandbox.
 */
final class ExtensionApp {
    void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        String greeting = "Greeting " + UUID.randomUUID();
        Queue<Json> calls = new ConcurrentLinkedQueue<>();
        Queue<Json> frames = new ConcurrentLinkedQueue<>();
        Queue<String> commandLines = new ConcurrentLinkedQueue<>();
        Extensions extensions = Extensions.builder()
                .describe("custom/greet", "Greet a user", Json.object("name", "string", "style", "string"))
                .handle("custom/greet", params -> {
                    calls.add(params);
                    ProcessHandle.current().descendants().map(this::commandLine).forEach(commandLines::add);
                    return Json.object("greeting", greeting);
                })
                .build();
        AgentCommand agent = AgentCommand.of(args[2], args[3]);
        Sandbox sandbox = args.length > 4 ? sandbox(folder, agent) : null;
        AcpClientBuilder builder = sandbox == null ? AcpClient.builder() : AcpClient.builder().sandbox(sandbox);
        try (sandbox; AcpClient client = builder
                .agent(agent)
                .protocol(Integer.parseInt(args[1]))
                .permissions(Policy.all())
                .extension(extensions)
                .on(
                        Event.Frame.class,
                        frame -> frames.add(Json.object(
                                "from", frame.traffic().source().name().toLowerCase(Locale.ROOT),
                                "message", frame.traffic().json())))
                .connect()) {
            Session session = client.newSession(folder.resolve("workspace"));
            // Qwen Code lists a server's tools in the background, and may begin its first turn without them.
            int turns = args[3].equals("qwen") ? 3 : 1;
            for (int turn = 0; turn < turns && calls.isEmpty(); turn++) {
                session.prompt("extension").await();
            }
        } finally {
            Files.write(
                    folder.resolve("trace.jsonl"),
                    frames.stream().map(Json::toString).toList());
        }
        IO.println(Json.object("calls", calls, "greeting", greeting, "commandLines", commandLines));
    }

    Sandbox sandbox(Path folder, AgentCommand agent) throws IOException {
        return Sandbox.builder(folder.resolve("workspace"))
                .agent(agent)
                .read(List.of(Path.of(System.getenv("ACP_AGENTS_DIR"))))
                .write(List.of(Files.createDirectories(Path.of(System.getenv("ACP_AGENT_HOME")))))
                .cache(folder.resolve("cache"))
                .start();
    }

    /** {@link ProcessHandle.Info} cuts a long one short. */
    String commandLine(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"));
        } catch (IOException ended) {
            return "";
        }
    }
}
