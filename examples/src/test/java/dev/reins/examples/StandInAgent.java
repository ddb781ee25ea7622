package dev.reins.examples;

import dev.reins.client.json.Json;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An agent on stdio that stands in for a real one. Its argument names the part that it plays. */
public final class StandInAgent {
    public static void main(String[] args) {
        ScriptedAgent.playing(peer -> {
                    String prompt = peer.open().at("params", "prompt").toString();
                    peer.say(play(args[0], peer, prompt));
                    peer.end();
                })
                .serve(System.in, System.out);
    }

    private static String play(String part, Peer peer, String prompt) throws IOException {
        return switch (part) {
            case "greeter" -> "Hello there";
            case "asker" ->
                peer.requestPermission(Json.object("toolCallId", "a", "kind", "execute", "title", "make\033[2K"))
                        + " then "
                        + peer.requestPermission(Json.object("toolCallId", "b", "kind", "delete", "title", "Delete"));
            case "caller" ->
                peer.result("_tickets/find", Json.object("id", "T-1")) + " "
                        + peer.call("_tickets/find", Json.object("id", "T-9")).at("error", "message");
            case "writer" -> "Wrote " + Files.writeString(Path.of(peer.cwd(), "notes.txt"), "new line\n");
            case "reviewer" -> prompt.contains("+new line") ? "APPROVED: it adds the line" : "REJECTED: no patch";
            default -> throw new IllegalArgumentException(part);
        };
    }
}
