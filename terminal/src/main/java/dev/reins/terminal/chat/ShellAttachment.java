package dev.reins.terminal.chat;

import dev.reins.client.conventions.OutputAddress;
import dev.reins.client.model.Content;
import dev.reins.present.wording.Escapes;
import dev.reins.store.history.PromptParts;
import dev.reins.terminal.text.Line;
import java.util.List;

/** Makes and recognises the attachment that holds the output of a command of the user's. */
final class ShellAttachment {
    private static final int MAX_NAME_CELLS = 40;

    private ShellAttachment() {}

    /** Its address differs from those of the {@code others}, since a prompt has each address once. */
    static Content of(String command, String ending, List<String> output, List<Content> others) {
        String name = Line.of(Escapes.oneLine(command)).cut(MAX_NAME_CELLS).text();
        List<String> taken = others.stream().map(PromptParts::addressOf).toList();
        String address = OutputAddress.of(name, 1);
        for (int run = 2; taken.contains(address); run++) {
            address = OutputAddress.of(name, run);
        }
        String text = "The user ran this command in the workspace (" + ending + "):\n$ " + command + "\n"
                + (output.isEmpty() ? "It printed nothing." : String.join("\n", output));
        return new Content.TextResource(address, text, "text/plain");
    }

    static boolean isOne(Content attachment) {
        return attachment instanceof Content.TextResource resource && OutputAddress.isOne(resource.uri());
    }
}
