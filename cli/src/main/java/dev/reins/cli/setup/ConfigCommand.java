package dev.reins.cli.setup;

import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.json.Json;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.McpSettings;
import dev.reins.store.settings.SettingsSchema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code reins config}. It succeeds whatever the file holds, since it is how a person finds a file that is broken. */
public final class ConfigCommand implements Subcommand {
    private static final String EXAMPLE = """
              "default_agent": "mine",
              "agents": {
                "mine": {
                  "command": "~/bin/some-agent",
                  "args": ["--acp"],
                  "env": { "SOME_API_KEY": "${secret:SOME_API_KEY}" }
                }
              },
              "mcp_servers": [
                {
                  "name": "tickets",
                  "url": "https://tickets.example.com/mcp",
                  "headers": { "Authorization": "Bearer ${env:TICKETS_TOKEN}" }
                }
              ],
              "templates": {
                "look": { "mode": "plan", "mcp_servers": [], "permissions": { "mode": "reads" } }
              }
            }
            """;

    @Override
    public CommandSpec spec() {
        String summary = "Show where the settings are, and an example";
        String details = "It reports mistakes in the settings file, and does not create or change it.\n";
        return new CommandSpec("config", "", summary, details, Set.of(Flag.JSON));
    }

    @Override
    public int run(Invocation call) {
        call.arguments().allowNoOperands();
        ProcessEnvironment environment = call.environment();
        Path file = environment.settingsFile().toAbsolutePath();
        boolean exists = !Files.notExists(file);
        String mistake = exists ? mistake(call) : null;
        Path schema = SettingsSchema.write(environment);
        String link =
                schema == null ? "" : "  \"$schema\": " + Json.of(schema.toUri().toString()) + ",\n";
        String example = "{\n" + link + EXAMPLE;
        Console console = call.console();
        Folders folders = call.folders();
        if (call.has(Flag.JSON)) {
            console.data(Json.object(
                    "config", file.toString(),
                    "exists", exists,
                    "error", Json.of(mistake),
                    "data", folders.data().toString(),
                    "cache", folders.cache().toString(),
                    "schema", schema == null ? Json.NULL : schema.toString(),
                    "example", Json.parse(example)));
        } else {
            String state = !exists ? " (not created yet)" : mistake != null ? " (has a mistake)" : "";
            console.data("Settings  " + file + state + "\nData      " + folders.data() + "\nCache     "
                    + folders.cache() + (schema == null ? "" : "\nSchema    " + schema) + "\n\nAn example:\n\n"
                    + example);
        }
        if (mistake != null) {
            console.warning(mistake);
        }
        return ExitCode.OK;
    }

    private static @Nullable String mistake(Invocation call) {
        try {
            List<String> refusals = new ArrayList<>();
            for (McpSettings server : call.workbench().settings().mcpServers()) {
                if (server instanceof McpSettings.RefusedServer refused) {
                    refusals.add(refused.refusal());
                }
            }
            return refusals.isEmpty() ? null : String.join("\n", refusals);
        } catch (UsageException e) {
            return call.console().masker().text(e.getMessage());
        }
    }
}
