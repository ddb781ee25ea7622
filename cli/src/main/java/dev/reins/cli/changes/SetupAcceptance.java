package dev.reins.cli.changes;

import static java.util.Objects.requireNonNullElse;

import dev.reins.changes.StartCommit;
import dev.reins.cli.agents.ConsoleInput;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.console.Console;
import dev.reins.client.failure.AcpException;
import dev.reins.sessions.worktrees.SetupFile;
import java.nio.file.Path;

/** Shows a repository's set-up file and asks whether it may run: for {@code --worktree}, and as {@code reins worktree accept}. */
final class SetupAcceptance {
    private SetupAcceptance() {}

    static boolean ask(SetupFile file, Console console) {
        show(file, console);
        String answer = new ConsoleInput(console).ask("Run it in new worktrees of this project? Type yes", false);
        return answer != null && answer.matches("(?i)y|yes");
    }

    private static void show(SetupFile file, Console console) {
        console.info(file.introduction());
        console.block(file.visibleText(console.masker()).indent(4));
    }

    static void accept(Invocation call) {
        Console console = call.console();
        Path folder = folder(call);
        String commit = StartCommit.resolve(
                folder, call.value(Flag.BASE), call.environment().env());
        SetupFile file = SetupFile.at(folder, commit, call.environment());
        if (file == null) {
            throw new AcpException("The commit has no " + SetupFile.NAME + ". One that is not committed never runs.");
        } else if (file.isAccepted(call.folders())) {
            console.success("You have accepted this " + SetupFile.NAME + " already.");
            return;
        } else if (call.has(Flag.YES)) {
            show(file, console);
        } else if (!console.isInteractive()) {
            show(file, console);
            throw new AcpException("There is nobody to ask. If you have read it, --yes accepts it.");
        } else if (!ask(file, console)) {
            throw new AcpException("It was not accepted, and will not run.");
        }
        file.accept(call.folders());
        console.success("Accepted. It runs in each new worktree, until its text changes.");
    }

    static void revoke(Invocation call) {
        SetupFile.revoke(folder(call), call.folders());
        call.console().success("No " + SetupFile.NAME + " of this project runs until you accept it.");
    }

    private static Path folder(Invocation call) {
        return Path.of(requireNonNullElse(call.value(Flag.CWD), "")).toAbsolutePath();
    }
}
