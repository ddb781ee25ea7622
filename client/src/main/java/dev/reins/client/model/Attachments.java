package dev.reins.client.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.failure.AcpException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLConnection;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Set;

/** Reads a file into the kind of content that suits it. */
final class Attachments {
    /** The formats that models take as pictures. Others, such as SVG, are of more use as text or as a file. */
    private static final Set<String> PICTURES = Set.of("image/png", "image/jpeg", "image/gif", "image/webp");

    private Attachments() {}

    static Content read(Path file) {
        String uri = file.toAbsolutePath().toUri().toString();
        String name = String.valueOf(file.getFileName());
        if (Files.isDirectory(file)) {
            return new Content.Link(uri, name, null);
        }
        byte[] bytes = bytesOf(file);
        String type = URLConnection.guessContentTypeFromName(name);
        if (type != null && PICTURES.contains(type)) {
            return new Content.Image(Base64.getEncoder().encodeToString(bytes), type, uri);
        }
        if (type != null && type.startsWith("audio/")) {
            return new Content.Audio(Base64.getEncoder().encodeToString(bytes), type, uri);
        }
        String text = new String(bytes, UTF_8);
        return text.indexOf('\0') < 0 && Arrays.equals(text.getBytes(UTF_8), bytes)
                ? new Content.TextResource(uri, text, type)
                : new Content.BinaryResource(uri, Base64.getEncoder().encodeToString(bytes), type);
    }

    private static byte[] bytesOf(Path file) {
        String refusal = "Cannot attach " + file + ": ";
        if (!Files.isRegularFile(file)) {
            throw new AcpException(
                    refusal + (Files.exists(file) ? "it is not a regular file." : "there is no such file."));
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(Prompt.MAX_ATTACHMENT_BYTES + 1);
            if (bytes.length > Prompt.MAX_ATTACHMENT_BYTES) {
                throw new AcpException(
                        refusal + "it is larger than the limit of 20 MiB. Name its path in the prompt instead.");
            }
            return bytes;
        } catch (AccessDeniedException e) {
            throw new AcpException(refusal + "you may not read it.", e);
        } catch (IOException e) {
            throw new AcpException(refusal + e.getMessage(), e);
        }
    }
}
