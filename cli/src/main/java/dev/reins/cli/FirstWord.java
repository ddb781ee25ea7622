package dev.reins.cli;

import dev.reins.store.input.Spelling;
import java.util.List;
import java.util.Locale;

/** Tells whether a command line's first word names a command, misspells one, or begins a prompt for the chat. */
final class FirstWord {
    private FirstWord() {}

    /**
     * Whether the words are a prompt. A mistyped command must not reach an agent, so a word near to a command is none if it is alone,
     * or is followed by what could be that command's arguments.
     *
     * @param rest the words after the first
     */
    static boolean beginsPrompt(String first, List<String> rest, List<String> commands) {
        if (commands.contains(first)) {
            return false;
        } else if (hasSpace(first)) {
            return true;
        }
        String word = first.toLowerCase(Locale.ROOT);
        boolean sentence = rest.size() > 1 && rest.stream().noneMatch(FirstWord::hasSpace);
        return sentence
                ? commands.stream().noneMatch(command -> Spelling.isSlipFor(word, command))
                : !word.equals("version") && Spelling.hint(word, commands).isEmpty();
    }

    private static boolean hasSpace(String word) {
        return word.codePoints().anyMatch(Character::isWhitespace);
    }
}
