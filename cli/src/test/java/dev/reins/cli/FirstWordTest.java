package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FirstWordTest {
    private static boolean isPrompt(String line) {
        List<String> words =
                Stream.of(line.split(" ")).map(word -> word.replace('_', ' ')).toList();
        List<String> commands =
                Main.COMMANDS.stream().map(command -> command.spec().name()).toList();
        return FirstWord.beginsPrompt(words.getFirst(), words.subList(1, words.size()), commands);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fix_the_bug",
                "fix the bug",
                "add a test",
                "run_the_tests",
                "summarise",
                "explain Main.java",
                "修复这个错误"
            })
    void wordsThatAreNoCommandAreAPrompt(String line) {
        assertThat(isPrompt(line)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run the tests",
                "sesions",
                "sess",
                "PS",
                "version",
                "rnu hello",
                "sessoins export abc",
                "strat login fix_it"
            })
    void aCommandOrASlipForOneIsNoPrompt(String line) {
        assertThat(isPrompt(line)).isFalse();
    }
}
