package dev.reins.client.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file into the kind of content that suits it. */
final class Attachments {
    /**
     * How the formats begin that models take as pictures. Others, such as SVG, are of more use as text or as a file. A model's
     * service refuses a picture whose type is not that of its bytes, and then every later prompt of the session.
     */
    private static final Pattern PICTURE = Pattern.compile(
            "(?<png>\\x89PNG\r\n\\x1A\n)|(?<jpeg>\\xFF\\xD8\\xFF)|(?<gif>GIF8[79]a)|(?<webp>RIFF.{4}WEBP)",
            Pattern.DOTALL);

    private static final List<String> PICTURE_FORMATS = List.of("png", "jpeg", "gif", "webp");
    private static final int SIGNATURE_BYTES = 12;

    private Attachments() {}

    static Content read(Path file) {
        String uri = file.toAbsolutePath().toUri().toString();
        String name = String.valueOf(file.getFileName());
        if (Files.isDirectory(file)) {
            return new Content.Link(uri, name, null);
        }
        byte[] bytes = bytesOf(file);
        Matcher picture = PICTURE.matcher(new String(bytes, 0, Math.min(SIGNATURE_BYTES, bytes.length), ISO_8859_1));
        boolean isPicture = picture.lookingAt();
        for (String format : PICTURE_FORMATS) {
            if (isPicture && picture.group(format) != null) {
                return new Content.Image(Base64.getEncoder().encodeToString(bytes), "image/" + format, uri);
            }
        }
        String type = URLConnection.guessContentTypeFromName(name);
        if (type != null && PICTURE_FORMATS.contains(type.replace("image/", ""))) {
            // The name is wrong, as that of a Git LFS pointer or a saved error page is.
            type = null;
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
