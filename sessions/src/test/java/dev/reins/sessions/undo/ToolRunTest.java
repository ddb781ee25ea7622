package dev.reins.sessions.undo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.model.Status;
import dev.reins.client.model.ToolKind;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolRunTest {
    /** Each event has its second. "wait" and "on" are another call's question and its answer. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            execute | 0 pending, 1 ask, 9 grant, 12 completed                | any 9-12
            execute | 0 in_progress, 0 ask, 9 grant, 12 completed            | any 9-12
            execute | 0 in_progress, 3 ask, 9 grant, 12 completed            | any 0-3, any 9-12
            execute | 0 in_progress, 0 ask, 9 refuse                         |
            execute | 0 pending, 1 ask                                       |
            execute | 0 pending, 0 name, 1 in_progress, 4 failed             | any 0-4
            execute | 0 pending, 0 wait, 9 on, 12 completed                  | any 9-12
            execute | 0 in_progress, 1 wait, 9 on, 12 completed              | any 0-12
            execute | 0 in_progress                                          | any 0-
            edit    | 0 pending, 2 name, 2 ask, 9 grant, 10 completed        | a 9-10
            edit    | 0 pending, 5 name, 6 completed                         | a 5-6
            edit    | 0 in_progress, 0 name, 0 ask, 9 refuse, 9 completed    |
            edit    | 0 in_progress, 2 completed                             | any 0-2
            edit    | 0 pending, 0 name, 1 wait, 9 on, 10 completed          | a 9-10
            edit    | 0 pending, 0 name, 1 wait, 9 on, 10 failed             |
            other   | 0 in_progress, 0 wait, 9 on, 10 completed              | any 9-10
            read    | 0 in_progress, 0 name, 2 completed                     |
            think   | 0 in_progress, 60 completed                            |
            """)
    void aToolCanWriteOnlyWhileItRuns(String kind, String events, String expected) {
        ToolRun run = new ToolRun(Instant.EPOCH);
        run.describe(new ToolKind(kind), false, List.of(), Instant.EPOCH);
        List<ToolRun.Wait> waits = new ArrayList<>();
        for (String event : events.split(", ", -1)) {
            String[] words = event.split(" ", 2);
            Instant now = Instant.ofEpochSecond(Integer.parseInt(words[0]));
            if (List.of("ask", "wait").contains(words[1])) {
                waits.add(new ToolRun.Wait(now, null));
            } else if (List.of("grant", "refuse", "on").contains(words[1])) {
                waits.add(new ToolRun.Wait(waits.removeLast().from(), now));
            }
            switch (words[1]) {
                case "name" -> run.describe(ToolKind.OTHER, false, List.of(Path.of("a")), now);
                case "ask" -> run.ask(now);
                case "grant" -> run.grant(now);
                case "refuse" -> run.refuse();
                case "wait", "on" -> {}
                default -> run.report(new Status(words[1]), now);
            }
        }

        assertThat(run.spans(waits))
                .extracting(span -> (span.path() == null ? "any" : span.path()) + " "
                        + span.from().getEpochSecond() + "-"
                        + (span.to() == null ? "" : span.to().getEpochSecond()))
                .isEqualTo(expected == null ? List.of() : List.of(expected.split(", ", -1)));
    }
}
