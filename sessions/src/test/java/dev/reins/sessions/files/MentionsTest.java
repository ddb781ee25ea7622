package dev.reins.sessions.files;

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
        assertThat(at("see @| now")).isEqualTo(new Mentions.OpenMention(4, 5, ""));
        assertThat(at("a\n(@sr|c now")).isEqualTo(new Mentions.OpenMention(3, 7, "sr"));
        assertThat(at("@\"a fi| and more")).isEqualTo(new Mentions.OpenMention(0, 6, "a fi"));
        assertThat(at("@\"a| b\" c")).isEqualTo(new Mentions.OpenMention(0, 6, "a"));
        assertThat(at("看@a|")).isEqualTo(new Mentions.OpenMention(1, 3, "a"));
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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "请看@app.txt 的内容",
                "（@app.txt）",
                "请看 @app.txt，然后修改",
                "把@app.txt改一下",
                "「@app.txt」を直して",
                "サーバー@app.txtを見て",
                "파일@app.txt를 고쳐",
                "见\u3000＠app.txt\u3000吧",
                "ดู@app.txtหน่อย",
                "@app.txt#L2-L3",
                "@app.txt#L2-3.",
                "@app.txt:2-3",
                "@app.txt:2:5-3:1",
                "@app.txt#2-3的问题",
                "@app.txt#L2C3-L4C1",
                "**@app.txt**",
                "“@app.txt”",
                "@app.txt,then",
                "@app.txt…"
            })
    void aMentionEndsWhereProseOrALineRangeBegins(String prompt) throws IOException {
        Files.createDirectory(root.resolve("app"));
        Path file = Files.createFile(root.resolve("app.txt"));
        assertThat(Mentions.in(prompt, root, home)).containsExactly(file);
    }

    @Test
    void namesInAnyScriptAreToldFromTheSentenceAroundThem() throws IOException {
        Path folder = Files.createDirectory(root.resolve("文档"));
        Path first = Files.createFile(folder.resolve("说明（旧）.md"));
        Path second = Files.createFile(root.resolve("b.txt"));

        assertThat(Mentions.in("比较@文档/说明（旧）.md和@b.txt的区别，再看@文档里的", root, home)).containsExactly(first, second, folder);
        assertThat(Mentions.in("@文档/没有.md @文档/none.md @b.txt.bak @b.txt2 ada@b.txt @b.txt(x)", root, home))
                .isEmpty();
    }

    @Test
    void aCompletionLeavesTheRestOfAnUnspacedSentence() {
        assertThat(at("请看@ap|p的内容")).isEqualTo(new Mentions.OpenMention(2, 6, "ap"));
        assertThat(at("比较@a.txt和@b|")).isEqualTo(new Mentions.OpenMention(9, 11, "b"));
        assertThat(at("请看@a.txt，然后|")).isNull();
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

    private static Mentions.OpenMention at(String marked) {
        return Mentions.at(marked.replace("|", ""), marked.indexOf('|'));
    }
}
