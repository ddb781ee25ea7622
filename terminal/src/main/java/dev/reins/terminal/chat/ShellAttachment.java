package dev.reins.terminal.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.OutputAddress;
import dev.reins.client.model.Content;
import dev.reins.present.wording.Escapes;
import dev.reins.store.history.PromptParts;
import dev.reins.terminal.text.Line;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;

/** Makes and recognises the attachment that holds the output of a command of the user's. */
public final class ShellAttachment {
    private static final int MAX_NAME_CELLS = 40;

    private ShellAttachment() {}

    /** Its address differs from those of the {@code others}, since a prompt has each address once. */
    static Content of(String command, String ending, List<String> output, List<Content> others) {
        String name = Line.of(Escapes.oneLine(command)).cut(MAX_NAME_CELLS).text();
        String first = OutputAddress.SCHEME + URLEncoder.encode(name, UTF_8);
        List<String> taken = others.stream().map(PromptParts::addressOf).toList();
        String address = first;
        for (int run = 2; taken.contains(address); run++) {
            address = first + "#" + run;
        }
        String text = "The user ran this command in the workspace (" + ending + "):\n$ " + command + "\n"
                + (output.isEmpty() ? "It printed nothing." : String.join("\n", output));
        return new Content.TextResource(address, text, "text/plain");
    }

    static boolean isOne(Content attachment) {
        return attachment instanceof Content.TextResource resource
                && resource.uri().startsWith(OutputAddress.SCHEME);
    }

    /** What any attachment is called on the screen. */
    public static String label(Content attachment) {
        String name = PromptParts.nameOf(attachment);
        return isOne(attachment)
                ? "output of "
                        + URLDecoder.decode(
                                name.substring(OutputAddress.SCHEME.length()).replaceFirst("#.*", ""), UTF_8)
                : name;
    }
}
