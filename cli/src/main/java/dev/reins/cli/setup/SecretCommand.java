package dev.reins.cli.setup;

import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.sessions.outcome.ExitCode;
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
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "secret",
                "set NAME | remove NAME | migrate [--dry-run] [VARIABLE...]",
                "Keep secrets in the system's keychain",
                """
                set      Keeps a value, which is typed unseen or comes from stdin. An env or headers value
                         in the settings then refers to it as ${secret:NAME}.
                remove   Deletes it.
                migrate  Moves the plaintext values of env and headers from the settings to the keychain:
                         all of them, or those of the named variables and headers.
                """,
                Set.of(Flag.DRY_RUN, Flag.JSON));
    }

    @Override
    public List<String> actions() {
        return List.of("set", "remove", "migrate");
    }

    @Override
    public int run(Invocation call) {
        List<String> words = call.arguments().words();
        String action = words.isEmpty() ? "" : words.getFirst();
        if (!actions().contains(action)) {
            throw new UsageException(
                    Spelling.hint(action, actions()) + "Use `reins secret " + spec().synopsis() + "`.");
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
        boolean oneName = operands.size() == 1 && !operands.getFirst().contains("=");
        if (!oneName || call.arguments().agentCommand() != null) {
            String refusal = "`reins secret " + action + "` takes one name and nothing else.";
            String why = " It asks for the value or reads it from stdin, since others can see a command line.";
            throw new UsageException(action.equals("set") ? refusal + why : refusal);
        }
        String name = Secrets.checked(operands.getFirst());
        Secrets secrets = call.workbench().secrets();
        if (action.equals("set")) {
            secrets.set(name, SecretInput.read(name, call.console()));
            call.console().success("Saved " + name + ". In the settings, write " + SettingText.reference(name) + ".");
        } else if (secrets.remove(name)) {
            call.console().success("Removed " + name + " from the keychain.");
        } else {
            throw new UsageException("The keychain has no secret " + name + ". Check the name; its case counts.");
        }
        return ExitCode.OK;
    }

    private static void migrate(Invocation call, List<String> only) {

        SecretMigration migration =
                new SecretMigration(call.environment(), call.workbench().secrets(), only);
        boolean dry = call.has(Flag.DRY_RUN);
        List<SecretMigration.MovedValue> moves = dry ? migration.plan() : migration.run();
        Console console = call.console();
        if (call.has(Flag.JSON)) {
            console.data(moves.stream()
                    .map(move -> Json.object("key", move.location().key())
                            .with("line", move.location().line())
                            .with("secret", move.secret())));
        } else {
            moves.forEach(
                    move -> console.data(move.location().key() + " -> " + SettingText.reference(move.secret()) + "\n"));
        }
        Path file = call.environment().settingsFile();
        String values = Words.count(moves.size(), "value") + " from " + file + " to the keychain.";
        if (moves.isEmpty()) {
            console.success("There is no plaintext env or headers value in " + file + ".");
        } else if (dry) {
            console.info("Would move " + values);
        } else {
            console.success(
                    "Moved " + values + " Copies of the file, as in version control, still hold the plaintext.");
        }
    }
}
