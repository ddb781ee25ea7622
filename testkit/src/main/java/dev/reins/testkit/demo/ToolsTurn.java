package dev.reins.testkit.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CancellationException;

/** The turn with a diff, which is never applied, and a terminal. */
final class ToolsTurn {
    private static final String ECHOED = "Hello from the demo terminal";
    private static final String COMMAND = "echo " + ECHOED;

    private ToolsTurn() {}

    static void play(DemoTurn turn) {
        String path = Path.of(turn.session.cwd, "reins-demo.txt").toString();
        Json diff =
                Json.object("type", "diff", "path", path, "oldText", "Hello, wrold!\n", "newText", "Hello, world!\n");
        String edit = turn.startTool(Json.object("title", "Show an edit to reins-demo.txt", "kind", "edit")
                .with("status", "in_progress")
                .with("locations", Json.array(Json.object("path", path, "line", 1)))
                .with("content", Json.array(diff)));
        turn.pause(80);
        turn.finishTool(edit, "completed");

        String terminal;
        if (turn.client.isV2()) {
            terminal = ownTerminal(turn);
        } else if (turn.client.runsTerminals()) {
            terminal = clientTerminal(turn);
        } else {
            terminal = "This client offers no terminal, so no command ran.\n";
        }
        turn.say("The diff was only shown: no file changed. " + terminal);
    }

    private static String ownTerminal(DemoTurn turn) {
        DemoSession session = turn.session;
        Json terminal = Json.object("terminalId", DemoSession.newId("terminal"));
        String tool = startCommand(turn);
        session.show(
                session.id, "terminal_update", terminal.with("command", COMMAND).with("cwd", session.cwd));
        attach(turn, tool, terminal);
        String data = Base64.getEncoder().encodeToString((ECHOED + "\n").getBytes(UTF_8));
        session.show(session.id, "terminal_output_chunk", terminal.with("data", data));
        session.show(session.id, "terminal_update", terminal.with("exitStatus", Json.object("exitCode", 0)));
        saveOutput(turn, tool, ECHOED + "\n");
        turn.finishTool(tool, "completed");
        return "The terminal was the agent's own, and its output is canned.\n";
    }

    private static String clientTerminal(DemoTurn turn) {
        String tool = startCommand(turn);
        Json created = create(turn);
        if (!created.at("result", "terminalId").isString()) {
            turn.finishTool(tool, "failed");
            return QuestionTurns.refused("terminal", created);
        }
        Json terminal = Json.object("terminalId", created.at("result", "terminalId"));
        try {
            attach(turn, tool, terminal);
            Json exit = turn.await(turn.ask(AcpMethods.TERMINAL_WAIT_FOR_EXIT, terminal));
            Json output = turn.await(turn.ask(AcpMethods.TERMINAL_OUTPUT, terminal));
            String printed = output.at("result", "output").string("");
            saveOutput(turn, tool, printed);
            boolean succeeded = exit.at("result", "exitCode").equals(Json.of(0));
            turn.finishTool(tool, succeeded ? "completed" : "failed");
            String success = "Your terminal printed `" + printed.strip() + "`.\n";
            return succeeded ? success : "The command failed in your terminal.\n";
        } finally {
            turn.ask(AcpMethods.TERMINAL_RELEASE, terminal);
        }
    }

    private static Json create(DemoTurn turn) {
        DemoClient.PendingRequest request =
                turn.ask(AcpMethods.TERMINAL_CREATE, Json.object("command", "echo", "args", List.of(ECHOED)));
        try {
            return turn.await(request);
        } catch (CancellationException cancelled) {
            // The client may have created it all the same.
            var unused = request.reply().thenAccept(reply -> {
                if (reply.at("result", "terminalId").isString()) {
                    turn.ask(AcpMethods.TERMINAL_RELEASE, Json.object("terminalId", reply.at("result", "terminalId")));
                }
            });
            throw cancelled;
        }
    }

    private static String startCommand(DemoTurn turn) {
        return turn.startTool(Json.object("title", COMMAND, "kind", "execute", "status", "in_progress")
                .with("rawInput", Json.object("command", COMMAND)));
    }

    private static void attach(DemoTurn turn, String tool, Json terminal) {
        Json content = Json.array(terminal.with("type", "terminal"));
        turn.session.show(turn.session.id, "tool_call_update", Json.object("toolCallId", tool, "content", content));
    }

    /** A terminal does not outlive its connection, so history keeps its text. */
    private static void saveOutput(DemoTurn turn, String tool, String output) {
        Json content = Json.array(Json.object("type", "content", "content", DemoTurn.text(output)));
        turn.session.save(turn.session.id, "tool_call_update", Json.object("toolCallId", tool, "content", content));
    }
}
