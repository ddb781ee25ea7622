package dev.reins.cli.run;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.Flag;
import dev.reins.cli.console.Console;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.store.input.UsageException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The prompt of a run, from the command line's words, its attachments and stdin.
 *
 * @param given all but the input that nothing on the command line asked for
 * @param input that input, which may still be on its way
 */
public record RunPrompt(Prompt given, PipedInput input) {
    /** Waits for stdin, however long it takes, if there is no word or a {@code -} is the first or the last. */
    public static RunPrompt read(List<String> typed, Arguments arguments, Console console) {
        InputStream piped = console.pipedInput();
        List<String> words = typed.isEmpty() ? List.of("-") : typed;
        // In the middle of unquoted words, a dash is punctuation.
        boolean dashFirst = words.getFirst().equals("-");
        boolean dashLast = !dashFirst && words.getLast().equals("-");
        String text = String.join(" ", words.subList(dashFirst ? 1 : 0, words.size() - (dashLast ? 1 : 0)));
        if ((dashFirst || dashLast) && (piped != null || !typed.isEmpty())) {
            String input = PipedInput.read(System.in, console);
            text = dashFirst ? joined(input, text) : joined(text, input);
        }
        if (text.isBlank()) {
            throw new UsageException("The prompt is empty. Give it as an argument before any --, or on stdin.");
        }
        Prompt prompt = Prompt.of(text);
        try {
            for (String file : arguments.values(Flag.ATTACH)) {
                prompt = prompt.attach(Path.of(file));
            }
        } catch (AcpException e) {
            throw new UsageException(e.reason());
        }
        boolean unasked = piped != null && !dashFirst && !dashLast;
        return new RunPrompt(prompt, unasked ? PipedInput.open(console) : PipedInput.none(console));
    }

    /** The whole prompt, which may have to wait for a pipe. */
    public Prompt await() {
        List<Content> content = new ArrayList<>(given.content());
        content.set(0, new Content.Text(joined(Content.textOf(content.subList(0, 1)), input.await())));
        return new Prompt(content);
    }

    private static String joined(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + "\n\n" + second;
    }
}
