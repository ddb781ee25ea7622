package dev.reins.client.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.process.ProcessTable.ProcessRow;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pids cannot be recycled on demand, so these tests script the table. */
class TreeMembersTest {
    private static final long OUR_SESSION = 7;
    private static final long MARKED = 666;
    private static final ProcessRow LEADER = new ProcessRow(100, 50, 100, 10);

    private List<ProcessRow> rows = List.of(LEADER);
    private long now;
    private final TreeMembers members = new TreeMembers(
            new ProcessTable() {
                @Override
                public ProcessRow row(long pid) {
                    return rows.stream()
                            .filter(row -> row.pid() == pid)
                            .findAny()
                            .orElse(null);
                }

                @Override
                public List<ProcessRow> since(long leader) {
                    return rows;
                }

                @Override
                public boolean hasVariable(ProcessRow row, String variable) {
                    return row.pid() == MARKED;
                }
            },
            LEADER.pid(),
            "MARKER");

    private List<Long> aMinuteLater(ProcessRow... table) {
        rows = List.of(table);
        now += 60_000_000_000L;
        return members.scan(now).stream().map(ProcessRow::pid).toList();
    }

    @Test
    void aRecycledPidAndItsChildrenAreStrangers() {
        assertThat(aMinuteLater(LEADER, new ProcessRow(101, 100, 100, 11))).containsExactly(100L, 101L);
        assertThat(aMinuteLater(new ProcessRow(100, 1, 100, 90), new ProcessRow(101, 100, 100, 91)))
                .isEmpty();
    }

    @Test
    void aGroupThatWasOnceEmptyIsAStrangers() {
        assertThat(aMinuteLater()).isEmpty();
        assertThat(aMinuteLater(new ProcessRow(102, 1, 100, 90))).isEmpty();
    }

    @Test
    void aLeaderlessGroupCountsOnlyWhileAKnownMemberIsInIt() {
        ProcessRow orphan = new ProcessRow(101, 1, 100, 11);
        assertThat(aMinuteLater(orphan)).containsExactly(101L);
        assertThat(aMinuteLater(orphan, new ProcessRow(102, 1, 100, 50))).containsExactly(101L, 102L);
        assertThat(aMinuteLater(new ProcessRow(103, 1, 100, 90))).isEmpty();
    }

    @Test
    void aLeaderThatHasNotLeftOurSessionYetDoesNotBringItIn() {
        ProcessRow early = new ProcessRow(100, 50, OUR_SESSION, 10);
        ProcessRow neighbour = new ProcessRow(101, 50, OUR_SESSION, 11);
        assertThat(aMinuteLater(early, neighbour)).containsExactly(100L);
        assertThat(aMinuteLater(early, neighbour)).containsExactly(100L);
    }

    @Test
    void aMarkedProcessBringsItsChildrenButNotAStrangersSession() {
        assertThat(aMinuteLater(
                        new ProcessRow(300, 1, 300, 20),
                        new ProcessRow(MARKED, 300, 300, 21),
                        new ProcessRow(667, MARKED, 300, 22)))
                .containsExactly(MARKED, 667L);
    }
}
