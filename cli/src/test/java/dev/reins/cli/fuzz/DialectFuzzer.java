package dev.reins.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.automation.report.ModelJson;
import dev.reins.client.Playback;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Traffic;
import dev.reins.client.model.UsageTotal;
import dev.reins.present.export.Export;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.SavedSession;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Records of both dialects, damaged and in any order, into a session. Its state can always be had and exported, and does
 * not depend on who has listened or looked.
 */
public final class DialectFuzzer {
    private static final JournalHeader HEADER =
            new JournalHeader(AgentIdentity.named("a"), 1, "s", "/w", List.of(), null, null, null, false);
    private static final SavedSession SAVED = new SavedSession(
            "id",
            null,
            HEADER,
            "agent",
            "title",
            Instant.EPOCH,
            Instant.EPOCH,
            false,
            false,
            false,
            false,
            0,
            UsageTotal.NONE);

    private DialectFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        FuzzInput fuzz = new FuzzInput(input);
        List<Event> events = new ArrayList<>();
        Playback watched = new Playback(events::add);
        Playback unwatched = new Playback();
        List<SessionState> states = new ArrayList<>();
        List<Integer> hashes = new ArrayList<>();
        while (fuzz.hasMore()) {
            Traffic record = RecordMutator.next(fuzz);
            watched.add(record);
            unwatched.add(record);
            states.add(watched.state());
            hashes.add(states.getLast().hashCode());
        }
        assertThat(states.stream().map(SessionState::hashCode).toList())
                .as("earlier states")
                .isEqualTo(hashes);
        SessionState state = unwatched.state();
        assertThat(state).isEqualTo(watched.state());
        assertThat(state.entries().stream().map(Entry::id).toList()).doesNotHaveDuplicates();
        events.forEach(event -> assertThat(ModelJson.of(event).isObject()).isTrue());
        for (Export form : Export.values()) {
            assertThat(form.of(SAVED, state)).isNotEmpty();
        }
    }
}
