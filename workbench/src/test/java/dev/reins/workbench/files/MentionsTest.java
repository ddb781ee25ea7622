package dev.reins.workbench.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MentionsTest {
    @TempDir
    Path root;

    @TempDir
    Path home;

    @Test
    void theMentionUnderTheCaretIsFoundButNoAddress() {
        assertThat(at("see @| now")).isEqualTo(new Mentions.Typing(4, 5, ""));
        assertThat(at("a\n(@sr|c now")).isEqualTo(new Mentions.Typing(3, 7, "sr"));
        assertThat(at("@\"a fi| and more")).isEqualTo(new Mentions.Typing(0, 6, "a fi"));
        assertThat(at("@\"a| b\" c")).isEqualTo(new Mentions.Typing(0, 6, "a"));
        assertThat(at("看@a|")).isEqualTo(new Mentions.Typing(1, 3, "a"));
        assertThat(List.of("me@exam|ple.com", "@a |", "|@a", "@\"a b\"|", "|"))
                .allSatisfy(text -> assertThat(at(text)).isNull());
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.txt", "a b.txt", "say \"x\"", "back\\slash\\", "~", "what?", "größe", "a@b", "$&"})
    void whatIsSpelledIsReadBack(String name) throws IOException {
        Path file = Files.createFile(root.resolve(name));
        assertThat(Mentions.in("Read " + Mentions.spell(name) + ", please", root, home))
                .containsExactly(file);
    }

    @Test
    void aPromptNamesEachFileOnceWhateverPunctuationFollows() throws IOException {
        Path file = Files.createFile(root.resolve("a.txt"));
        Path folder = Files.createDirectory(root.resolve("src"));
        Path own = Files.createFile(home.resolve("notes"));
        Files.createFile(root.resolve("example.com"));
        String prompt = "(@a.txt:12:3), @src/? @./a.txt @Override me@example.com @... @/ @ and @~/notes's end";
        assertThat(Mentions.in(prompt, root, home)).containsExactly(file, folder, own);
    }

    @Test
    void aPathIsReadAsTerminalsDropIt() throws IOException {
        Path file = Files.createFile(home.resolve("it's ä (1).png"));
        List<String> forms = List.of(
                file + " ",
                "\"" + file + "\"",
                "'" + home + "/it'\\''s ä (1).png' ",
                home + "/it\\'s\\ ä\\ \\(1\\).png ",
                file.toUri() + "\n",
                "file://localhost" + file,
                "~/it's ä (1).png");
        assertThat(forms)
                .allSatisfy(form -> assertThat(Mentions.path(form, root, home)).isEqualTo(file));
        assertThat(List.of("", " ", "''", "missing", "a\0b", "file://%", "file:///%zz"))
                .allSatisfy(form -> assertThat(Mentions.path(form, root, home)).isNull());
    }

    private static Mentions.Typing at(String marked) {
        return Mentions.at(marked.replace("|", ""), marked.indexOf('|'));
    }
}
