package dev.reins.cli;

import static dev.reins.cli.ManualPages.ROOT;
import static dev.reins.cli.ManualPages.found;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.cli.ManualPages.Block;
import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.Subcommand;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.Settings;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README and the manual against the product. */
class ManualTest {
    @TempDir
    Path folder;

    private final List<String> faults = new ArrayList<>();

    @Test
    void everyLinkLeadsToAFileAndAHeading() {
        for (Path page : ManualPages.pages()) {
            for (String link : found("(?:]\\(|src(?:set)?=\")(?!https?:)([^)\"]+)", ManualPages.prose(page))) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
                    faults.add(ROOT.relativize(page) + ": " + link);
                }
            }
        }

        assertThat(faults).isEmpty();
    }

    @Test
    void theReadmeLinksEveryPage() {
        Path readme = ROOT.resolve("README.md");

        assertThat(found("]\\(([^)#]+)", ManualPages.prose(readme)).stream()
                        .map(ROOT::resolve)
                        .toList())
                .containsAll(ManualPages.pages().stream()
                        .filter(page -> !page.equals(readme))
                        .toList());
    }

    @Test
    void everySettingsBlockLoadsWithoutAWarning() throws IOException {
        // The other JSON blocks are records, messages and an editor's settings.
        List<Block> blocks = ManualPages.blocks("json", "jsonc").stream()
                .filter(block -> !block.text().matches("(?s)\\{\\s*\"(format|type|schema|decision|command|id)\".*"))
                .toList();
        for (Block block : blocks) {
            String text = block.text().startsWith("{") ? block.text() : "{" + block.text() + "}";
            Path file = Files.writeString(folder.resolve("config.json"), text);
            Folders folders = Folders.of(Map.of("REINS_HOME", folder.toString()), folder);
            try {
                Settings.load(new ProcessEnvironment(
                        folders,
                        Map.of(),
                        Map.of(),
                        file,
                        List.of(),
                        true,
                        Clock.systemUTC(),
                        new Masker(Map.of()),
                        warning -> faults.add(block.place() + ": " + warning)));
            } catch (UsageException e) {
                faults.add(block.place() + ": " + e.getMessage());
            }
        }

        assertThat(blocks).isNotEmpty();
        assertThat(faults).isEmpty();
    }

    @Test
    void everyJavaBlockCompiles() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Block block : ManualPages.blocks("java")) {
            String name = block.place().replaceAll("\\W", "_");
            sources.add(Files.writeString(folder.resolve(name + ".java"), program(name, block.text())));
        }
        var compiler = ToolProvider.getSystemJavaCompiler();
        var said = new StringWriter();
        var options = List.of("-proc:none", "--release", "21", "-d", folder.toString());

        try (var files = compiler.getStandardFileManager(null, null, null)) {
            boolean compiled = compiler.getTask(
                            said, files, null, options, null, files.getJavaFileObjectsFromPaths(sources))
                    .call();
            assertThat(compiled).as(said.toString()).isTrue();
        }
    }

    @Test
    void everyCommandLineNamesACommandAndFlagsThatItTakes() {
        int lines = 0;
        for (Block block : ManualPages.blocks("sh")) {
            for (String line : found(
                    "(?m)(?:^(?:\\w+=\\S+ )?|[|;&] )(?:\\S*/)?reins((?: +(?:\"[^\"]*\"|[^\\s#|;>&]+))*)(?=[\\s;])",
                    block.text())) {
                lines++;
                try {
                    Arguments arguments = Arguments.parse(found("(\"[^\"]*\"|\\S+)", line), Map.of());
                    // Only a quoted prompt may stand first, or a command that has gone would pass for one.
                    String first = arguments.subcommand();
                    Subcommand command = Main.find(first == null || first.startsWith("\"") ? "chat" : first);
                    arguments.allowOnly(command.spec().flags(), command.spec().name());
                } catch (UsageException e) {
                    faults.add(block.place() + ": reins" + line + ": " + e.getMessage());
                }
            }
        }

        assertThat(lines).isGreaterThan(30);
        assertThat(faults).isEmpty();
    }

    /** A Java block, amid what it may use without declaring it. */
    private static String program(String name, String block) {
        return """
            import static dev.reins.client.Rule.Effect.*;
            import dev.reins.agents.*;
            import dev.reins.automation.*;
            import dev.reins.automation.extensions.*;
            import dev.reins.client.*;
            import dev.reins.client.json.*;
            import dev.reins.client.model.*;
            import dev.reins.client.transport.*;
            import dev.reins.sandbox.*;
            import dev.reins.testkit.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;

            abstract class %s {
                Transport agent;
                AcpClientBuilder builder;
                AcpClient client;
                Session session;
                SignIn.Person person;
                Path workspace;
                String token;

                abstract boolean confirm(String question);

                void example() throws Exception {
            %s
                }
            }
            """.formatted(name, block);
    }

    /** As GitHub makes them. */
    private static List<String> anchors(Path page) {
        return found("(?m)^#+ (.*)", ManualPages.prose(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
