package dev.reins.store.masking;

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
    void theEnvironmentsAddressesAndHeadersLoseTheirCredentials() {
        Masker started = new Masker(Map.of(
                "DATABASE_URL", "postgres://app:correcthorse@db/inventory",
                "SLACK_WEBHOOK_URL", "https://hooks.test/services/T0aB1cD2eF3gH4iJ",
                "AUTH_HEADER", "Bearer opensesame",
                "BUILD_URL", "https://ci.test/runs/9f86d081884c7d65"));

        assertThat(started.text("correcthorse inventory T0aB1cD2eF3gH4iJ opensesame 9f86d081884c7d65"))
                .isEqualTo("*** inventory *** *** 9f86d081884c7d65");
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
    void everyMcpValueIsMaskedInPlaceAndOnlyTheSecretsElsewhere() {
        String opening = masked("""
                {"method":"session/new","params":{"mcpServers":[
                {"name":"db","args":["--api-key","argument-value","-v"],"env":[{"name":"A","value":"x1"},{"name":"B","value":"long-value"}]},
                {"name":"web","url":"https://h/?token=q1","headers":[{"name":"X","value":"Bearer header-value"}]}]}}""");

        assertThat(opening).contains("\"db\"", "\"A\"", "\"-v\"").doesNotContain("x1", "q1", "-value");
        assertThat(masker.text("long-value header-value argument-value x1")).isEqualTo("long-value *** *** x1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NODE_ENV          | production
            AWS_REGION        | eu-central-1
            MODEL             | claude-3-5-sonnet-20241022
            MODEL             | meta-llama/Llama-3.1-70B-Instruct
            PROJECT           | MyProject2024
            CLASS             | AbstractSingletonProxyFactoryBean
            OWNER             | ada@example.com
            ROOT              | /nowhere/a1b2c3d4e5f6a7b8/src
            API_URL           | https://api2x7k9q1z4w8.example.com/v1/workspaces?sort_key=created_at
            DATABASE_URL      | postgres://localhost:5432/inventory
            IMAGE             | ghcr.io/acme/server@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b
            TOKEN_URL         | https://login.example.com/oauth2/token
            KEY_VAULT_NAME    | payments-vault
            JIRA_PROJECT_KEY  | PLATFORM
            AUTH_METHOD       | browser-login
            API_KEY_HEADER    | X-Api-Key
            JWT_TOKEN_ISSUER  | accounts-service
            PROJECT           | MyProject2024App
            POSTGRES_PASSWORD | postgres
            Content-Type      | application/json
            """)
    void aHarmlessSettingStaysInTheConversation(String name, String value) {
        masker.rememberIfSecret(name, value);

        assertThat(masker.text("Use " + value + " now")).isEqualTo("Use " + value + " now");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GITHUB_PAT   | plain words here                              | plain words here
            dbPass       | correcthorse                                  | correcthorse
            Cookie       | session=opensesame                            | session=opensesame
            FORGE        | ghp_madeUpMadeUp                              | ghp_madeUpMadeUp
            X-Custom     | madeupDd0004xyz                               | madeupDd0004xyz
            PRIMARY_KEY  | q8Zr3Lk0/Vw7+Yb2Nc5Xh1Td==                    | q8Zr3Lk0/Vw7+Yb2Nc5Xh1Td==
            DATABASE_URL | postgres://ada:correcthorse@db/app            | correcthorse
            HOOK         | https://hooks.test/s/T0aB1cD2eF3gH4iJ/send    | T0aB1cD2eF3gH4iJ
            HEADERS      | {"Authorization": "Bearer opensesame"}        | opensesame
            """)
    void aSecretIsKnownByItsNameOrItsLook(String name, String value, String secret) {
        masker.rememberIfSecret(name, value);

        assertThat(masker.text("Use " + secret + " now")).isEqualTo("Use *** now");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --header,Authorization: Bearer opensesame         | --header,Authorization: ***
            --header=Authorization:Bearer opensesame          | --header=Authorization:***
            -H,X-Api-Key: opensesame,-H,Accept: text/plain    | -H,X-Api-Key: ***,-H,Accept: text/plain
            --auth,oauth,--auth=none,--auth,ada:pw,--pat,opensesame | --auth,oauth,--auth=none,--auth,***,--pat,***
            --apiKey=opensesame,--no-auth,serve               | --apiKey=***,--no-auth,serve
            -e,GH_TOKEN=opensesame,-e,GH_TOKEN,image          | -e,GH_TOKEN=***,-e,GH_TOKEN,image
            --env=DB_PASS=opensesame,--env=MODE=production    | --env=DB_PASS=***,--env=MODE=production
            postgres://ada:opensesame@db/app                  | postgres://***@db/app
            https://h.test/mcp?api_key=opensesame&v=1         | https://h.test/mcp?api_key=***&v=1
            jdbc:sqlserver://db;user=sa;password=opensesame   | jdbc:sqlserver://db;user=sa;password=***
            Server=db;User Id=sa;Pwd=opensesame;Encrypt=yes   | Server=db;User Id=sa;Pwd=***;Encrypt=yes
            host=db password='opensesame' dbname=app          | host=db password='***' dbname=app
            ada:opensesame@tcp(db:3306)/app                   | ada:***@tcp(db:3306)/app
            --config,{"apiKey":"opensesame"}                  | --config,{"apiKey":"***"}
            -c,exec server --token opensesame --verbose       | -c,exec server --token *** --verbose
            --token,opensesame,--key,${KEY},@scope/pkg@1.2.3  | --token,***,--key,${KEY},@scope/pkg@1.2.3
            """)
    void aServersArgumentsLoseTheirSecretsWhichAreMaskedFromThenOn(String given, String shown) {
        assertThat(masker.serverArguments(List.of(given.split(",", -1)))).containsExactly(shown.split(",", -1));
        assertThat(masker.text("opensesame production")).isEqualTo("*** production");
    }

    @Test
    void aVersionOfAGrowingResultThatEndsInsideASecretLosesThatEnd() {
        assertThat(masked("""
                {"params":{"update":{"sessionUpdate":"tool_call_update","rawOutput":"is hub-token-123"}}}""")).contains("\"is ***\"");
    }

    @Test
    void aTerminalsOutputIsMaskedInsideItsBase64() {
        String frame = "{\"params\":{\"update\":{\"output\":{\"data\":\"%s\"}}}}";

        assertThat(masked(frame.formatted(ChunkRecord.encode("a hub-token-1234"))))
                .isEqualTo(frame.formatted(ChunkRecord.encode("a ***")));
    }

    @Test
    void noMaskHidesASecondCommandFromWhoeverApprovesIt() {
        assertThat(masker.forApproval("curl -u hub-token-1234 https://$(reboot)@host"))
                .isEqualTo("curl -u *** https://$(***)@host");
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
            [a](https://h/?token=t).               | [a](https://h/?token=***).
            https://h/?key=$KEY&token={t}&secret=  | https://h/?key=$KEY&token={t}&secret=
            db://${USER}:${PASSWORD}@h             | db://${USER}:${PASSWORD}@h
            :// :// x:                             | :// :// x:
            """)
    void urlsLoseTheirCredentialsAndNothingElse(String text, String expected) {
        assertThat(masker.text(text)).isEqualTo(expected);
    }

    @Test
    void outputThatIsSentWholeAgainAndAgainGivesAwayThreeCharactersOfASecretAtMost() {
        String secret = "hub-token-1234";
        for (int length = 4; length <= secret.length(); length++) {
            String output = "it is " + secret.substring(0, length);
            String update = """
                    {"params":{"update":{"sessionUpdate":"tool_call_update","toolCallId":"t","status":"in_progress",\
                    "content":[{"type":"content","content":{"type":"text","text":"%s"}}],"rawOutput":{"output":"%1$s"}}}}""";
            assertThat(masked(update.formatted(output))).isEqualTo(update.formatted("it is ***"));
            String polled = "{\"id\":1,\"result\":{\"output\":\"%s\"}}";
            assertThat(masked(polled.formatted(output))).isEqualTo(polled.formatted("it is ***"));
        }
    }

    @Test
    void theLastOutputOfAToolKeepsAnEndThatOnlyStartsLikeASecret() {
        String update = """
                {"params":{"update":{"sessionUpdate":"tool_call_update","toolCallId":"t","status":"completed",\
                "rawOutput":"see hub-"}}}""";
        assertThat(masked(update)).isEqualTo(update);
    }
}
