package dev.reins.store.search;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.store.history.UserContent;
import dev.reins.store.input.TypedText;
import java.util.List;
import java.util.StringJoiner;

/** Prepares text for the search index, and turns queries and snippets to and from that form. */
final class IndexedText {
    /** These stand around a match in a snippet, so no indexed text may hold them. */
    static final char MARK = '\1';

    /** Parts words for the tokenizer, and is taken out of snippets again. */
    private static final char BREAK = '\u200B';

    private IndexedText() {}

    /** What was said and done in a session, without reasoning and the output of tools. */
    static String of(SessionState state) {
        StringBuilder text = new StringBuilder();
        for (Entry entry : state.entries()) {
            if (entry instanceof Entry.Message message && message.role() != Entry.Message.Role.THOUGHT) {
                text.append(UserContent.text(message)).append('\n');
            } else if (entry instanceof Entry.ToolCall call) {
                text.append(call.title()).append('\n');
            } else if (entry instanceof Entry.Plan plan) {
                plan.steps().forEach(step -> text.append(step.text()).append('\n'));
                text.append(requireNonNullElse(plan.markdown(), "")).append('\n');
            }
        }
        state.subagents().values().forEach(subagent -> text.append(of(subagent)));
        return text.toString();
    }

    /** Scripts that put no space between words get each character indexed as a word, so that any run of them is found. */
    static String indexed(String original) {
        String text = TypedText.normalizeWidth(original);
        StringBuilder parted = new StringBuilder(text.length());
        for (int i = 0, next; i < text.length(); i += Character.charCount(next)) {
            next = text.codePointAt(i);
            if (TypedText.isUnspaced(next)) {
                parted.append(BREAK).appendCodePoint(next).append(BREAK);
            } else {
                parted.appendCodePoint(Character.isISOControl(next) ? ' ' : next);
            }
        }
        return parted.toString();
    }

    /** A query for all the words, each of which may also be the start of a longer one. Nothing in them is an operator. */
    static String query(String typed) {
        StringJoiner query = new StringJoiner(" ");
        for (String word : TypedText.words(typed)) {
            if (word.codePoints().anyMatch(Character::isLetterOrDigit)) {
                query.add("\"" + indexed(word).replace('"', ' ') + "\"*");
            }
        }
        return query.toString();
    }

    static List<String> snippet(String marked) {
        StringBuilder line = new StringBuilder();
        for (char next : marked.strip().toCharArray()) {
            if (next != BREAK && !(next == ' ' && !line.isEmpty() && line.charAt(line.length() - 1) == ' ')) {
                line.append(next);
            }
        }
        return List.of(line.toString().split(String.valueOf(MARK), -1));
    }
}
