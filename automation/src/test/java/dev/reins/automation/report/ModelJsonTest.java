package dev.reins.automation.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.model.Content;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Event;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModelJsonTest {
    @Test
    void aCaseOfAUnionNamesItsTypeAndKeysAreSnakeCase() {
        assertThat(ModelJson.of(new Event.MessageChunk("s", "e", new Content.Text("hi"))))
                .hasToString("""
                {"type":"message_chunk","session_id":"s","entry_id":"e","content":{"type":"text","text":"hi"}}""");
    }

    @Test
    void wordsAndEnumsAreStringsAndNullIsKept() {
        var declined = List.of(new Decision("q1", "form", "Name?", false, Decision.Decider.TURN_END, null, null));
        assertThat(ModelJson.of(new TurnResult(StopReason.REFUSAL, "", null, declined, true, null)))
                .hasToString("""
                {"stop_reason":"refusal","text":"","usage":null,"declined":[{"question_id":"q1","subject":"form",\
                "title":"Name?","granted":false,"by":"turn_end","reason":null,"action":null}],"empty":true,"error":null}""");
    }

    @Test
    void aNumberThatJsonCannotHoldIsNull() {
        assertThat(ModelJson.of(new ContextUsage(1, 2, Double.POSITIVE_INFINITY, "USD"))
                        .get("cost")
                        .isNull())
                .isTrue();
    }
}
