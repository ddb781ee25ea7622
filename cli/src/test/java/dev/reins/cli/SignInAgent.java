package dev.reins.cli;

import dev.reins.client.json.Json;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;

/** An agent that wants a sign-in, as a process. It notes what it is asked in the file {@code sign-in-log}. */
final class SignInAgent {
    static final String KEY = "right-key-0123456789";
    static final String ADDRESS = "https://example.invalid/device?token=one-time";
    private static final String OFFER = """
            {"agentCapabilities": {"auth": {"logout": {}}}, "authMethods": [
              {"id": "web", "name": "Browser\\u001b[2J"},
              {"id": "form", "name": "Form"},
              {"id": "tty", "name": "Terminal", "type": "terminal", "args": ["--login"], "env": {"MARK": "set"}},
              {"id": "key", "name": "Key", "type": "env_var", "vars": [{"name": "DOOR_KEY"}]}]}""";
    private static final String FORM = """
            {"mode": "form", "message": "Who are you?", "requestedSchema": {"type": "object", "required": ["age"],
              "properties": {"age": {"type": "integer"}, "agree": {"type": "boolean"}}}}""";

    private static boolean signedIn;

    private SignInAgent() {}

    public static void main(String[] args) {
        if (List.of(args).contains("--login")) {
            note("terminal " + System.getenv("MARK"));
            System.exit(Integer.parseInt(System.getenv().getOrDefault("DOOR_EXIT", "0")));
        }
        ScriptedAgent.playing(peer -> {
                    peer.timeLimit(Duration.ofMinutes(1));
                    peer.initialize(Json.parse(OFFER));
                    peer.untilClosed(request -> serve(peer, request));
                })
                .serve(System.in, System.out);
    }

    private static void serve(Peer peer, Json request) {
        String what =
                request.at("params", "methodId").string(request.get("method").string(""));
        note(what);
        switch (what) {
            case "web" -> {
                System.err.println("Your code is ABCD-1234");
                peer.result(
                        "elicitation/create",
                        Json.object("mode", "url", "message", "Visit", "url", ADDRESS, "elicitationId", "e")
                                .with("requestId", request.get("id")));
            }
            case "form" ->
                note(peer.result("elicitation/create", Json.parse(FORM).with("requestId", request.get("id")))
                        .toString());
            case "key" -> signedIn = KEY.equals(System.getenv("DOOR_KEY"));
            default -> {}
        }
        if (!signedIn && (what.equals("key") || what.startsWith("session/"))) {
            peer.fail(request, -32000, "Not with " + System.getenv("DOOR_KEY"));
        } else {
            peer.answer(request, Json.object("sessionId", "s", "stopReason", "end_turn"));
        }
    }

    private static void note(String line) {
        try {
            Files.writeString(
                    Path.of("sign-in-log"), line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
