package dev.reins.diagnostics.probe;

import dev.reins.client.json.Json;
import dev.reins.store.input.UsageException;

/** Carries out what a person types at a probe: a prompt, a frame or a command. */
public final class ProbeCommands {
    private ProbeCommands() {}

    /**
     * Text that starts with any other slash is the agent's, as in the chat.
     *
     * @throws UsageException if nothing was sent
     */
    public static void carryOut(String typed, AgentProbe probe) {
        ProbeConnection connection = probe.connection();
        String text = typed.strip();
        String[] words = text.split("\\s+", 2);
        String rest = words.length > 1 ? words[1] : "";
        switch (words[0]) {
            case "" -> {}
            case "/call", "/notify" -> call(words[0], rest, connection);
            case "/raw" -> connection.send(oneLine(needed(rest, "/raw TEXT")));
            case "/prompt" -> connection.prompt(needed(rest, "/prompt TEXT"));
            case "/new" -> alone(words, connection::newSession);
            case "/cancel" -> alone(words, connection::cancel);
            case "/restart" -> {
                if (!rest.isEmpty() && !rest.equals("bare")) {
                    throw new UsageException("Usage: /restart [bare]");
                }
                probe.restart(rest.isEmpty());
            }
            default -> {
                if (isFrame(text)) {
                    json(text, " /raw sends it all the same, and /prompt as a prompt.");
                    // JSON has line breaks only between its tokens.
                    connection.send(text.replaceAll("[\r\n]\\s*+", ""));
                } else {
                    connection.prompt(text);
                }
            }
        }
    }

    /** Whether the text would go as a hand-written frame. */
    public static boolean isFrame(String text) {
        String start = text.stripLeading();
        return start.startsWith("{")
                || (start.startsWith("[") && start.substring(1).stripLeading().startsWith("{"));
    }

    private static void call(String command, String rest, ProbeConnection connection) {
        String[] parts = needed(rest, command + " METHOD [PARAMS]").split("\\s+", 2);
        connection.call(parts[0], parts.length > 1 ? json(parts[1], "") : Json.object(), command.equals("/call"));
    }

    private static Json json(String text, String advice) {
        try {
            return Json.parse(text);
        } catch (IllegalArgumentException e) {
            throw new UsageException(e.getMessage() + "." + advice);
        }
    }

    private static void alone(String[] words, Runnable action) {
        if (words.length > 1) {
            throw new UsageException(words[0] + " takes nothing after it.");
        }
        action.run();
    }

    private static String needed(String rest, String usage) {
        if (rest.isEmpty()) {
            throw new UsageException("Usage: " + usage);
        }
        return rest;
    }

    private static String oneLine(String text) {
        if (text.lines().count() > 1) {
            throw new UsageException("A frame is one line.");
        }
        return text;
    }
}
