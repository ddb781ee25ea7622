package dev.reins.terminal;

import dev.reins.client.json.Json;
import dev.reins.client.transport.Transport;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An agent in the test's JVM that does what a prompt says: {@code write FILE TEXT}, {@code fail}, {@code refuse},
 * {@code crash}, {@code mode}, or {@code wait} until it is cancelled. It repeats any other prompt. Like some real agents,
 * it opens every session in its default mode, also one that it loads or forks.
 */
final class ObedientAgent implements Transport {
    private static final Json HANDSHAKE = Json.parse("""
            {"agentCapabilities": {"loadSession": true, "sessionCapabilities": {"fork": {}}, "auth": {"logout": {}}},
             "authMethods": [{"id": "web", "name": "On the web"}]}""");

    volatile boolean signedIn = true;

    /** False makes each start fail. */
    volatile boolean starts = true;

    private final List<Json> received = new CopyOnWriteArrayList<>();
    private final AtomicInteger sessionCount = new AtomicInteger();

    @Override
    public Channel open(Receiver receiver) {
        return ScriptedAgent.playing(peer -> {
                    if (starts) {
                        peer.initialize(HANDSHAKE);
                        peer.untilClosed(new Connection(peer)::handle);
                    }
                    peer.hangUp();
                })
                .open(receiver);
    }

    /** The params of each such message since a handshake, over all connections. */
    List<Json> received(String method) {
        return received.stream()
                .filter(message -> message.get("method").string("").equals(method))
                .map(message -> message.get("params"))
                .toList();
    }

    /** The blocks of each prompt, as JSON text. */
    List<String> prompts() {
        return received("session/prompt").stream()
                .map(params -> params.get("prompt").toString())
                .toList();
    }

    /** What one run of the agent knows, by session id. */
    private final class Connection {
        private final Peer peer;
        private final Map<String, String> modes = new HashMap<>();
        private final Map<String, Path> workspaces = new HashMap<>();
        private final Map<String, Json> waitingPrompts = new HashMap<>();

        Connection(Peer peer) {
            this.peer = peer;
        }

        void handle(Json message) {
            received.add(message);
            String session = message.at("params", "sessionId").string("");
            switch (message.get("method").string("")) {
                case "session/new", "session/fork" -> openSession(message, "s" + sessionCount.incrementAndGet());
                case "session/load" -> openSession(message, session);
                case "session/prompt" -> obey(message, session);
                case "session/set_mode" -> {
                    modes.put(session, message.at("params", "modeId").string());
                    peer.answer(message, Json.object());
                }
                case "session/cancel" -> {
                    if (waitingPrompts.containsKey(session)) {
                        endTurn(waitingPrompts.remove(session), "cancelled");
                    }
                }
                case "authenticate", "logout" -> {
                    signedIn = message.get("method").string("").equals("authenticate");
                    peer.answer(message, Json.object());
                }
                default -> peer.fail(message, -32601, "Method not found");
            }
        }

        private void openSession(Json request, String session) {
            if (!signedIn) {
                peer.fail(request, -32000, "Authentication required");
                return;
            }
            modes.put(session, "default");
            workspaces.put(session, Path.of(request.at("params", "cwd").string()));
            peer.answer(request, Json.parse("""
                    {"modes": {"currentModeId": "default", "availableModes":
                      [{"id": "default", "name": "Default"}, {"id": "plan", "name": "Plan"}]}}""").with("sessionId", session));
        }

        private void obey(Json prompt, String session) {
            // A briefing may stand before the user's text.
            String text = prompt.at("params", "prompt").items().stream()
                    .map(block -> block.get("text").string(""))
                    .filter(block -> !block.startsWith("<earlier_conversation"))
                    .findFirst()
                    .orElse("");
            String[] words = text.split(" ", 3);
            switch (words[0]) {
                case "fail" -> peer.fail(prompt, -32603, "Out of luck");
                case "refuse" -> endTurn(prompt, "refusal");
                case "mode" -> answer(prompt, session, "Running in " + modes.get(session) + " mode.");
                case "crash" -> {
                    peer.stderr("out of cheese");
                    peer.hangUp();
                }
                case "wait" -> {
                    waitingPrompts.put(session, prompt);
                    peer.session(session).say("Waiting.\n\nStill");
                }
                case "write" -> {
                    Path file = workspaces.get(session).resolve(words[1]);
                    write(file, words[2]);
                    peer.session(session)
                            .update(
                                    "tool_call",
                                    Json.object(
                                                    "toolCallId",
                                                    "write " + prompt.get("id"),
                                                    "title",
                                                    "Write",
                                                    "kind",
                                                    "edit",
                                                    "status",
                                                    "completed")
                                            .with("locations", Json.array(Json.object("path", file.toString()))));
                    answer(prompt, session, "Wrote " + words[1] + ".");
                }
                default -> answer(prompt, session, "Session " + session + " got " + text + ".");
            }
        }

        private void answer(Json prompt, String session, String text) {
            peer.session(session).say(text);
            endTurn(prompt, "end_turn");
        }

        private void endTurn(Json prompt, String stopReason) {
            peer.answer(prompt, Json.object("stopReason", stopReason));
        }

        private static void write(Path file, String text) {
            try {
                Files.writeString(file, text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
