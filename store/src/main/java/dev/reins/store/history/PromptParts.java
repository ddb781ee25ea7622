package dev.reins.store.history;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.OutputAddress;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Converts between a {@link Prompt} and the parts that a person edits: one text, and attachments. */
public final class PromptParts {
    private PromptParts() {}

    /**
     * An attachment that is there twice is sent once.
     *
     * @throws IllegalArgumentException if there is neither text nor an attachment
     */
    public static Prompt prompt(String text, List<Content> attachments) {
        List<Content> content = new ArrayList<>(text.isBlank() ? List.of() : List.of(new Content.Text(text)));
        Set<String> seen = new HashSet<>();
        attachments.stream().filter(piece -> seen.add(addressOf(piece))).forEach(content::add);
        return new Prompt(content);
    }

    public static List<Content> attachmentsOf(Prompt prompt) {
        return prompt.content().stream()
                .filter(piece -> !(piece instanceof Content.Text))
                .toList();
    }

    /**
     * Reads a file as the kind of content that suits it.
     *
     * @throws AcpException if it cannot be attached
     */
    public static Content file(Path path) {
        return Prompt.of("").attach(path.normalize()).content().getLast();
    }

    public static Content link(String address) {
        return new Content.Link(address, address, null);
    }

    public static String addressOf(Content attachment) {
        return switch (attachment) {
            case Content.Image image -> requireNonNullElse(image.uri(), "");
            case Content.Audio audio -> requireNonNullElse(audio.uri(), "");
            case Content.Link link -> link.uri();
            case Content.TextResource resource -> resource.uri();
            case Content.BinaryResource resource -> resource.uri();
            case Content.Text _, Content.Unknown _ -> "";
        };
    }

    /** A file's name, a link's whole address, or which command an output is of. */
    public static String nameOf(Content attachment) {
        String address = addressOf(attachment);
        if (OutputAddress.isOne(address)) {
            return OutputAddress.label(address);
        }
        try {
            boolean file = address.startsWith("file:");
            return file ? String.valueOf(Path.of(URI.create(address)).getFileName()) : address;
        } catch (IllegalArgumentException e) {
            return address;
        }
    }
}
