package dev.reins.present.export;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.AcpClient;
import dev.reins.client.Session;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.UsageTotal;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.SavedSession;
import dev.reins.testkit.Script;
import dev.reins.testkit.ScriptedAgent;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
    private static final String ATTACK = "<script>alert(1)</script><img src=x onerror=alert(1)>";

    @TempDir
    Path workspace;

    private SessionState turn(String prompt, Script script) {
        try (AcpClient client =
                AcpClient.builder().agent(ScriptedAgent.playing(script)).connect()) {
            Session session = client.newSession(workspace);
            session.prompt(prompt).await();
            return session.state();
        }
    }

    /** The title is the agent's, or else the start of the first prompt, as in a history. */
    private static String export(Export form, SessionState state) {
        String prompt = ((Entry.Message) state.entries().getFirst()).text().replace('\n', ' ');
        SavedSession saved = new SavedSession(
                "ab12",
                null,
                new JournalHeader(AgentIdentity.named("test"), 1, state.id(), "/w", List.of(), null, null, null, false),
                "",
                requireNonNullElse(state.title(), prompt),
                Instant.EPOCH,
                Instant.EPOCH,
                false,
                false,
                false,
                false,
                0,
                UsageTotal.NONE);
        return form.of(saved, state);
    }

    private SessionState withTools() {
        return turn("Rename the\nthing", peer -> {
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
        SessionState session = withTools();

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
        SessionState session = turn(ATTACK, peer -> {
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
        SessionState session = turn("go", peer -> {
            peer.open();
            peer.say("````sh\nmake");
            peer.update("notice", Json.object("severity", "info", "title", "Afterwards"));
            peer.end();
        });

        assertThat(export(Export.MD, session)).endsWith("````sh\nmake\n````\n\n> Afterwards\n");
    }

    @Test
    void everyFormKeepsAQuestionAndHowTheTurnWasStopped() {
        SessionState session = turn("go", peer -> {
            peer.open();
            peer.call("elicitation/create", Json.object("sessionId", peer.sessionId(), "message", "Which one?"));
            peer.end("max_tokens");
        });

        for (Export form : Export.values()) {
            assertThat(export(form, session)).contains("Which one?", "not answered", "token limit");
        }
        assertThat(export(Export.JSONL, session).lines()).hasSize(2);
    }

    @Test
    void markdownOfAnyDepthIsExported() {
        SessionState session = turn("go", peer -> {
            peer.open();
            peer.say("> ".repeat(20_000) + "deep");
            peer.end();
        });

        assertThat(export(Export.HTML, session)).contains("deep");
        assertThat(export(Export.MD, session)).contains("deep");
    }
}
