package dev.reins.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryTest extends MachineFixture {
    @BeforeEach
    void haveRunners() throws IOException {
        npm("");
        program("uvx", "");
    }

    @Test
    void withNoCacheAReplacedRegistryDecidesWhatABuiltInNameStarts() throws IOException {
        program("opencode", "");
        publish(npx("opencode", "opencode-ai@1.2.3", "acp"));
        Agent agent = find("opencode");
        assertThat(started(agent)).isEqualTo("opencode-ai@1.2.3 acp");
        assertThat(agent.source()).isEqualTo(Agent.Source.REGISTRY);
        assertThat(agent.strategy()).isEqualTo(SignIn.Strategy.PRE_CONFIGURED);
        assertThat(agent.installed()).isTrue();
    }

    @Test
    void withACacheNobodyWaitsAndTheNextStartHasTheNewVersion() {
        publish(npx("tool", "tool@1.0.0"));
        find("tool");
        site.stall(
                "/registry.json",
                Json.object("agents", Json.array(npx("tool", "tool@2.0.0")))
                        .toString()
                        .getBytes(UTF_8));

        assertThat(find("tool").version()).contains("1.0.0");
        assertThat(warnings).isEmpty();

        site.released.countDown();
        await().until(() -> builder()
                .offline(true)
                .build()
                .find("tool")
                .orElseThrow()
                .version()
                .equals(Optional.of("2.0.0")));
    }

    @Test
    void aRegistryThatHangsIsWaitedForOnlyOnce() {
        site.stall("/registry.json", new byte[2]);
        assertThat(find("qwen").source()).isEqualTo(Agent.Source.BUILT_IN);
        assertThat(warnings).singleElement().asString().contains("no answer came in time");
        assertThat(find("qwen").source()).isEqualTo(Agent.Source.BUILT_IN);
        assertThat(warnings).hasSize(1);
    }

    @Test
    void aNameThatTheCacheLacksIsLookedUp() {
        builder().build().refresh();
        publish(npx("tool", "tool@1.0.0"));
        assertThat(find("tool").name()).isEqualTo("The tool");
    }

    @Test
    void theCacheIsRevalidatedByItsEtag() {
        publish(npx("tool", "tool@1.0.0"));
        builder().build().refresh();
        assertThat(ids(builder().build().refresh())).contains("tool");
        assertThat(site.requests)
                .containsOnlyOnce("/registry.json")
                .anyMatch(line -> line.startsWith("/registry.json \""));
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>", "{\"agents\":7}", "[]", "{\"agents\":[{\"id\""})
    void aBadAnswerLeavesTheCacheInUseWithAWarning(String body) {
        publish(npx("tool", "tool@1.0.0"));
        builder().build().refresh();
        site.serve("/registry.json", body.getBytes(UTF_8));
        assertThat(ids(builder().build().refresh())).contains("tool");
        assertThat(ids(builder().build().agents())).contains("tool");
        assertThat(warnings).singleElement().asString().endsWith("The cached copy is used.");
    }

    @Test
    void aCacheServesOnlyItsOwnAddressAndKeepsNoCredentials() throws IOException {
        publish(npx("tool", "tool@1.0.0"));
        builder().registry(site.at("/registry.json?token=hush")).build().refresh();
        assertThat(ids(builder().registry(site.at("/other?token=hush")).build().refresh()))
                .contains("claude")
                .doesNotContain("tool");
        assertThat(warnings).singleElement().asString().contains("404").doesNotContain("hush");
        try (Stream<Path> files = Files.list(folder.resolve("cache/registry"))) {
            assertThat(files)
                    .anyMatch(file -> file.getFileName().toString().startsWith("registry-"))
                    .allSatisfy(file -> assertThat(file).content().doesNotContain("hush"));
        }
    }

    @Test
    void aDamagedCacheCountsAsNone() throws IOException {
        publish(npx("tool", "tool@1.0.0"));
        find("tool");
        for (File file : folder.resolve("cache/registry").toFile().listFiles()) {
            Files.writeString(file.toPath(), "{\"etag\":");
        }
        assertThat(find("tool").version()).contains("1.0.0");
    }

    @Test
    void offlineNobodyIsAsked() throws IOException {
        program("npm", ": > '" + folder + "/asked'");
        Catalogue catalogue = builder().offline(true).build();
        assertThat(catalogue.refresh()).hasSize(15);
        assertThat(catalogue.find("tool")).isEmpty();
        assertThat(catalogue.findLatest("anvil").orElseThrow().unavailable().orElseThrow())
                .contains("offline");
        assertThat(catalogue.find("draupnir").orElseThrow().unavailable().orElseThrow())
                .contains("offline");
        assertThat(site.requests).isEmpty();
        assertThat(folder.resolve("asked")).doesNotExist();
    }

    @Test
    void badEntriesAreLeftOutAndTheRestStands() {
        publish(
                7,
                npx("../up", "tool@1.0.0"),
                npx("dash", "--call=reboot"),
                npx("source", "github:someone/tool"),
                npx("version", "tool").with("version", "../1"),
                npx("nul", "tool@1.0.0", "a\0b"),
                entry("env", "npx", Json.object("package", "tool", "env", Map.of("A=B", "c"))),
                entry("python", "uvx", Json.object("package", "-e.")),
                binary("plain", "http://a.invalid/tool", "tool", null),
                binary("escape", site.at("/tool"), "../../sh", null),
                binary("absolute", site.at("/tool"), "/bin/sh", null),
                binary("digest", site.at("/tool"), "tool", "abc"),
                binary("installer", site.at("/tool.dmg"), "tool", null),
                npx("good", "good@1.0.0"),
                npx("good", "twin@1.0.0"));
        assertThat(builder().build().refresh())
                .filteredOn(agent -> agent.source() == Agent.Source.REGISTRY)
                .singleElement()
                .extracting(agent -> agent.packageCommand().orElseThrow().argv().getLast())
                .isEqualTo("good@1.0.0");
        assertThat(warnings).hasSize(6).last().asString().startsWith("8 more");
        assertThat(builder().build().find("escape")).isEmpty();
        assertThat(warnings.getLast()).contains("escape is left out", "leads outside");
    }

    @Test
    void theRegistrysTextLosesItsControlCodes() {
        publish(npx("tool", "tool").with("name", "A\033]0;x\007\u009b\u202E\nB").with("description", "d".repeat(9000)));
        assertThat(find("tool").name()).isEqualTo("A]0;x B");
        assertThat(find("tool").description()).hasSize(501);
    }

    @ParameterizedTest
    @CsvSource({
        "npx, @a/b@2.0.0-rc.1, @a/b@2.0.0-rc.1, 2.0.0-rc.1",
        "npx, @a/b,            @a/b@1.2.3,      1.2.3",
        "npx, b@latest,        b@1.2.3,         1.2.3",
        "npx, b@^1.0.0,        b@1.2.3,         1.2.3",
        "uvx, b==0.10,         b==0.10,         0.10",
        "uvx, b@0.4.0,         b@0.4.0,         0.4.0",
        "uvx, b[acp]>=1,       b[acp]==1.2.3,   1.2.3"
    })
    void theVersionThatIsShownIsTheOneThatStarts(String runner, String spec, String started, String shown)
            throws IOException {
        publish(entry("tool", runner, Json.object("package", spec)));
        Agent agent = find("tool");
        assertThat(
                        runner.equals("npx")
                                ? started(agent)
                                : agent.command().argv().getLast())
                .isEqualTo(started);
        assertThat(agent.version()).contains(shown);
    }

    @Test
    void aDistributionWhoseRunnerIsMissingIsPassedOver() throws IOException {
        Files.delete(folder.resolve("bin/npm"));
        Json way = Json.object("package", "tool");
        publish(
                npx("both", "tool").with("distribution", Json.object("npx", way, "uvx", way)),
                npx("node", "tool"),
                entry("foreign", "binary", Json.object("plan9-mips", Json.object())));
        assertThat(find("both").needs()).containsExactly("uv");
        assertThatThrownBy(find("node")::command).hasMessageContaining("Install Node.js");
        assertThatThrownBy(find("foreign")::command).hasMessageContaining("no build of it for " + PLATFORM);
    }

    @Test
    void npmGivesTheLatestVersionAndTheCacheStandsInWhenItFails() throws IOException {
        program("npm", "echo 'npm error offline' >&2; exit 1");
        assertThat(find("anvil").unavailable().orElseThrow()).contains("not known", "failed: offline");
        npm("");
        assertThat(started(find("anvil"))).isEqualTo("@brokkai/anvil@3.1.4");
        assertThat(npmRuns().getFirst()).startsWith("view @brokkai/anvil@latest version");
        program("npm", "echo --nonsense");
        assertThat(builder().build().findLatest("anvil").orElseThrow().version())
                .contains("3.1.4");
        assertThat(warnings).singleElement().asString().contains("The cached one is used");
    }

    @Test
    void draupnirComesFromItsLatestReleaseAndNeedsADigest() throws Exception {
        String target =
                PLATFORM.startsWith("darwin") ? "universal-apple-darwin" : PLATFORM.substring(6) + "-unknown-linux-gnu";
        String name = "brokk-draupnir-v0.5.0-" + target;
        byte[] zip = TestArchives.pack(".zip", TestArchives.file(name + "/draupnir", "program"));
        Json asset = Json.object(
                "name",
                name + ".zip",
                "browser_download_url",
                site.serve("/d.zip", zip).toString());
        release(asset);
        assertThat(find("draupnir").unavailable().orElseThrow()).contains("no SHA-256 digest");

        release(asset.with("digest", "sha256:" + sha256(zip)));
        Agent agent = builder().build().findLatest("draupnir").orElseThrow();
        assertThat(agent.version()).contains("v0.5.0");
        assertThat(Path.of(agent.command().argv().getFirst())).hasContent("program");
    }

    private void release(Json asset) {
        site.serve(
                "/github/repos/foundev/draupnir/releases/latest",
                Json.object("tag_name", "v0.5.0", "assets", List.of(asset))
                        .toString()
                        .getBytes(UTF_8));
    }
}
