package dev.reins.client.model;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.AcpException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What the user sends: text and attachments. An attachment that the agent cannot take is sent as a link to it.
 *
 * @param content at least one piece
 */
public record Prompt(List<Content> content) {
    /** The largest file that {@link #attach} takes, in bytes. */
    public static final int MAX_ATTACHMENT_BYTES = 20 << 20;

    /** Refuses an empty prompt. */
    public Prompt {
        content = List.copyOf(content);
        if (content.isEmpty()) {
            throw new IllegalArgumentException("A prompt needs text or an attachment");
        }
    }

    /** A prompt of text. */
    public static Prompt of(String text) {
        return new Prompt(List.of(new Content.Text(requireNonNull(text))));
    }

    /** This prompt with one more piece. */
    public Prompt with(Content piece) {
        List<Content> longer = new ArrayList<>(content);
        longer.add(piece);
        return new Prompt(longer);
    }

    /**
     * This prompt with a file, which is read now, as an image, sound, text or binary data. A folder becomes a link.
     *
     * @throws AcpException if the file cannot be read or is past {@link #MAX_ATTACHMENT_BYTES}
     */
    public Prompt attach(Path file) {
        return with(Attachments.read(file));
    }

    /** The prompt's text, without its attachments. */
    public String text() {
        return Content.textOf(content);
    }
}
