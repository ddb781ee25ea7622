package dev.reins.agents;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedCacheTest extends MachineFixture {
    enum Damage {
        TRUNCATED,
        EMPTY,
        GARBAGE,
        ONE_BIT,
        FOLDER,
        MISSING
    }

    @BeforeEach
    void list() throws IOException {
        npm("");
        byte[] zip =
                TestArchives.pack(".zip", TestArchives.file("tool", "native"), TestArchives.file("data", "library"));
        publish(npx("packed", "packed@1.2.3"), binary("native", site.serve("/a.zip", zip), "tool", null));
    }

    private void assertAllStartWhole() throws IOException {
        // Not find, whose refresh in the background would write while the test does damage.
        Catalogue catalogue = builder().build();
        Agent packed = catalogue.findLatest("packed").orElseThrow();
        Agent download = catalogue.findLatest("native").orElseThrow();
        assertThat(started(packed)).isEqualTo("packed@1.2.3");
        assertThat(started(download)).isEqualTo("native");
        assertThat(program(packed).resolve("../../library.js").normalize()).hasContent("library");
        assertThat(program(download).resolveSibling("data")).hasContent("library");
        assertThat(catalogue.findLatest("anvil").orElseThrow().version()).contains("3.1.4");
        assertThat(builder().offline(true).build().find("anvil").orElseThrow().version())
                .contains("3.1.4");
        assertThat(started(builder().offline(true).build().find("packed").orElseThrow()))
                .isEqualTo("packed@1.2.3");
    }

    private static Path program(Agent agent) {
        return Path.of(agent.command().argv().getFirst());
    }

    private List<Path> files(String names) throws IOException {
        try (Stream<Path> all = Files.walk(folder.resolve("cache"))) {
            List<Path> files = all.filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS))
                    .filter(file -> file.getFileName().toString().matches(names))
                    .toList();
            assertThat(files).isNotEmpty();
            return files;
        }
    }

    private static void damage(Path file, Damage damage) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        FileTime time = Files.getLastModifiedTime(file);
        switch (damage) {
            case TRUNCATED -> bytes = Arrays.copyOf(bytes, bytes.length / 2);
            case EMPTY -> bytes = new byte[0];
            case GARBAGE -> Arrays.fill(bytes, (byte) 0xC3);
            case ONE_BIT -> {
                if (bytes.length > 0) {
                    bytes[bytes.length / 2] ^= 1;
                }
            }
            case FOLDER, MISSING -> Files.delete(file);
        }
        if (damage == Damage.FOLDER) {
            Files.createDirectories(file.resolve("inner"));
        } else if (damage != Damage.MISSING) {
            // A write within the same tick of the clock would keep the time.
            Files.setLastModifiedTime(Files.write(file, bytes), FileTime.fromMillis(time.toMillis() + 1000));
        }
    }

    @ParameterizedTest
    @EnumSource
    void whateverIsDamagedIsMadeAgain(Damage damage) throws IOException {
        assertAllStartWhole();
        for (String names : List.of(".*\\.json", "manifest|\\.lock", "tool|main", "data|library.js")) {
            for (Path file : files(names)) {
                damage(file, damage);
            }
            assertAllStartWhole();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"registry", "agents", "agents/packed"})
    void aFileInPlaceOfAFolderGivesWay(String name) throws IOException {
        assertAllStartWhole();
        PrivateFiles.deleteTree(folder.resolve("cache").resolve(name));
        Files.writeString(folder.resolve("cache").resolve(name), "x");
        assertAllStartWhole();
    }

    @Test
    void aCopyThatIsStillJsonIsNotKeptForItsEtag() throws IOException {
        assertAllStartWhole();
        Path copy = files("registry-.*").getFirst();
        Files.writeString(copy, Files.readString(copy).replace("packed@1.2.3", "packed@1.2.4"));
        assertAllStartWhole();
    }

    @Test
    void aCacheThatWasCopiedWithoutItsTimesIsNotInstalledAgain() throws IOException {
        assertAllStartWhole();
        for (Path file : files(".*")) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        }
        assertAllStartWhole();
        assertThat(npmRuns()).filteredOn(run -> run.startsWith("install")).hasSize(1);
        assertThat(site.requests).containsOnlyOnce("/a.zip");
    }

    @Test
    void offlineADamagedPackageIsMadeAgainFromNpmsOwnCache() throws IOException {
        assertAllStartWhole();
        damage(files("main").getFirst(), Damage.EMPTY);
        assertThat(started(builder().offline(true).build().find("packed").orElseThrow()))
                .isEqualTo("packed@1.2.3");
        assertThat(npmRuns().getLast()).startsWith("install").contains(" --offline");
    }
}
