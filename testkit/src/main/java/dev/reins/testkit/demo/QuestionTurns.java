package dev.reins.testkit.demo;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.testkit.Peer;
import java.util.stream.Collectors;

/** The turns that ask the user something and report the answer. */
final class QuestionTurns {
    /** Every field has a valid default, so the form can be accepted as it stands. */
    private static final String FORM = """
            {"type": "object", "title": "A pretend release", "required": ["name", "channel"], "properties": {
              "name": {"type": "string", "title": "Name", "description": "2 to 20 characters",
                "minLength": 2, "maxLength": 20, "default": "bridle"},
              "contact": {"type": "string", "title": "Contact", "format": "email", "default": "demo@example.com"},
              "notes": {"type": "string", "title": "Notes", "format": "uri", "default": "https://example.com/notes"},
              "day": {"type": "string", "title": "Day", "format": "date", "default": "2030-01-31"},
              "freeze": {"type": "string", "title": "Freeze", "format": "date-time", "default": "2030-01-30T12:00:00Z"},
              "channel": {"type": "string", "title": "Channel", "enum": ["stable", "beta"], "default": "beta"},
              "bump": {"type": "string", "title": "Version step", "default": "minor", "oneOf": [
                {"const": "major", "title": "Major", "description": "Breaks callers"},
                {"const": "minor", "title": "Minor"}]},
              "reviewers": {"type": "integer", "title": "Reviewers", "minimum": 1, "maximum": 5, "default": 2},
              "rollout": {"type": "number", "title": "Share of users", "minimum": 0, "maximum": 1, "default": 0.25},
              "announce": {"type": "boolean", "title": "Announce it", "default": true},
              "systems": {"type": "array", "title": "Systems", "minItems": 1, "maxItems": 2, "default": ["linux"],
                "items": {"type": "string", "enum": ["linux", "macos", "windows"]}},
              "extras": {"type": "array", "title": "Extras", "default": ["docs"], "items": {"anyOf": [
                {"const": "docs", "title": "Documentation"}, {"const": "src", "title": "Sources"}]}}}}
            """;

    private QuestionTurns() {}

    static void permission(DemoTurn turn) {
        Json tool = Json.object("title", "Pretend to run the tests", "kind", "execute", "status", "pending")
                .with("rawInput", Json.object("command", "echo pretend tests"));
        String id = turn.startTool(tool);
        Peer peer = turn.client.peer.session(turn.session.id);
        Json params = peer.permissionParams(
                tool.with("toolCallId", id), "allow_once", "allow_always", "reject_once", "reject_always");
        Json reply = turn.askUser(AcpMethods.REQUEST_PERMISSION, params);
        String chosen = reply.at("result", "outcome", "optionId").string();
        if (chosen == null) {
            turn.finishTool(id, "cancelled");
            turn.say(reply.get("error").hasValue() ? refused("question", reply) : "The question was cancelled.\n");
        } else {
            boolean allowed = chosen.startsWith("allow");
            turn.finishTool(id, allowed ? "completed" : "failed");
            turn.say("Permission " + (allowed ? "granted" : "denied") + ": you chose `" + chosen
                    + "`. Nothing was run either way.\n");
        }
    }

    static void form(DemoTurn turn) {
        if (!turn.client.takesForms()) {
            turn.say("This client does not offer forms, so I have none to show.\n");
            return;
        }
        Json schema = Json.parse(FORM);
        if (!turn.client.isV2()) {
            // Only v1 has patterns.
            Json name = schema.at("properties", "name")
                    .with("pattern", "^[A-Za-z].*$")
                    .with("description", "2 to 20 characters, the first a letter");
            schema = schema.with("properties", schema.get("properties").with("name", name));
        }
        Json form = Json.object("mode", "form", "message", "Describe a pretend release.", "requestedSchema", schema);
        Json reply = turn.askUser(AcpMethods.ELICITATION_CREATE, form);
        turn.say(
                switch (reply.at("result", "action").string("")) {
                    case "accept" ->
                        reply.at("result", "content").fields().entrySet().stream()
                                .map(field -> "- " + field.getKey() + ": `" + field.getValue() + "`\n")
                                .collect(Collectors.joining("", "The form was accepted.\n\n", ""));
                    case "decline" -> "The form was declined.\n";
                    case "cancel" -> "The form was cancelled.\n";
                    default -> refused("form", reply);
                });
    }

    static String refused(String what, Json reply) {
        return "The client refused the " + what + ": "
                + reply.at("error", "message").string("it gave no reason") + "\n";
    }
}
