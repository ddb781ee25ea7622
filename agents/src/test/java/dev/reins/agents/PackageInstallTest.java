package dev.reins.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.client.AcpClient;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Packages of npm and uv, with stand-ins for both. The interop checks run the real npm. */
class PackageInstallTest extends MachineFixture {
    @BeforeEach
    void list() throws IOException {
        npm("");
        publish(npx("tool", "@scope/agent@1.2.3", "acp"));
    }

    private Agent offline(String name) {
        return builder().offline(true).build().find(name).orElseThrow();
    }

    private Agent listNewer() {
        publish(npx("tool", "@scope/agent@2.0.0", "acp"));
        return builder().build().findLatest("tool").orElseThrow();
    }

    @Test
    void aPackageIsInstalledOnceInTheCacheAndThenStartsWithoutNpm() throws IOException {
        npm("test -f package.json && echo \"$PWD $FROM\" >\"$HOME/where\"");
        List<Download> seen = new CopyOnWriteArrayList<>();
        Agent agent = builder().onDownload(seen::add).build().find("tool").orElseThrow();
        assertThat(agent.needsInstall()).isTrue();
        assertThat(started(agent.withEnv(Map.of("FROM", "settings")))).isEqualTo("@scope/agent@1.2.3 acp");
        assertThat(folder.resolve("where"))
                .content()
                .startsWith(folder.resolve("cache/agents/tool/1.2.3-").toString())
                .endsWith(" settings\n");
        assertThat(seen)
                .map(Download::stage)
                .startsWith(Download.Stage.DOWNLOADING)
                .endsWith(Download.Stage.ENDED);

        Files.delete(folder.resolve("bin/npm"));
        assertThat(offline("tool").needsInstall()).isFalse();
        assertThat(offline("tool").command().argv()).isEqualTo(agent.command().argv());
        assertThat(agent.command().cwd()).isEmpty();
        assertThat(npmRuns()).singleElement().asString().contains("--workspaces=false");
    }

    @Test
    void offlineNpmIsNotRunForAnAgentThatWasNeverInstalled() throws IOException {
        find("tool");
        assertThatThrownBy(offline("tool")::command).hasMessageContaining("offline");
        assertThat(npmRuns()).isEmpty();
    }

    @Test
    void aFailedInstallGivesNpmsWordsAndLeavesNothing() throws IOException {
        npm("printf 'npm warn old\\nnpm error code E404\\nnpm error Not found.\\n' >&2; exit 1");
        Agent agent = find("tool");
        assertThatThrownBy(agent::command)
                .isInstanceOf(AcpException.class)
                .hasMessageContaining("`npm install` failed: code E404; Not found. Nothing was installed.");
        assertThat(folder.resolve("cache/agents/tool").toFile().list()).containsExactly(".lock");
    }

    @Test
    void closingTheClientStopsNpmAndLeavesNothing() throws Exception {
        npm("echo $$ >\"$HOME/draft\"; mv \"$HOME/draft\" \"$HOME/pid\"; exec sleep 600");
        AcpClient client = AcpClient.builder().agent(find("tool")).build();
        try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
            var interrupted = thread.submit(() -> {
                assertThatThrownBy(client::connect).isInstanceOf(AcpException.class);
                return Thread.currentThread().isInterrupted();
            });
            await().atMost(Duration.ofSeconds(40)).until(() -> Files.exists(folder.resolve("pid")));
            client.close();
            assertThat(interrupted.get()).isFalse();
        }
        long pid = Long.parseLong(Files.readString(folder.resolve("pid")).strip());
        await().until(() -> ProcessHandle.of(pid).isEmpty());
        assertThat(folder.resolve("cache/agents/tool").toFile().list()).containsExactly(".lock");
    }

    @Test
    void threadsThatInstallAtOnceRunNpmOnce() throws Exception {
        List<Agent> agents = List.of(find("tool"), find("tool"), find("tool"));
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (var start : agents.stream()
                    .map(agent -> threads.submit(() -> started(agent)))
                    .toList()) {
                assertThat(start.get()).isEqualTo("@scope/agent@1.2.3 acp");
            }
        }
        assertThat(npmRuns()).hasSize(1);
    }

    @Test
    void theInstalledVersionStandsInForANewerOneThatCannotBeHadButIsNoSuccessfulInstall() throws IOException {
        find("tool").command();
        Agent newer = listNewer();
        assertThat(offline("tool").version()).contains("1.2.3");
        assertThat(started(offline("tool"))).isEqualTo("@scope/agent@1.2.3 acp");
        assertThat(npmRuns()).hasSize(1);

        npm("echo 'npm error network' >&2; exit 1");
        assertThat(started(newer)).isEqualTo("@scope/agent@1.2.3 acp");
        assertThat(started(newer)).isEqualTo("@scope/agent@1.2.3 acp");
        assertThat(npmRuns()).hasSize(2);
        assertThat(warnings).hasSize(2).allMatch(warning -> warning.endsWith("The installed 1.2.3 starts instead."));
        assertThatThrownBy(newer::install).hasMessageContaining("network");

        npm("");
        assertThat(started(find("tool"))).isEqualTo("@scope/agent@2.0.0 acp");
    }

    @Test
    void anotherPackageUnderTheSameIdNeverStandsIn() {
        find("tool").command();
        publish(npx("tool", "other@2.0.0"));
        builder().build().refresh();
        assertThatThrownBy(offline("tool")::command).hasMessageContaining("offline");
    }

    @Test
    void aPackageWithoutAListedVersionIsLookedUpAndInstalledOnce() throws IOException {
        CatalogueBuilder builder = builder().custom("Mine/..", AgentCommand.of("npx", "-y", "agent@latest"));
        for (boolean offline : List.of(false, false, true)) {
            assertThat(started(builder.offline(offline).build().find("Mine/..").orElseThrow()))
                    .isEqualTo("agent@3.1.4");
        }
        assertThat(npmRuns()).map(run -> run.split(" ", -1)[0]).containsExactly("view", "install");
        assertThat(folder.resolve("cache/agents").toFile().list())
                .singleElement()
                .asString()
                .startsWith("_");
    }

    @ParameterizedTest
    @CsvSource({
        "npx --yes agent@1.0.0 acp,      agent@1.0.0 acp",
        "npx @google/gemini-cli --acp,   @google/gemini-cli@3.1.4 --acp",
        "npx -y tsx agent.ts,            ",
        "npx agent@^1,                   ",
        "npx --registry=x agent@1.0.0,   ",
        "/opt/node/npx agent@1.0.0,      "
    })
    void onlyAPlainNpxCommandOfTheUsersIsInstalled(String command, String expected) throws IOException {
        AgentCommand own = AgentCommand.of(List.of(command.split(" "))).withCwd(folder);
        Agent agent = builder().custom("mine", own).build().find("mine").orElseThrow();
        assertThat(agent.packageCommand().orElseThrow().argv()).isEqualTo(own.argv());
        assertThat(agent.command().cwd()).contains(folder);
        if (expected == null) {
            assertThat(agent.command().argv()).isEqualTo(own.argv());
        } else {
            assertThat(started(agent)).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "main"                          | agent
            {"a": "x", "agent": "y"}        | agent
            {"a": "main", "b": "./main"}    | a
            {"a": "x", "tool": "y"}         | tool
            {"a": "x", "b": "y"}            | several programs (a, b)
            {}                              | has no program
            """)
    void theProgramIsTheOneWithThePackagesNameOrTheOnlyOne(String bin, String expected) throws IOException {
        npm("echo '{\"bin\": " + bin + "}' >node_modules/$name/package.json\n"
                + "for bin in a b agent; do ln -s tool node_modules/.bin/$bin; done");
        if (expected.contains(" ")) {
            assertThatThrownBy(find("tool")::command).hasMessageContaining(expected);
        } else {
            assertThat(find("tool").command().argv().getFirst()).endsWith("/.bin/" + expected);
        }
    }

    @Test
    void uvxStartsInTheCacheAndIsToldWhenReinsIsOffline() throws IOException {
        program("uvx", "");
        publish(entry("tool", "uvx", Json.object("package", "tool", "args", List.of("acp"))));
        assertThat(find("tool").command().argv()).containsExactly("uvx", "tool==1.2.3", "acp");
        assertThat(offline("tool").command().argv()).containsExactly("uvx", "--offline", "tool==1.2.3", "acp");
        Path directory = find("tool").command().cwd().orElseThrow();
        assertThat(directory).isEmptyDirectory().startsWith(folder.resolve("cache"));
        assertThat(find("tool").withCwd(folder).command().cwd()).contains(folder);
    }
}
