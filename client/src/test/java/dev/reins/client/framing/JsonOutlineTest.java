package dev.reins.client.framing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonOutlineTest {
    @Test
    void theIdIsFoundAfterAResultOfAnyDepth() {
        String deep = "[".repeat(100_000) + "{\"id\":\"]\"}" + "]".repeat(100_000);
        assertThat(JsonOutline.of(" { \"result\" : " + deep + " , \"id\" : 1e3 } "))
                .isEqualTo("{\"result\":[],\"id\":1e3}");
    }

    @Test
    void theSizeIsBoundedAndTheProtocolsKeysAreKept() {
        StringBuilder frame = new StringBuilder("{\"n\":" + "9".repeat(5000));
        for (int i = 0; i < 1000; i++) {
            frame.append(",\"")
                    .append(i)
                    .append("\":\"")
                    .append("x".repeat(5000))
                    .append('"');
        }
        String outline = JsonOutline.of(frame + ",\"id\":\"a\"}");
        assertThat(outline).hasSizeLessThan(40_000);
        assertThat(Json.parse(outline).get("id").string()).isEqualTo("a");
    }

    @Test
    void aFrameThatBreaksOffGivesWhatWasRead() {
        assertThat(JsonOutline.of("{\"id\":4,\"result\":{\"text\":\"abc")).isEqualTo("{\"id\":4,\"result\":{}}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "42", "[{\"id\":1}]", "log: {\"id\":1}", "{id:1}", "{\"id\":1,\"result\":2} more"})
    void whatIsNoObjectGivesNoJson(String noise) {
        assertThatThrownBy(() -> Json.parse(JsonOutline.of(noise))).isInstanceOf(IllegalArgumentException.class);
    }
}
