package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class CrowdTest {
    private static final int PROCESSES = 20;

    @TempDir
    Path folder;

    private Reins at(String name) throws IOException {
        Reins reins = new Reins(Files.createDirectory(folder.resolve(name)));
        reins.env.put("REINS_HOME", folder.resolve("home").toString());
        return reins;
    }

    @Test
    @Timeout(180)
    void twentyProcessesAtOnceLoseNothing() throws Exception {
        Map<Reins, Process> running = new LinkedHashMap<>();
        for (int i = 0; i < PROCESSES; i++) {
            Reins run = at("run" + i);
            running.put(
                    run, run.builder("run", "--demo", "/echo crowd n" + i + "x").start());
            if (i % 5 == 0) {
                Reins search = at("search" + i);
                running.put(
                        search, search.builder("sessions", "search", "crowd").start());
            }
        }
        for (Map.Entry<Reins, Process> each : running.entrySet()) {
            each.getValue().waitFor();
            Reins.Result result = each.getKey().finish(each.getValue());
            assertThat(result.exit()).as(result.err()).isZero();
        }

        assertThat(at("last")
                        .run("sessions", "search", "--json", "crowd")
                        .json()
                        .items())
                .extracting(hit -> hit.get("snippet").string())
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, PROCESSES)
                        .mapToObj(i -> "/echo crowd n" + i + "x crowd n" + i + "x")
                        .toList());
    }
}
