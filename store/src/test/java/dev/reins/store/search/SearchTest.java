package dev.reins.store.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.store.history.HistoryFixture;
import dev.reins.store.history.SavedSession;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    @TempDir
    Path home;

    private HistoryFixture scratch;

    @BeforeEach
    void start() {
        scratch = new HistoryFixture(home);
    }

    private List<String> titles(String text) {
        return scratch.search().find(text, 10).stream()
                .map(hit -> hit.session().title())
                .toList();
    }

    @Test
    void aWordIsFoundHoweverItWasCutIntoChunksAndTheSnippetMarksIt() {
        scratch.save("ask", HistoryFixture.answering("The Crème bru", "lée is\nready."));
        scratch.save("other", "nothing");

        assertThat(scratch.search().find("BRULEE", 10))
                .singleElement()
                .extracting(SearchHit::snippet)
                .isEqualTo(List.of("ask The Crème ", "brulée", " is ready."));
        assertThat(titles("ask crem")).containsExactly("ask");
        assertThat(titles("ask nothing")).isEmpty();
    }

    @Test
    void aSessionThatCannotBeReadIsNamedAndTheRestAreSearched() throws IOException {
        SavedSession newer = scratch.save("newer", "heron");
        scratch.save("older", "heron");
        Path journal = scratch.file(newer.id());
        Files.writeString(journal, Files.readString(journal).replaceFirst("\"version\":1", "\"version\":9"));

        assertThat(titles("heron")).containsExactly("older");
        assertThat(scratch.warnings).singleElement().asString().contains(newer.id(), "format version 9");
    }

    @Test
    void wordsAreFoundInScriptsWithoutSpaces() {
        scratch.save("forest", "今日は森林を歩きました");

        assertThat(scratch.search().find("森林", 10).getFirst().snippet()).containsExactly("forest 今日は", "森林", "を歩きました");
        assertThat(titles("林森")).isEmpty();
    }

    @Test
    void theWidthOfLettersAndTheKindOfSpaceDoNotMatter() {
        scratch.save("narrow", "本番ｻｰﾊﾞｰ設定を確認。ＡＰＩ２");
        scratch.save("wide", "サーバーのapi2、先修复登录，再看别的错误");

        for (String text : List.of("ｻｰﾊﾞｰ", "サーバー", "サーハ\u3099ー", "api2", "ＡＰＩ", "api\u00A0サーバー")) {
            assertThat(titles(text)).as(text).containsExactlyInAnyOrder("narrow", "wide");
        }
        assertThat(titles("错误\u3000修复")).containsExactly("wide");
    }

    @Test
    void anIndexOfAnEarlierVersionGoesWhenASessionIsDeleted() throws IOException {
        Path earlier = Files.writeString(
                Files.createDirectories(home.resolve("cache/search")).resolve("index-1.db"), "words");
        scratch.search().dropDeleted();

        assertThat(earlier).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"foo-bar", "\"foo", "NOT", "a.b(c)", "title:", "foo*", "it's", "NEAR(", "^foo", "c++ ;--"})
    void nothingTypedIsAnOperator(String text) {
        scratch.save("code", "foo-bar NOT a.b(c) title: it's NEAR( c++");

        assertThat(titles(text)).containsExactly("code");
    }

    @Test
    void theIndexFollowsNewTurnsTitlesAndDeletionsAndKeepsNoDeletedWord() throws IOException {
        SavedSession session = scratch.save("start", "zeppelin");
        assertThat(titles("quokka")).isEmpty();
        scratch.turn(session, "quokka", peer -> {
            peer.initialize(HistoryFixture.LOADS);
            peer.answer(peer.expect("session/load"), Json.object());
            peer.awaitPrompt();
            peer.end();
        });
        assertThat(titles("quokka zeppelin")).containsExactly("start");
        scratch.history.rename(session, "Walrus");
        assertThat(titles("walrus")).containsExactly("Walrus");

        scratch.history.delete(session, () -> {});
        scratch.search().dropDeleted();
        assertThat(SearchIndex.fileIn(home.resolve("cache/search")))
                .content(StandardCharsets.ISO_8859_1)
                .doesNotContain("zeppelin", "quokka");
    }

    @Test
    void aDamagedOrLostIndexIsMadeAgainAndIsPrivate() throws IOException {
        scratch.save("start", "zeppelin");
        Path index = SearchIndex.fileIn(home.resolve("cache/search"));
        assertThat(titles("zeppelin")).hasSize(1);

        Files.writeString(index, "not a database ".repeat(1000));
        assertThat(titles("zeppelin")).hasSize(1);
        Files.delete(index);
        assertThat(titles("zeppelin")).hasSize(1);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(index)))
                .isEqualTo("rw-------");
    }

    @Test
    void aFileInPlaceOfTheIndexsFolderOrAFolderInPlaceOfAFileIsReplaced() throws IOException {
        scratch.save("start", "zeppelin");
        Path folder = Files.createDirectories(home.resolve("cache")).resolve("search");
        Files.writeString(folder, "in the way");
        assertThat(titles("zeppelin")).hasSize(1);

        try (var files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
                Files.createDirectories(file.resolve("inner"));
            }
        }
        assertThat(titles("zeppelin")).hasSize(1);
    }
}
