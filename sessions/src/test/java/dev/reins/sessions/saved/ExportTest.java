package dev.reins.sessions.saved;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.present.export.Export;
import dev.reins.sessions.Desk;
import dev.reins.store.history.SavedSession;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
    private static final String ATTACK = "<script>alert(1)</script><img src=x onerror=alert(1)>";

    @TempDir
    Path home;

    private Desk desk;

    @BeforeEach
    void start() {
        desk = new Desk(home);
    }

    private String export(Export form, SavedSession session) {
        return form.of(session, desk.state(session.id()));
    }

    private SavedSession withTools() {
        return desk.save("Rename the\nthing", peer -> {
            peer.open();
            peer.think("Which thing?");
            Json diff =
                    Json.object("type", "diff", "path", "/w/a.txt", "oldText", "same\nold\n", "newText", "same\nnew\n");
            peer.update(
                    "tool_call",
                    Json.object(
                            "toolCallId",
                            "t",
                            "title",
                            "Edit a.txt",
                            "status",
                            "completed",
                            "content",
                            Json.array(diff)));
            peer.update("subagent_update", Json.object("sessionId", "child", "title", "Checker"));
            peer.session("child").say("Checked it.");
            peer.say("It is **done**.");
            peer.end();
        });
    }

    @Test
    void everyFormHoldsEachPartOnce() {
        SavedSession session = withTools();

        for (Export form : Export.values()) {
            for (String part : List.of("Rename the", "Which thing?", "Edit a.txt", "Checked it.", "It is ")) {
                assertThat(export(form, session)).containsOnlyOnce(part);
            }
        }
        assertThat(export(Export.MD, session)).contains("## User\n\nRename", "```diff\n", " same\n-old\n+new\n```");
        assertThat(export(Export.HTML, session)).contains("<strong>done</strong>", "<del>-old</del>");
    }

    @Test
    void jsonLinesGiveTheSessionAndThenItsEntries() {
        List<Json> lines =
                export(Export.JSONL, withTools()).lines().map(Json::parse).toList();

        assertThat(lines)
                .extracting(line -> line.get("type").string())
                .containsExactly("session", "message", "message", "tool_call", "subagent", "message", "message");
        assertThat(lines.get(5).get("subagent").string()).isEqualTo("child");
    }

    @Test
    void nothingInAConversationRunsOrLoadsInAPage() {
        SavedSession session = desk.save(ATTACK, peer -> {
            peer.open();
            peer.update("session_info_update", Json.object("title", "</title>" + ATTACK));
            peer.update("tool_call", Json.object("toolCallId", "t", "title", ATTACK, "rawOutput", "```\n" + ATTACK));
            peer.say(ATTACK + "\n\n[a](javascript:alert(1)) ![b](https://example.com/b.png) [c](data:text/html,x)");
            peer.end();
        });

        assertThat(export(Export.HTML, session))
                .doesNotContain("<script", "<img", "javascript:", "data:text", "<link")
                .contains("&lt;script&gt;");
        String rendered = org.commonmark.renderer.html.HtmlRenderer.builder()
                .build()
                .render(org.commonmark.parser.Parser.builder().build().parse(export(Export.MD, session)));
        assertThat(rendered).doesNotContain("<script", "<img");
    }

    @Test
    void anAnswerCutOffInACodeBlockDoesNotSwallowWhatFollows() {
        SavedSession session = desk.save("go", peer -> {
            peer.open();
            peer.say("````sh\nmake");
            peer.update("notice", Json.object("severity", "info", "title", "Afterwards"));
            peer.end();
        });

        assertThat(export(Export.MD, session)).endsWith("````sh\nmake\n````\n\n> Afterwards\n");
    }

    @Test
    void markdownOfAnyDepthIsExported() {
        SavedSession session = desk.save("go", "> ".repeat(20_000) + "deep");

        assertThat(export(Export.HTML, session)).contains("deep");
        assertThat(export(Export.MD, session)).contains("deep");
    }
}
