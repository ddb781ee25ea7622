package dev.reins.client.timeline;

import dev.reins.client.model.Content;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Content that grows by chunks, at the cost of the chunk. Adjacent text is one block, and is held once. */
final class ContentBuffer {
    private final SurrogateJoiner whole = new SurrogateJoiner();
    private List<Content> settled = List.of();

    /** The text that has come since the content was last asked for. */
    private @Nullable StringBuilder tail;

    private int textLength;

    /** Adds a chunk, and gives what listeners may be told of it; null if that is nothing yet. */
    @Nullable
    Content append(Content content) {
        if (!(content instanceof Content.Text chunk)) {
            settled = GrowingList.append(content(), content);
            return content;
        }
        String text = whole.next(chunk.text());
        if (text.isEmpty()) {
            return null;
        }
        tail = tail == null ? new StringBuilder(text) : tail.append(text);
        textLength += text.length();
        return new Content.Text(text);
    }

    void replace(List<Content> content) {
        settled = List.of();
        tail = null;
        whole.reset();
        textLength = 0;
        content.forEach(this::append);
    }

    List<Content> content() {
        if (tail != null) {
            String text = tail.toString();
            tail = null;
            if (!settled.isEmpty() && settled.getLast() instanceof Content.Text(String before)) {
                text = before.concat(text);
                settled = settled.subList(0, settled.size() - 1);
            }
            Content block = new Content.Text(text);
            settled = settled.isEmpty() ? List.of(block) : GrowingList.append(settled, block);
        }
        return settled;
    }

    int textLength() {
        return textLength;
    }

    String text() {
        return Content.textOf(content());
    }
}
