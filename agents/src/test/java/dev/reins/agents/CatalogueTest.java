package dev.reins.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogueTest extends MachineFixture {
    private Agent builtIn(String name) {
        return builder().offline(true).build().find(name).orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "claude,    @agentclientprotocol/claude-agent-acp, INTERACTIVE",
        "codex,     @agentclientprotocol/codex-acp,        INTERACTIVE",
        "gemini,    @google/gemini-cli --acp,              ENVIRONMENT",
        "copilot,   @github/copilot --acp,                 INTERACTIVE",
        "opencode,  opencode-ai acp,                       PRE_CONFIGURED",
        "codebuddy, @tencent-ai/codebuddy-code --acp,      ENVIRONMENT",
        "qwen,      @qwen-code/qwen-code --acp,            ENVIRONMENT",
        "pi,        pi-acp,                                INTERACTIVE"
    })
    void aPresetThatIsNotHereIsInstalledAtItsLatestVersion(String id, String rest, SignIn.Strategy strategy)
            throws IOException {
        npm("");
        Agent agent = find(id);
        assumeTrue(agent.detected().isEmpty(), "it is installed for all users");
        assertThat(started(agent)).isEqualTo(rest.replaceFirst("^\\S+", "$0@3.1.4"));
        assertThat(agent.strategy()).isEqualTo(strategy);
    }

    @Test
    void aPresetNeedsNoCatalogue() {
        assertThat(Agents.preset("claude-acp").id()).isEqualTo("claude");
        assertThatThrownBy(() -> Agents.preset("clod")).hasMessageContaining("claude, codex, gemini");
    }

    @Test
    void aMissingNativeProgramSaysHowToInstallItAndIsFoundOnceItIsThere() throws IOException {
        assertThatThrownBy(builtIn("kiro")::command)
                .hasMessageContaining("kiro-cli")
                .hasMessageContaining("https://kiro.dev");
        Path program = program("../.local/bin/kiro-cli", "");
        assertThat(builtIn("kiro").installed()).isTrue();
        assertThat(builtIn("kiro").command().argv()).containsExactly(program.toString(), "acp");
    }

    @Test
    void aCopyOnThisMachineStandsInForARegistryEntryThatCannotStart() throws IOException {
        Path program = program("gemini", "");
        publish(npx("gemini", "@google/gemini-cli@1.2.3", "--acp"));
        assertThat(find("gemini").command().argv()).containsExactly(program.toString(), "--acp");
        assertThat(find("gemini").version()).isEmpty();
    }

    @Test
    void aCustomAgentWinsAndAsksNobody() {
        publish(npx("gemini", "@google/gemini-cli@1.2.3"));
        Catalogue catalogue =
                builder().custom("gemini", AgentCommand.of("mine")).build();
        assertThat(catalogue.find("gemini").orElseThrow().command().argv()).containsExactly("mine");
        assertThat(site.requests).isEmpty();
        assertThat(catalogue.refresh()).hasSize(15).first().satisfies(agent -> {
            assertThat(agent.source()).isEqualTo(Agent.Source.CUSTOM);
            assertThat(agent.unavailable().orElseThrow()).contains("mine was not found");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "claude, claude-acp", "codex, codex-acp", "copilot, github-copilot-cli",
        "qwen, qwen-code", "pi, pi-acp", "codebuddy, codebuddy-code"
    })
    void theRegistrysIdForAPresetIsTheSameAgent(String preset, String registered) throws IOException {
        npm("");
        publish(npx(registered, "any@1.2.3"));
        assertThat(builder().build().refresh()).hasSize(15);
        for (String name : List.of(preset, registered)) {
            assertThat(find(name).id()).isEqualTo(preset);
            assertThat(started(find(name))).isEqualTo("any@1.2.3");
        }
    }

    @Test
    void anEntryWithThePackageOfAPresetIsTheSameAgent() throws IOException {
        npm("");
        publish(npx("oc", "opencode-ai@1.2.3", "acp"));
        assertThat(ids(builder().build().refresh())).hasSize(15).contains("oc");
        assertThat(find("opencode").id()).isEqualTo("oc");
    }

    @ParameterizedTest
    @CsvSource({
        "codex,     npx @zed-industries/codex-acp",
        "codex,     /opt/node/npx -y @agentclientprotocol/codex-acp@latest",
        "pi,        npx -y pi-acp@0.0.31",
        "cursor,    cursor-agent acp",
        "gemini,    gemini --experimental-acp",
        "codebuddy, npx -y --package @tencent-ai/codebuddy-code codebuddy --acp",
        "tool,      uvx --from=tool==0.1 tool"
    })
    void aCustomAgentWithAnEquivalentCommandIsTheSameAgent(String id, String command) {
        publish(entry("tool", "uvx", Json.object("package", "tool")));
        Catalogue catalogue = builder()
                .custom("Mine", AgentCommand.of(List.of(command.split(" "))))
                .build();
        assertThat(ids(catalogue.refresh())).hasSize(16).contains("Mine").doesNotContain(id);
        assertThat(catalogue.find(id).orElseThrow().id()).isEqualTo("Mine");
    }

    @Test
    void aCustomAgentTakesNoNameWhenItsOptionsDifferOrItHasATwin() {
        Catalogue catalogue = builder()
                .custom("bold", AgentCommand.of("gemini", "--acp", "--yolo"))
                .custom("work", AgentCommand.of("codex-acp"))
                .custom("home", AgentCommand.of("codex-acp"))
                .custom("other", AgentCommand.of("./agent"))
                .build();
        assertThat(ids(catalogue.agents())).hasSize(19);
        assertThat(catalogue.find("bold").orElseThrow().strategy()).isEqualTo(SignIn.Strategy.ENVIRONMENT);
    }

    @Test
    void variablesReplaceTheCommandOrItsArguments() throws IOException {
        npm("");
        publish(npx("qwen-code", "qwen@1.2.3", "--acp"));
        env.put("GOOSE_CLI_COMMAND", "/my goose");
        assertThat(find("goose").command().argv()).containsExactly("/my goose", "acp");
        env.put("MUSE_ACP_CLI_COMMAND", "muse");
        env.put("MUSE_ACP_CLI_ARGS", " a  b ");
        assertThat(find("muse-acp").command().argv()).containsExactly("muse", "a", "b");
        assertThat(site.requests).isEmpty();
        env.put("QWEN_CLI_ARGS", "--acp -d");
        assertThat(started(find("qwen"))).isEqualTo("qwen@1.2.3 --acp -d");
    }

    @Test
    void aGooseWithAFolderOfItsOwnKeepsOutOfTheKeychainAndIsToldToSetItUp() throws IOException {
        program("goose", "");
        assertThat(builtIn("goose").command().env()).doesNotContainKey("GOOSE_DISABLE_KEYRING");
        Agent goose = builtIn("goose").withEnv(Map.of("GOOSE_PATH_ROOT", folder.toString()));
        assertThat(goose.command().env()).containsEntry("GOOSE_DISABLE_KEYRING", "1");
        assertThat(goose.withEnv(Map.of("GOOSE_DISABLE_KEYRING", "0")).command().env())
                .containsEntry("GOOSE_DISABLE_KEYRING", "0");
        assertThat(goose.advice().orElseThrow()).contains("goose configure");
        program("../config/config.yaml", "");
        assertThat(goose.advice()).isEmpty();
    }

    @Test
    void aProgramCalledAgentIsCursorOnlyIfItLeadsToCursors() throws IOException {
        assumeTrue(builtIn("cursor").detected().isEmpty(), "it is installed for all users");
        Path agent = program("agent", "");
        CatalogueBuilder mine = builder().offline(true).custom("mine", AgentCommand.of("agent", "acp"));
        assertThat(builtIn("cursor").unavailable()).isPresent();
        assertThat(mine.build().find("cursor").orElseThrow().id()).isEqualTo("cursor");
        assertThat(mine.build().find("mine").orElseThrow().variables()).isEmpty();

        Files.delete(agent);
        Files.createSymbolicLink(agent, program("../cursor-agent/versions/1/cursor-agent", ""));
        assertThat(builtIn("cursor").command().argv()).containsExactly(agent.toString(), "acp");
        assertThat(mine.build().find("cursor").orElseThrow().id()).isEqualTo("mine");
    }
}
