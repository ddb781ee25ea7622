package dev.reins.workbench.masking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskerTest {
    private final Masker masker = new Masker(Map.of(
            "REINS_TOKEN", "hub-token-1234",
            "OPENAI_API_KEY", "sk-é\"/quoted",
            "MAX_TOKENS", "100000000",
            "SHORT_KEY", "abc",
            "SSH_KEY", System.getProperty("java.home"),
            "EDITOR", "emacsclient"));

    private String masked(String frame) {
        return masker.traffic(new Traffic(Instant.EPOCH, Traffic.Source.AGENT, frame, Json.parse(frame)))
                .text();
    }

    @Test
    void secretVariablesAreMaskedAndOthersAreNot() {
        String harmless = " 100000000 abc emacsclient " + System.getProperty("java.home");
        assertThat(masker.text("hub-token-1234" + harmless)).isEqualTo("***" + harmless);
    }

    @Test
    void noWayOfEscapingHidesASecret() {
        assertThat(masked("{\"a\":[{\"b\":\"x sk-\\u00e9\\\"\\/quoted y\"}]}"))
                .isEqualTo("{\"a\":[{\"b\":\"x *** y\"}]}");
    }

    @Test
    void aFrameWithoutSecretsKeepsItsExactText() {
        String frame = "{ \"a\" : \"\\u00e9\", \"n\": 1.0e0 }";
        assertThat(masked(frame)).isEqualTo(frame);
    }

    @Test
    void everyMcpValueIsMaskedInPlaceAndWhereverItTurnsUpLater() {
        String opening = masked("""
                {"method":"session/new","params":{"mcpServers":[
                {"name":"db","args":["--api-key","argument-value","-v"],"env":[{"name":"A","value":"x1"},{"name":"B","value":"long-value"}]},
                {"name":"web","url":"https://h/?token=q1","headers":[{"name":"X","value":"Bearer header-value"}]}]}}""");

        assertThat(opening).contains("\"db\"", "\"A\"", "\"-v\"").doesNotContain("x1", "q1", "-value");
        assertThat(masker.text("long-value header-value argument-value x1")).isEqualTo("*** *** *** x1");
    }

    @Test
    void aValueIsMaskedAsAnAgentWouldLogIt() {
        List.of("quo\"te\\back-ü", "first-line\nsecond-line", "token part-of-it", "hunter2")
                .forEach(masker::remember);

        assertThat(masker.text("quo\\\"te\\\\back-ü quo\\\"te\\\\back-\\u00fc second-line part-of-it hunter2"))
                .isEqualTo("*** *** *** *** ***");
    }

    @Test
    void idsAndTheProtocolsWordsStayButNothingInAToolsInputDoes() {
        List.of("completed", "4242424242", "x1").forEach(masker::remember);

        assertThat(masked("""
                {"sessionId":"completed-1","status":"completed","title":"completed",\
                "rawInput":{"status":"completed","pin":4242424242,"value":"x1","completed":1}}""")).isEqualTo("""
                {"sessionId":"completed-1","status":"completed","title":"***",\
                "rawInput":{"status":"***","pin":"***","value":"***","***":1}}""");
    }

    @Test
    void aTerminalKeepsOnlyItsHarmlessVariables() {
        assertThat(masked("""
                {"params":{"env":[{"name":"GH_TOKEN","value":"t1"},{"name":"CI","value":"yes"}]}}""")).contains("yes").doesNotContain("t1");
    }

    @Test
    void aCommandLineLosesTheValuesOfSecretFlags() {
        assertThat(masker.arguments(List.of(
                        "env", "API_KEY=a", "agent", "--token", "b", "--password=c", "--model", "m", "key", "d")))
                .containsExactly(
                        "env", "API_KEY=***", "agent", "--token", "***", "--password=***", "--model", "m", "key", "d");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            see https://ada:p@ss@host/x now        | see https://***@host/x now
            https://ghp123@host                    | https://***@host
            redis://:pw@host,redis://:pw2@other    | redis://***@host,redis://***@other
            https://h/p?a=1&access_token=t&b=2     | https://h/p?a=1&access_token=***&b=2
            https://h/?to=https://u:p@i            | https://h/?to=https://***@i
            ssh://git@host/repo                    | ssh://git@host/repo
            https://host/@scope/x and ada@host     | https://host/@scope/x and ada@host
            :// :// x:                             | :// :// x:
            """)
    void urlsLoseTheirCredentialsAndNothingElse(String text, String expected) {
        assertThat(masker.text(text)).isEqualTo(expected);
    }
}
