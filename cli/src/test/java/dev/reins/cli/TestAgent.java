package dev.reins.cli;

import dev.reins.client.json.Json;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** The agents that the command is tested against, each as a process. */
enum TestAgent {
    ECHO,
    BUSY,
    LATE,
    EMPTY,
    REFUSES,
    SIGNED_OUT,
    CRASHES,
    CANCELLABLE,
    STUBBORN,
    FLOOD,
    NUMBERS,
    ESCAPES,
    LEAKS,
    COSTLY;

    static final String NASTY = "a\033]0;title\007\033[2J\u009b1mb";
    static final int FLOOD_CHUNKS = 30_000;

    public static void main(String[] args) {
        ScriptedAgent.playing(valueOf(args[0])::play).serve(System.in, System.out);
    }

    private void play(Peer peer) throws IOException {
        peer.timeLimit(Duration.ofMinutes(1));
        peer.initialize(Json.object("authMethods", Json.array(Json.object("id", "web", "name", "Log in on the web"))));
        if (this == SIGNED_OUT) {
            peer.fail(peer.expect("session/new"), -32000, "Authentication required");
            return;
        }
        Json opening = peer.newSession();
        Json prompt = peer.awaitPrompt().at("params", "prompt");
        switch (this) {
            case ECHO ->
                peer.say(Json.object("cwd", opening.at("params", "cwd"), "prompt", prompt)
                        .toString());
            case BUSY -> {
                peer.think("Hmm");
                peer.say("First.");
                peer.update("notice", Json.object("severity", "warning", "title", "Low on credit"));
                String answer = peer.requestPermission(Json.object("title", "Edit a.txt"));
                peer.update("tool_call_update", Json.object("toolCallId", "t1", "status", "completed"));
                peer.say("Then " + answer + ".");
                peer.end("end_turn", Json.object("usage", Json.object("totalTokens", 7)));
                return;
            }
            case LATE -> {
                peer.say("The total is ");
                peer.end();
                peer.linger();
                peer.say("17.");
                return;
            }
            case EMPTY -> peer.stderr("model said 400");
            case REFUSES -> {
                peer.end("refusal");
                return;
            }
            case CRASHES -> {
                peer.say("half an ans");
                peer.stderr("fatal: out of cheese");
                Runtime.getRuntime().halt(9);
            }
            case CANCELLABLE, STUBBORN -> {
                Process child = new ProcessBuilder("sh", "-c", "trap '' TERM; exec sleep 60").start();
                Files.writeString(Path.of("pids"), ProcessHandle.current().pid() + "\n" + child.pid());
                peer.say("working");
                peer.expect("session/cancel");
                peer.say(", stopping");
                if (this == CANCELLABLE) {
                    peer.end("cancelled");
                }
                return;
            }
            case FLOOD -> IntStream.range(0, FLOOD_CHUNKS).forEach(n -> peer.say(n + " word\n"));
            case NUMBERS ->
                IntStream.rangeClosed(1, 300).forEach(n -> {
                    peer.say("line " + n + " of");
                    LockSupport.parkNanos(10_000_000);
                    peer.say(" the count\n");
                });
            case ESCAPES -> {
                NASTY.chars().forEach(c -> peer.say(Character.toString(c)));
                peer.update("tool_call", Json.object("toolCallId", "t", "title", NASTY + "\u202e", "status", "failed"));
            }
            case LEAKS -> {
                peer.stderr("key " + System.getenv("MY_API_KEY") + " token " + System.getenv("REINS_TOKEN"));
                peer.endWithError(401, "Bad key " + System.getenv("MY_API_KEY"), Json.ABSENT);
                return;
            }
            case COSTLY -> {
                peer.update(
                        "usage_update",
                        Json.object("used", 1, "size", 9, "cost", Json.object("amount", 3, "currency", "USD")));
                peer.expect("session/cancel");
                peer.end("cancelled");
                return;
            }
            case SIGNED_OUT -> throw new AssertionError();
        }
        peer.end();
    }
}
