package dev.reins.server.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Entry.Message.Role;
import dev.reins.client.model.SessionState;
import dev.reins.store.masking.Masker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RowCacheTest {
    private static final String SECRET = "sk-made*up*-9f8e7d6c5b4a";

    private final List<Entry> entries = new ArrayList<>();
    private final RowCache rows = new RowCache(Path.of("/work"), new Masker(Map.of("SHOP_KEY", SECRET)));

    private void say(Role role) {
        entries.add(new Entry.Message("m" + entries.size(), role, List.of(new Content.Text("Words"))));
    }

    private void turn(int thoughts) {
        say(Role.USER);
        for (int i = 0; i < thoughts; i++) {
            say(Role.THOUGHT);
        }
        say(Role.AGENT);
    }

    private void summary() {
        entries.add(new Entry.Summary("s" + entries.size(), 1, "Done."));
    }

    private Json window(@Nullable Integer from, String... opened) {
        SessionState state = new SessionState(
                "s", null, Activity.IDLE, List.copyOf(entries), List.of(), List.of(), null, null, Map.of());
        return PageJson.write(rows.window(state, from, Set.of(opened), true));
    }

    private static List<String> shown(Json window, String field) {
        return window.get("rows").fields().values().stream()
                .map(row -> row.get(field).string(""))
                .toList();
    }

    @Test
    void noRowShowsASecretOrMoreThanItsFirstLettersWhileItIsStreamed() {
        for (int length = 1; length <= SECRET.length(); length++) {
            String text = "It is " + SECRET.substring(0, length);
            List<Entry> growing = List.of(
                    new Entry.Message("t", Role.THOUGHT, List.of(new Content.Text(text))),
                    new Entry.Message("m", Role.AGENT, List.of(new Content.Text(text))),
                    new Entry.Terminal("c", "echo " + SECRET, null, text, false, null, false));
            SessionState state =
                    new SessionState("s", null, Activity.RUNNING, growing, List.of(), List.of(), null, null, Map.of());

            assertThat(PageJson.write(rows.window(state, null, Set.of("t", "c"), false))
                            .toString())
                    .contains(length == SECRET.length() ? "It is ***" : "It is", "echo ***")
                    .doesNotContain("sk-m", "9f8e");
        }
    }

    @Test
    void aSummaryFoldsTheStepsBeforeItButNoPromptAnswerOrNotice() {
        turn(1);
        entries.add(new Entry.Notice("n", "warning", "Slow", null));
        say(Role.AGENT);
        turn(0);
        summary();
        turn(1);

        assertThat(shown(window(null), "kind"))
                .containsExactly(
                        "user", "fold", "notice", "agent", "user", "agent", "summary", "user", "aside", "agent");
        assertThat(shown(window(null), "title")).contains("2 steps");
    }

    @Test
    void nothingFoldsUnderAReaderWhoHasLeftTheEnd() {
        turn(1);
        window(null);
        summary();

        assertThat(shown(window(0), "kind")).containsExactly("user", "aside", "agent", "summary");
        assertThat(shown(window(null), "kind")).containsExactly("user", "fold", "agent", "summary");
    }

    @Test
    void aWindowIsFilledWithWhatIsShownAndAnOpenFoldIsReadAStretchAtATime() {
        for (int i = 0; i < 20; i++) {
            turn(300);
            summary();
        }
        Json latest = window(null);
        assertThat(shown(latest, "kind")).hasSize(50).endsWith("user", "fold", "agent", "summary");
        int first = latest.get("first").integer().intValue();
        String fold = shown(latest, "id").get(47);

        Json opened = window(first, fold);

        assertThat(shown(opened, "id"))
                .hasSize(200)
                .startsWith(shown(latest, "id").getFirst());
        while (opened.get("later").hasValue()) {
            opened = window(opened.get("later").integer().intValue(), fold);
        }
        assertThat(shown(opened, "kind")).endsWith("aside", "agent", "summary");
        assertThat(shown(window(latest.get("earlier").integer().intValue()), "kind"))
                .hasSize(80);
    }
}
