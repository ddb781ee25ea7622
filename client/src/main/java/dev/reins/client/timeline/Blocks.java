package dev.reins.client.timeline;

import dev.reins.client.model.Content;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Content that grows by chunks, at the cost of the chunk. Adjacent text is one block. */
final class Blocks {
    private final List<Content> closed = new ArrayList<>();
    private final StringBuilder tail = new StringBuilder();
    private final WholeCharacters whole = new WholeCharacters();
    private int textLength;
    private @Nullable List<Content> cached;

    /** Adds a chunk, and gives what listeners may be told of it; null if that is nothing yet. */
    @Nullable
    Content append(Content content) {
        cached = null;
        if (!(content instanceof Content.Text chunk)) {
            closeTail(closed);
            tail.setLength(0);
            closed.add(content);
            return content;
        }
        String text = whole.next(chunk.text());
        tail.append(text);
        textLength += text.length();
        return text.isEmpty() ? null : new Content.Text(text);
    }

    void replace(List<Content> content) {
        closed.clear();
        tail.setLength(0);
        whole.reset();
        textLength = 0;
        cached = null;
        content.forEach(this::append);
    }

    List<Content> content() {
        if (cached == null) {
            List<Content> all = new ArrayList<>(closed);
            closeTail(all);
            cached = Collections.unmodifiableList(all);
        }
        return cached;
    }

    int textLength() {
        return textLength;
    }

    String text() {
        return Content.textOf(content());
    }

    private void closeTail(List<Content> into) {
        if (!tail.isEmpty()) {
            into.add(new Content.Text(tail.toString()));
        }
    }
}
