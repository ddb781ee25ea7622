package dev.reins.client.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.process.ProcessTable.Row;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pids cannot be recycled on demand, so these tests script the table. */
class MembersTest {
    private static final long OUR_SESSION = 7;
    private static final long MARKED = 666;
    private static final Row LEADER = new Row(100, 50, 100, 10);

    private List<Row> rows = List.of(LEADER);
    private long now;
    private final Members members = new Members(
            new ProcessTable() {
                @Override
                public Row row(long pid) {
                    return rows.stream()
                            .filter(row -> row.pid() == pid)
                            .findAny()
                            .orElse(null);
                }

                @Override
                public List<Row> since(long leader) {
                    return rows;
                }

                @Override
                public boolean carries(Row row, String variable) {
                    return row.pid() == MARKED;
                }
            },
            LEADER.pid(),
            "MARKER");

    private List<Long> aMinuteLater(Row... table) {
        rows = List.of(table);
        now += 60_000_000_000L;
        return members.look(now).stream().map(Row::pid).toList();
    }

    @Test
    void aRecycledPidAndItsChildrenAreStrangers() {
        assertThat(aMinuteLater(LEADER, new Row(101, 100, 100, 11))).containsExactly(100L, 101L);
        assertThat(aMinuteLater(new Row(100, 1, 100, 90), new Row(101, 100, 100, 91)))
                .isEmpty();
    }

    @Test
    void aGroupThatWasOnceEmptyIsAStrangers() {
        assertThat(aMinuteLater()).isEmpty();
        assertThat(aMinuteLater(new Row(102, 1, 100, 90))).isEmpty();
    }

    @Test
    void aLeaderlessGroupCountsOnlyWhileAKnownMemberIsInIt() {
        Row orphan = new Row(101, 1, 100, 11);
        assertThat(aMinuteLater(orphan)).containsExactly(101L);
        assertThat(aMinuteLater(orphan, new Row(102, 1, 100, 50))).containsExactly(101L, 102L);
        assertThat(aMinuteLater(new Row(103, 1, 100, 90))).isEmpty();
    }

    @Test
    void aLeaderThatHasNotLeftOurSessionYetDoesNotBringItIn() {
        Row early = new Row(100, 50, OUR_SESSION, 10);
        Row neighbour = new Row(101, 50, OUR_SESSION, 11);
        assertThat(aMinuteLater(early, neighbour)).containsExactly(100L);
        assertThat(aMinuteLater(early, neighbour)).containsExactly(100L);
    }

    @Test
    void aMarkedProcessBringsItsChildrenButNotAStrangersSession() {
        assertThat(aMinuteLater(new Row(300, 1, 300, 20), new Row(MARKED, 300, 300, 21), new Row(667, MARKED, 300, 22)))
                .containsExactly(MARKED, 667L);
    }
}
