package dev.reins.server.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ViewPatchesTest {
    private static final ConversationRow FIRST = new ConversationRow.SummaryRow("a", "Title", "Done");

    private static RowCache.RowWindow window(String text, Integer earlier) {
        return new RowCache.RowWindow(
                Map.of(1, FIRST, 3, new ConversationRow.SummaryRow("b", "Title", text)), 1, earlier, null, false);
    }

    @Test
    void aPatchHoldsOnlyWhatWasAddedToAText() {
        assertThat(ViewPatches.between(window("It is", null), window("It is done", null)))
                .hasToString("[\"o\",{\"rows\":[\"o\",{\"3\":[\"o\",{\"text\":[\"+\",\" done\"]}]}]}]");
    }

    @Test
    void aFieldThatBecomesNullIsRemovedAndOneThatStaysNullIsNeverSent() {
        assertThat(ViewPatches.between(window("", 7), window("", null))).hasToString("[\"o\",{\"earlier\":null}]");
        assertThat(ViewPatches.between(window("", null), window("", null))).isEqualTo(Json.ABSENT);
        assertThat(ViewPatches.between(null, window("", null)).toString()).doesNotContain("null", "earlier");
    }

    @Test
    void aRowOfAnotherKindLosesTheFieldsOfTheOldOne() {
        assertThat(ViewPatches.between(FIRST, new ConversationRow.FoldRow("a", false, "Title")))
                .hasToString("[\"o\",{\"kind\":[\"=\",\"fold\"],\"opened\":[\"=\",false],\"text\":null}]");
    }

    @Test
    void aPartThatIsTheSameObjectIsNotLookedInto() {
        List<Object> unwritable = List.of(new Object());
        assertThat(ViewPatches.between(List.of(unwritable, 1), List.of(unwritable, 2)))
                .hasToString("[\"a\",2,{\"1\":[\"=\",2]}]");
    }
}
