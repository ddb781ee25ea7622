package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * An agent that runs each prompt as a shell command, behind the client's back, and answers with whatever else the prompt
 * held. After "ask PATH: " it first asks to edit that path, and then runs the command whatever the answer. After a
 * command that ends in "#last" it waits for another session to be opened.
 */
final class ShellAgent {
    private ShellAgent() {}

    /** These arguments, and then the agent's command. */
    static Object[] after(Object... args) {
        List<Object> all = new ArrayList<>(List.of(args));
        all.add("--");
        all.addAll(Reins.java(ShellAgent.class));
        return all.toArray();
    }

    /** A repository with staged, unstaged, untracked and stashed work. */
    static Path repository(Path folder) throws Exception {
        Path work = Files.createDirectories(folder.resolve("work"));
        shell(work, """
                git init -q . && git config user.name Test && git config user.email test@example.com
                for name in kept staged unstaged; do echo $name > $name.txt; done; echo '*.log' > .gitignore
                git add . && git commit -qm first && echo more >> kept.txt && git stash -q
                echo more >> staged.txt && git add staged.txt && echo more >> unstaged.txt && echo new > untracked.txt
                """);
        return work;
    }

    static String shell(Path folder, String command) throws Exception {
        Process process = new ProcessBuilder("sh", "-ec", command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    public static void main(String[] args) {
        ScriptedAgent.playing(ShellAgent::play).serve(System.in, System.out);
    }

    private static void play(Peer peer) throws IOException, InterruptedException {
        peer.timeLimit(Duration.ofMinutes(1));
        peer.initialize(Json.object("agentCapabilities", Json.object("loadSession", true)));
        Json opening = peer.next();
        String cwd = opening.at("params", "cwd").string();
        peer.answer(opening, Json.object("sessionId", "s1"));
        Peer session = peer.session("s1");
        while (true) {
            List<Json> prompt = session.awaitPrompt().at("params", "prompt").items();
            // A briefing may stand before the command.
            String command = prompt.stream()
                    .map(block -> block.get("text").string())
                    .filter(text -> !text.startsWith("<earlier_conversation"))
                    .findFirst()
                    .orElseThrow();
            if (command.startsWith("ask ")) {
                String[] parts = command.substring(4).split(": ", 2);
                session.requestPermission(Json.object("title", "Edit " + parts[0], "kind", "edit")
                        .with("locations", Json.array(Json.object("path", cwd + "/" + parts[0]))));
                command = parts[1];
            }
            Json call = Json.object("toolCallId", "sh" + System.nanoTime());
            session.update(
                    "tool_call",
                    call.with("title", "Shell").with("kind", "execute").with("status", "in_progress"));
            new ProcessBuilder("sh", "-c", command)
                    .directory(new File(cwd))
                    .start()
                    .waitFor();
            session.update("tool_call_update", call.with("status", "completed"));
            session.say(
                    prompt.size() == 1
                            ? "Ran it."
                            : prompt.getLast().get("text").string());
            session.end();
            if (command.endsWith("#last")) {
                peer.answer(peer.expect("session/new"), Json.object("sessionId", "s2"));
                session = peer.session("s2");
            }
        }
    }
}
