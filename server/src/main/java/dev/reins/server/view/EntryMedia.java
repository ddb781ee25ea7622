package dev.reins.server.view;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.ToolContent;
import dev.reins.store.history.PromptParts;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists an entry's content that is not text. A row only names it, and the page asks for the bytes when it draws it. */
public final class EntryMedia {
    public record Medium(
            MediumKind kind,
            int index,
            String name,
            @Nullable String href) {}

    public enum MediumKind {
        IMAGE,
        AUDIO,
        FILE
    }

    private static final Pattern PLAYABLE = Pattern.compile("(?:image|audio)/[\\w.+-]++");

    private EntryMedia() {}

    /** In the order by which the page numbers it. */
    public static List<Content> of(Entry entry) {
        Stream<Content> all = switch (entry) {
            case Entry.Message message -> message.content().stream();
            case Entry.Relay relay -> relay.content().stream();
            case Entry.ToolCall call ->
                call.content().stream()
                        .flatMap(piece -> piece instanceof ToolContent.Output(Content content)
                                ? Stream.of(content)
                                : Stream.empty());
            default -> Stream.empty();
        };
        return all.filter(content -> !(content instanceof Content.Text)).toList();
    }

    /** A {@code data:} address, which is empty for anything but an image or a sound. */
    public static String address(Content content) {
        return switch (content) {
            case Content.Image image -> address(image.mimeType(), image.data());
            case Content.Audio audio -> address(audio.mimeType(), audio.data());
            default -> "";
        };
    }

    private static String address(String type, String data) {
        return PLAYABLE.matcher(type).matches() ? "data:" + type + ";base64," + data : "";
    }

    /** Without {@code files}, only images and sounds. */
    static List<Medium> listed(List<Content> content, boolean files) {
        return IntStream.range(0, content.size())
                .filter(i ->
                        files || content.get(i) instanceof Content.Image || content.get(i) instanceof Content.Audio)
                .limit(100)
                .mapToObj(i -> named(content.get(i), i))
                .toList();
    }

    static Medium named(Content content, int index) {
        MediumKind kind = content instanceof Content.Image
                ? MediumKind.IMAGE
                : content instanceof Content.Audio ? MediumKind.AUDIO : MediumKind.FILE;
        String name = switch (content) {
            case Content.Link link -> link.name();
            case Content.Unknown(Json json) -> json.get("type").string("Unknown content");
            default -> PromptParts.nameOf(content);
        };
        String href =
                content instanceof Content.Link link && MarkdownElements.isLinkable(link.uri()) ? link.uri() : null;
        return new Medium(kind, index, PageText.line(name, 200), href);
    }
}
