package dev.reins.cli.setup;

import dev.reins.cli.arguments.Flag;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.json.Json;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.secrets.SettingText;
import dev.reins.store.settings.SecretMigration;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** {@code reins secret}. No message repeats a word that may be a value typed in the wrong place. */
public final class SecretCommand implements Subcommand {
    private static final List<String> ACTIONS = List.of("set", "remove", "migrate");

    @Override
    public String name() {
        return "secret";
    }

    @Override
    public String summary() {
        return "Keep secrets in the system's keychain";
    }

    @Override
    public String synopsis() {
        return "set NAME | remove NAME | migrate [--dry-run] [VARIABLE...]";
    }

    @Override
    public String details() {
        return """
                set      Keeps a value, which is typed unseen or comes from stdin. An env or headers value
                         in the settings then refers to it as ${secret:NAME}.
                remove   Deletes it.
                migrate  Moves the plaintext values of env and headers from the settings to the keychain:
                         all of them, or those of the named variables and headers.
                """;
    }

    @Override
    public Set<Flag> flags() {
        return Set.of(Flag.DRY_RUN, Flag.JSON);
    }

    @Override
    public List<String> actions() {
        return ACTIONS;
    }

    @Override
    public int run(Invocation call) {
        List<String> words = call.arguments().words();
        String action = words.isEmpty() ? "" : words.getFirst();
        if (!ACTIONS.contains(action)) {
            throw new UsageException(Spelling.hint(action, ACTIONS) + "Use `reins secret " + synopsis() + "`.");
        }
        List<String> operands = words.subList(1, words.size());
        if (action.equals("migrate")) {
            if (call.arguments().agentCommand() != null) {
                throw new UsageException("`reins secret migrate` takes nothing after --. Leave the -- out.");
            }
            migrate(call, operands);
            return ExitCode.OK;
        }
        call.arguments().allowOnly(Set.of(), "secret " + action);
        if (operands.size() != 1
                || operands.getFirst().contains("=")
                || call.arguments().agentCommand() != null) {
            throw new UsageException("`reins secret " + action + "` takes one name and nothing else."
                    + (action.equals("set")
                            ? " It asks for the value or reads it from stdin, since others can see a command line."
                            : ""));
        }
        String name = Secrets.checked(operands.getFirst());
        Secrets secrets = call.workbench().secrets();
        if (action.equals("set")) {
            secrets.set(name, SecretInput.read(name, call.console()));
            done(call, "Saved " + name + ". In the settings, write " + SettingText.reference(name) + ".");
        } else if (secrets.remove(name)) {
            done(call, "Removed " + name + " from the keychain.");
        } else {
            throw new UsageException("The keychain has no secret " + name + ". Check the name; its case counts.");
        }
        return ExitCode.OK;
    }

    private static void migrate(Invocation call, List<String> only) {
        ProcessEnvironment environment = call.workbench().environment();
        SecretMigration migration =
                new SecretMigration(environment, call.workbench().secrets(), only);
        boolean dry = call.arguments().has(Flag.DRY_RUN);
        List<SecretMigration.MovedValue> moves = dry ? migration.plan() : migration.run();
        if (call.arguments().has(Flag.JSON)) {
            call.console()
                    .data(Json.of(moves.stream()
                            .map(move -> Json.object(
                                    "key",
                                    move.location().key(),
                                    "line",
                                    move.location().line(),
                                    "secret",
                                    move.secret()))
                            .toList()));
        } else {
            moves.forEach(move ->
                    call.console().data(move.location().key() + " -> " + SettingText.reference(move.secret()) + "\n"));
        }
        Path file = environment.settingsFile();
        String values =
                moves.size() + (moves.size() == 1 ? " value" : " values") + " from " + file + " to the keychain.";
        if (moves.isEmpty()) {
            done(call, "There is no plaintext env or headers value in " + file + ".");
        } else if (dry) {
            call.console().line(Console.Color.PLAIN, "·", "Would move " + values);
        } else {
            done(call, "Moved " + values + " Copies of the file, as in version control, still hold the plaintext.");
        }
    }

    private static void done(Invocation call, String message) {
        call.console().line(Console.Color.GOOD, "✓", message);
    }
}
