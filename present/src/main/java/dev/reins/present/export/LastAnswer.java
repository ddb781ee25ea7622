package dev.reins.present.export;

import dev.reins.client.model.Entry;
import dev.reins.client.model.Entry.Message.Role;
import dev.reins.present.markdown.MarkdownParsers;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;

/** The parts of a conversation that people copy. Each is empty if there is none. */
public final class LastAnswer {
    private LastAnswer() {}

    /** The agent's messages in the latest turn that has any. */
    public static String last(List<Entry> entries) {
        Deque<String> messages = new ArrayDeque<>();
        for (Entry entry : entries.reversed()) {
            if (entry instanceof Entry.Message message && message.role() == Role.AGENT) {
                messages.push(message.text().strip());
            } else if (entry instanceof Entry.Message message && message.role() == Role.USER && !messages.isEmpty()) {
                break;
            }
        }
        return String.join("\n\n", messages);
    }

    /** The last fenced block of that answer. It has no final line break, which a shell would take for Enter. */
    public static String lastCode(List<Entry> entries) {
        Deque<Node> nodes = new ArrayDeque<>(List.of(MarkdownParsers.BLOCKS.parse(last(entries))));
        for (Node node = nodes.poll(); node != null; node = nodes.poll()) {
            if (node instanceof FencedCodeBlock code) {
                return code.getLiteral().stripTrailing();
            }
            for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
                nodes.push(child);
            }
        }
        return "";
    }
}
