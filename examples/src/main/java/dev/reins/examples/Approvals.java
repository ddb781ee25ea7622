package dev.reins.examples;

import dev.reins.client.AcpClient;
import dev.reins.client.Policy;
import dev.reins.client.Session;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.TurnResult;
import dev.reins.client.transport.AgentCommand;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;

/** {@code Approvals PROMPT COMMAND…} streams the answer, grants reads, and asks you about everything else. */
public final class Approvals {
    public static void main(String[] args) {
        var keyboard = new Scanner(System.in, Charset.defaultCharset());
        try (var client = AcpClient.builder()
                .agent(AgentCommand.of(List.of(args).subList(1, args.length)))
                .permissions(Policy.reads())
                .answerWith(question -> ask(question, keyboard))
                .connect()) {
            Session session = client.newSession(Path.of("."));
            session.on(Event.MessageChunk.class, chunk -> System.out.print(printable(chunk.text())));
            TurnResult result = session.prompt(args[0]).await();
            System.out.printf(
                    "%n[%s, %d declined]%n",
                    result.stopReason().value(), result.declined().size());
        }
    }

    /** It may block: a session's questions come one at a time, and the stream goes on meanwhile. */
    private static Answer ask(Question question, Scanner keyboard) {
        if (!(question instanceof Question.Permission request)) {
            return Answer.decline();
        }
        String what = request.command() != null ? request.command() : request.title();
        System.out.printf("%nAllow \"%s\"? [y/N] ", printable(what));
        boolean yes = keyboard.hasNextLine() && keyboard.nextLine().strip().equalsIgnoreCase("y");
        return yes ? Answer.accept() : Answer.decline();
    }

    /** An agent's text could otherwise move the cursor and hide what it asks for. */
    private static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "");
    }
}
