package dev.reins.testkit.demo;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words that choose a canned turn. */
enum TurnKeyword {
    HELLO("Markdown with code, a table and a diagram"),
    PERMISSION("a request for permission"),
    FORM("a form with every type of field"),
    SLOW("a minute of streaming, to cancel or steer"),
    PLAN("a plan that ticks itself off"),
    TOOLS("a diff and a terminal"),
    SUBAGENT("work handed to a child session"),
    FAIL("an error");

    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");

    private static final String GREETING = """
            # Hello from the Reins demo

            I am a **demo agent** with no model: every reply is canned. Send `/words` to see what I can show.

            ```java
            Session session = client.newSession(Path.of("."));
            session.prompt("hello").await();
            ```

            | Part | Job | Here |
            |---|---|---|
            | Client | Shows the work and asks you | ✓ |
            | Agent | Plans and uses tools | ✓ |
            | Model | Thinks | ✗ |

            ```mermaid
            sequenceDiagram
                Client->>Agent: session/prompt
                Agent-->>Client: session/update
            ```
            """;

    private final String shows;

    TurnKeyword(String shows) {
        this.shows = shows;
    }

    static Optional<TurnKeyword> firstIn(String text) {
        Stream<String> tokens = BETWEEN_WORDS.splitAsStream(text);
        return tokens.flatMap(
                        token -> Stream.of(values()).filter(word -> word.name().equalsIgnoreCase(token)))
                .findFirst();
    }

    static String menu() {
        return "I am a demo agent with no model. Put one of these words in a prompt:\n\n"
                + Arrays.stream(values())
                        .map(word -> "- `" + Words.of(word) + "`: " + word.shows + "\n")
                        .collect(Collectors.joining());
    }

    void play(DemoTurn turn) {
        switch (this) {
            case HELLO -> {
                turn.think("A greeting. I will say what I am, and show some Markdown.");
                turn.stream(GREETING);
            }
            case PERMISSION -> QuestionTurns.permission(turn);
            case FORM -> QuestionTurns.form(turn);
            case SLOW -> slow(turn);
            case PLAN -> plan(turn);
            case TOOLS -> ToolsTurn.play(turn);
            case SUBAGENT -> SubagentTurn.play(turn);
            case FAIL -> {
                Json data = Json.object("details", "Nothing is broken; send another prompt.");
                throw new RpcException(JsonRpc.INTERNAL_ERROR, "The demo failed, as you asked", data);
            }
        }
    }

    private static void slow(DemoTurn turn) {
        turn.say("Counting for a minute. Cancel or steer me.\n\n");
        for (int count = 1; count <= 300 && turn.steers.isEmpty(); count++) {
            turn.say(count + (count % 10 == 0 ? "\n\n" : " "));
            turn.pause(200);
        }
        turn.say(turn.steers.isEmpty() ? "That was the minute.\n" : "\n\n");
    }

    private static void plan(DemoTurn turn) {
        List<String> steps = List.of("Pretend to read the code", "Pretend to change it", "Pretend to run the tests");
        List<String> priorities = List.of("high", "medium", "low");
        String planId = DemoSession.newId("plan");
        for (int done = 0; done <= steps.size(); done++) {
            List<Json> entries = new ArrayList<>();
            for (int i = 0; i < steps.size(); i++) {
                String status = i < done ? "completed" : i == done ? "in_progress" : "pending";
                entries.add(Json.object("content", steps.get(i), "priority", priorities.get(i), "status", status));
            }
            turn.update(turn.session.id, "plan", Json.object("planId", planId, "entries", entries));
            turn.pause(100);
        }
        turn.say("All three steps are done, though none was real.\n");
    }
}
