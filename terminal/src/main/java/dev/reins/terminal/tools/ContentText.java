package dev.reins.terminal.tools;

import dev.reins.client.conventions.OutputAddress;
import dev.reins.client.model.Content;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns content into text, with a marker on a line of its own for what a terminal cannot show. */
public final class ContentText {
    private ContentText() {}

    public static String text(List<Content> content) {
        StringBuilder text = new StringBuilder();
        content.forEach(piece -> append(text, piece));
        return text.toString();
    }

    public static void append(StringBuilder text, Content piece) {
        boolean midLine = !text.isEmpty() && text.charAt(text.length() - 1) != '\n';
        String lead = midLine ? "\n[" : "[";
        text.append(
                switch (piece) {
                    case Content.Text words -> words.text();
                    case Content.Image image -> lead + data("image", image.uri(), image.mimeType(), image.data());
                    case Content.Audio audio -> lead + data("audio", audio.uri(), audio.mimeType(), audio.data());
                    case Content.BinaryResource file -> lead + data("file", file.uri(), file.mimeType(), file.data());
                    case Content.TextResource output
                    when OutputAddress.isOne(output.uri()) -> lead + OutputAddress.label(output.uri()) + "]\n";
                    case Content.TextResource file -> lead + "file: " + name(file.uri()) + "]\n";
                    case Content.Link link -> lead + "link: " + link.uri() + "]\n";
                    case Content.Unknown unknown ->
                        lead + "content: " + unknown.json().get("type").string("unknown") + "]\n";
                });
    }

    private static String data(String kind, @Nullable String uri, @Nullable String type, String base64) {
        long kilobytes = Math.ceilDiv(base64.length() * 3L / 4, 1024);
        return kind + ": " + (uri == null || uri.startsWith("data:") ? "" : name(uri) + ", ")
                + (type == null ? "" : type + ", ") + kilobytes + " KB]\n";
    }

    private static String name(String uri) {
        return uri.startsWith("file:") ? uri.substring(uri.lastIndexOf('/') + 1) : uri;
    }
}
