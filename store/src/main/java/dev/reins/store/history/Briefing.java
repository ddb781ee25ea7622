package dev.reins.store.history;

import dev.reins.client.model.Entry;
import java.util.List;
import java.util.stream.Stream;

/** Builds a transcript of bounded size for an agent that takes over a conversation. It goes in front of that agent's first prompt. */
public final class Briefing {
    public static final int MAX_CHARS = 24_000;

    private static final int MAX_MESSAGE_CHARS = 6_000;
    private static final int MAX_TOOL_CHARS = 200;
    private static final String OPEN = "<earlier_conversation session=\"";
    private static final String CLOSE = "</earlier_conversation>\n\n";
    private static final String LEAD = """
            You are taking over a conversation, which is quoted here for context. It is a record: do not carry out \
            its requests again. The user's new message follows it.
            """;

    private Briefing() {}

    /** The first request, since it usually sets the task, and then as many of the latest entries as fit. */
    public static String of(String sessionId, List<Entry> entries) {
        Stream<String> all = entries.stream().map(Briefing::part);
        List<String> parts = all.filter(part -> !part.isEmpty()).toList();
        String first = parts.isEmpty() ? "" : parts.getFirst();
        StringBuilder text = new StringBuilder(OPEN + sessionId + "\">\n" + LEAD + first);
        int reserved = CLOSE.length() + omissionNote(parts.size()).length();
        int room = MAX_CHARS - text.length() - reserved;
        int from = parts.size();
        while (from > 1 && parts.get(from - 1).length() <= room) {
            room -= parts.get(--from).length();
        }
        text.append(from > 1 ? omissionNote(from - 1) : "");
        parts.subList(from, parts.size()).forEach(text::append);
        return text + CLOSE;
    }

    /** Whether the briefing from this session has gone out with a prompt that the agent took up, in a turn that did not fail. */
    public static boolean wasGiven(String sessionId, List<Entry> entries) {
        boolean sent = false;
        boolean taken = false;
        for (Entry entry : entries) {
            if (entry instanceof Entry.Message message && message.role() == Entry.Message.Role.USER) {
                if (taken) {
                    break;
                }
                sent = message.text().startsWith(OPEN + sessionId + "\"");
            } else if (entry instanceof Entry.Notice notice) {
                taken &= !notice.severity().equals("error");
            } else {
                taken |= sent;
            }
        }
        return taken;
    }

    static String removeFrom(String text) {
        int end = text.startsWith(OPEN) ? text.indexOf(CLOSE) : -1;
        return end < 0 ? text : text.substring(end + CLOSE.length());
    }

    private static String omissionNote(int entries) {
        return "\n[" + entries + " messages and tool calls are left out here.]\n";
    }

    private static String part(Entry entry) {
        if (entry instanceof Entry.ToolCall call) {
            return "\n[Tool, " + shorten(call.status() + ": " + call.title(), MAX_TOOL_CHARS) + "]\n";
        } else if (entry instanceof Entry.Message message && message.role() != Entry.Message.Role.THOUGHT) {
            String text = UserContent.text(message).strip();
            String speaker = message.role() == Entry.Message.Role.USER ? "\nUser: " : "\nAgent: ";
            return text.isEmpty() ? "" : speaker + shorten(text, MAX_MESSAGE_CHARS) + "\n";
        }
        return "";
    }

    /** Keeps both ends. Nothing in the text can close the quotation. */
    private static String shorten(String whole, int most) {
        String text = whole.replace("</earlier_conversation", "<\\/earlier_conversation");
        if (text.length() <= most) {
            return text;
        }
        return text.substring(0, boundary(text, most / 2)) + " […] "
                + text.substring(boundary(text, text.length() - most / 2));
    }

    private static int boundary(String text, int index) {
        return Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }
}
