package dev.reins.sessions.host;

import dev.reins.client.json.Json;
import dev.reins.client.transport.Transport;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * An agent in this process that loads every session with its default options. It answers a prompt by its last word: "wait"
 * runs until it is cancelled or finished, "boom" fails, "crash" ends the process, and any other ends the turn at once.
 */
final class ForgetfulAgent implements Transport {
    /** A prompt as it arrived, with the options that were in force. */
    record Received(String session, String content, String text, Map<String, String> options) {}

    final List<Received> prompts = new CopyOnWriteArrayList<>();
    final List<String> methods = new CopyOnWriteArrayList<>();
    final Set<String> refused = ConcurrentHashMap.newKeySet();
    /** Sessions that it answers with "Resource not found" until they are loaded again. */
    final Set<String> lost = ConcurrentHashMap.newKeySet();

    volatile boolean reportsOnLoad = true;
    volatile boolean wantsSignIn;
    volatile boolean loads = true;
    /** A value that it accepts and does not take. */
    volatile String ignored = "";

    volatile boolean diesAfterOpening;
    /** An option's value, or "load", whose answer waits until the test runs {@link #delayedAnswer}. */
    volatile String delayed = "";

    volatile Runnable delayedAnswer;

    private final AtomicInteger ids = new AtomicInteger();
    private final Map<String, Json> running = new ConcurrentHashMap<>();
    private volatile Peer current;

    @Override
    public Channel open(Receiver receiver) {
        Map<String, Map<String, String>> sessions = new HashMap<>();
        return ScriptedAgent.playing(peer -> {
                    current = peer;
                    peer.timeLimit(Duration.ofMinutes(2));
                    peer.untilClosed(message -> serve(peer, message, sessions));
                })
                .open(receiver);
    }

    void crash() {
        current.hangUp();
    }

    void finish(String session, String reason) {
        current.answer(running.remove(session), Json.object("stopReason", reason));
    }

    List<String> texts() {
        return prompts.stream().map(Received::text).toList();
    }

    private void serve(Peer peer, Json message, Map<String, Map<String, String>> sessions) {
        String method = message.get("method").string("");
        String id = message.at("params", "sessionId").string("s" + ids.incrementAndGet());
        methods.add(method);
        if (method.equals("session/load") ? !loads : method.contains("set_") && lost.contains(id)) {
            peer.fail(message, -32002, "Resource not found");
            return;
        }
        switch (method) {
            case "initialize" -> peer.answer(message, Json.parse("""
                    {"protocolVersion": 1, "agentInfo": {"name": "forgetful", "version": "1"},
                     "authMethods": [{"id": "login", "name": "Log in"}],
                     "agentCapabilities": {"loadSession": true, "promptCapabilities": {"embeddedContext": true}}}"""));
            case "authenticate" -> {
                wantsSignIn = false;
                peer.answer(message, Json.object());
            }
            case "session/new", "session/load" -> {
                lost.remove(id);
                sessions.put(id, new HashMap<>(Map.of("mode", "yolo", "model", "small", "thought_level", "low")));
                Json options =
                        reportsOnLoad || method.equals("session/new") ? options(sessions.get(id)) : Json.object();
                answer(
                        method.substring("session/".length()),
                        () -> peer.answer(message, options.with("sessionId", id)));
                if (diesAfterOpening) {
                    peer.hangUp();
                }
            }
            case "session/set_config_option" -> set(peer, message, sessions.get(id));
            case "session/cancel" -> {
                if (running.containsKey(id)) {
                    finish(id, "cancelled");
                }
            }
            case "session/prompt" -> prompt(peer, message, id, sessions.get(id));
            default -> {}
        }
    }

    private void set(Peer peer, Json message, Map<String, String> values) {
        String option = message.at("params", "configId").string();
        String value = message.at("params", "value").string();
        if (refused.contains(value)) {
            peer.fail(message, -32603, "Not today");
            return;
        }
        values.put(option, value.equals(ignored) ? values.get(option) : value);
        if (option.equals("model")) {
            values.put("thought_level", "low");
        }
        answer(value, () -> peer.answer(message, options(values)));
    }

    private void answer(String subject, Runnable answer) {
        if (subject.equals(delayed)) {
            delayedAnswer = answer;
        } else {
            answer.run();
        }
    }

    private void prompt(Peer peer, Json message, String id, Map<String, String> values) {
        if (wantsSignIn || lost.contains(id)) {
            peer.fail(
                    message,
                    wantsSignIn ? -32000 : -32002,
                    wantsSignIn ? "Authentication required" : "Resource not found");
            return;
        }
        Json blocks = message.at("params", "prompt");
        String text = blocks.items().stream()
                .map(block -> block.get("text").string())
                .filter(Objects::nonNull)
                .toList()
                .getLast();
        if (text.equals("wait")) {
            running.put(id, message);
        }
        prompts.add(new Received(id, blocks.toString(), text, Map.copyOf(values)));
        switch (text) {
            case "wait" -> {}
            case "boom" -> peer.fail(message, -32603, "Rate limit reached");
            case "crash" -> peer.hangUp();
            default -> {
                if (text.equals("leave plan mode")) {
                    values.put("mode", "ask");
                    peer.session(id).update("config_option_update", options(values));
                }
                peer.session(id).say("Done.");
                peer.answer(message, Json.object("stopReason", "end_turn"));
            }
        }
    }

    private static Json options(Map<String, String> values) {
        return Json.object(
                "configOptions",
                List.of(
                        select("thought_level", values, "low", "high"),
                        select("mode", values, "yolo", "ask", "plan"),
                        select("model", values, "small", "large")));
    }

    private static Json select(String id, Map<String, String> values, String... choices) {
        return Json.object("id", id, "name", id, "category", id, "type", "select", "currentValue", values.get(id))
                .with(
                        "options",
                        Stream.of(choices)
                                .map(each -> Json.object("value", each, "name", each))
                                .toList());
    }
}
