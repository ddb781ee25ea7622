package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Chooses the lines of steps.jsonl with which a copy of a session begins. */
final class InheritedSteps {
    private InheritedSteps() {}

    /** Those of the turns that have ended up to {@code lastTurn}, with what was undone of them, also after later turns. */
    static byte[] upTo(Path store, int lastTurn) throws IOException {
        String all = new String(Files.readAllBytes(StepLog.fileIn(store)), UTF_8);
        StringBuilder kept = new StringBuilder();
        String begun = "";
        boolean past = false;

        for (String text : Hunk.linesOf(all.substring(0, all.lastIndexOf('\n') + 1))) {
            Json line = Json.parseOrAbsent(text);
            String step = line.get("step").string("");
            if (line.get("turn").integer(0) > lastTurn) {
                past = true;

            } else if (step.equals("begin")) {
                begun = text;
            } else if (!(past && step.equals("told"))) {
                kept.append(begun).append(text);
                begun = "";
            }
        }
        return kept.toString().getBytes(UTF_8);
    }
}
