package dev.reins.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.cli.arguments.Arguments;
import dev.reins.cli.arguments.Flag;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Prompt;
import dev.reins.client.transport.Transport;
import dev.reins.workbench.usage.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the prompt from the command line's words, stdin and attachments. */
final class Prompts {
    private Prompts() {}

    /** Stdin is read only for a word {@code -} or for want of any word, since a script may have left it open. */
    static Prompt read(Arguments arguments, @Nullable InputStream stdin) {
        List<String> words = arguments.words().isEmpty() ? List.of("-") : arguments.words();
        int dash = words.indexOf("-");
        // In the middle of unquoted words, a dash is punctuation.
        boolean piped = dash == 0 || words.getLast().equals("-");
        String text = String.join(" ", words);
        if (piped) {
            String input = textOf(stdin != null || arguments.words().isEmpty() ? stdin : System.in);
            String rest =
                    String.join(" ", dash == 0 ? words.subList(1, words.size()) : words.subList(0, words.size() - 1));
            text = rest.isEmpty() ? input : dash == 0 ? input + "\n\n" + rest : rest + "\n\n" + input;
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
        return prompt;
    }

    private static String textOf(@Nullable InputStream stdin) {
        if (stdin == null) {
            return "";
        }
        try {
            byte[] bytes = stdin.readNBytes(Transport.MAX_FRAME_BYTES + 1);
            if (bytes.length > Transport.MAX_FRAME_BYTES) {
                throw new UsageException("The prompt on stdin is larger than the limit of "
                        + (Transport.MAX_FRAME_BYTES >> 20) + " MiB. Name the file in the prompt instead.");
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.substring(text.startsWith("\uFEFF") ? 1 : 0)
                    .replace("\r\n", "\n")
                    .stripTrailing();
        } catch (CharacterCodingException e) {
            throw new UsageException(
                    "The prompt on stdin is not UTF-8 text. Save it as UTF-8, or send it with --attach.");
        } catch (IOException e) {
            throw new UsageException("Cannot read the prompt from stdin: " + e.getMessage() + ".");
        }
    }
}
