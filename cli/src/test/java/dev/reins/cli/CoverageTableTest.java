package dev.reins.cli;

import static dev.reins.cli.ManualPages.ROOT;
import static dev.reins.cli.ManualPages.found;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.conventions.AcpMethods;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The tables of docs/protocol.md against the sources. */
class CoverageTableTest {
    @Test
    void everyTestThatItNamesExists() throws IOException {
        List<Path> tests = new ArrayList<>(sources("testkit/src/test/java/dev/reins/guarantees"));
        tests.addAll(sources("cli/src/test/java"));
        Set<String> existing = new HashSet<>();
        for (Path file : tests) {
            String name = file.getFileName().toString().replace(".java", "#");
            found("void (\\w+)\\(", Files.readString(file)).forEach(method -> existing.add(name + method));
        }

        assertThat(found("`(\\w+Test#\\w+)`", page()))
                .isNotEmpty()
                .filteredOn(test -> !existing.contains(test))
                .isEmpty();
    }

    @Test
    void everyMethodAndKindThatTheClientNamesIsListedAsUsed() throws IOException, ReflectiveOperationException {
        Set<String> named = new HashSet<>();
        for (Path file : sources("client/src/main/java")) {
            String source = Files.readString(file);
            for (String constant : found("AcpMethods\\.([A-Z_]+)", source)) {
                named.add((String) AcpMethods.class.getField(constant).get(null));
            }
            if (file.endsWith("Conversation.java")) {
                found("case (\"[^>]*)->", source).forEach(labels -> named.addAll(found("\"(\\w+)\"", labels)));
            }
        }

        assertThat(named).contains("session/new", "tool_call_update");
        assertThat(found("`([^`\\n]+)`", page().split("## Not used", 2)[0])).containsAll(named);
    }

    @Test
    void onlyAcpMethodsSpellsAMethodOut() throws IOException {
        String method =
                "\"((?:\\$|_?session|auth|fs|terminal|tool_call|elicitation|mcp|providers|proxy)/[a-z_]*[a-z])\"";
        List<Path> spelling = new ArrayList<>();
        for (String module : found("<module>(\\w+)</module>", Files.readString(ROOT.resolve("pom.xml")))) {
            for (Path file : sources(module + "/src/main/java")) {
                if (!found(method, Files.readString(file)).isEmpty()) {
                    spelling.add(file.getFileName());
                }
            }
        }

        assertThat(spelling).containsExactly(Path.of("AcpMethods.java"));
    }

    private static String page() throws IOException {
        return Files.readString(ROOT.resolve("docs/protocol.md"));
    }

    private static List<Path> sources(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }
}
