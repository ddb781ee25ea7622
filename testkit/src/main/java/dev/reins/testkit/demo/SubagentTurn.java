package dev.reins.testkit.demo;

import dev.reins.client.json.Json;

/** The turn that hands work to a child session. */
final class SubagentTurn {
    private SubagentTurn() {}

    static void play(DemoTurn turn) {
        if (!turn.client.takesSubagents()) {
            turn.say("This client does not offer subagents, so I have none to show.\n");
            return;
        }
        String parent = turn.session.id;
        String child = DemoSession.newId("child");
        turn.say("I will hand this to a subagent.\n");
        Json scout =
                Json.object("sessionId", child, "title", "Scout", "description", "Pretends to look through the code");
        turn.update(parent, "subagent_update", scout.with("state", Json.object("state", "running")));
        String stopReason = "cancelled";
        try {
            work(turn, parent, child);
            stopReason = "end_turn";
        } finally {
            Json idle = Json.object("state", "idle", "stopReason", stopReason);
            turn.update(parent, "subagent_update", Json.object("sessionId", child, "state", idle));
        }
        turn.say("The subagent reports three pretend TODOs.\n");
    }

    private static void work(DemoTurn turn, String parent, String child) {
        send(turn, parent, child, "Count the TODOs.");
        turn.pause(100);
        Json search = Json.object("toolCallId", DemoSession.newId("tool"), "title", "Pretend to search for TODO");
        turn.update(child, "tool_call", search.with("kind", "search").with("status", "completed"));
        turn.pause(100);
        turn.update(child, "agent_message", message("I looked nowhere and found three."));
        send(turn, child, parent, "There are three.");
    }

    /** A message between sessions shows in both transcripts. */
    private static void send(DemoTurn turn, String from, String to, String text) {
        Json outgoing = message(text).with("senderSessionId", from).with("recipientSessionId", to);
        turn.update(from, "session_message", outgoing);
        Json incoming = outgoing.with("messageId", DemoSession.newId("message"));
        turn.update(to, "session_message", incoming.with("senderMessageId", outgoing.get("messageId")));
    }

    private static Json message(String text) {
        return Json.object("messageId", DemoSession.newId("message"), "content", Json.array(DemoTurn.text(text)));
    }
}
