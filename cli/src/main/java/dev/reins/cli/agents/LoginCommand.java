package dev.reins.cli.agents;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.Agent;
import dev.reins.agents.SignIn;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.AcpClient;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.Event;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.input.UsageException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** {@code reins login}. */
public final class LoginCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        String details =
                "A key that you enter is kept in the keychain. Without a terminal, each answer is a line on stdin.\n";
        Set<Flag> flags = Flag.union(SessionFlags.AGENT, Set.of(Flag.METHOD));
        return new CommandSpec("login", "[ID] [--method ID] [-- COMMAND...]", "Sign in to an agent", details, flags);
    }

    @Override
    public int run(Invocation call) {
        Console console = call.console();
        LoginTarget target = LoginTarget.read(call, "login");
        String method = call.value(Flag.METHOD);
        Agent agent = target.agent();
        RemoteAgent remote = target.remote();
        if (agent == null && remote == null && method != null) {
            throw new UsageException("The demo agent needs no sign-in, and has no method \"" + method + "\".");
        } else if (agent == null && remote == null) {
            console.success("The demo agent needs no sign-in.");
            return ExitCode.OK;
        }
        ConsoleInput input = new ConsoleInput(console);
        SignInMessages messages = new SignInMessages(console);
        SignInPrompts person = new SignInPrompts(console, input, messages);
        SignIn signIn = agent == null ? null : new SignIn(agent, person);
        AcpClient client = target.client(signIn != null ? signIn : requireNonNull(remote), console)
                .answerWith(new SignInForms(console, input, messages)::answer)
                .on(Event.Stderr.class, stderr -> messages.line(stderr.line()))
                .on(Event.Frame.class, frame -> messages.frame(frame.traffic()))
                .build();
        Optional<SignIn.Result> result;
        try (client) {
            result = signIn != null ? signIn.now(client, method) : RemoteLogin.signIn(client, method, person);
        } catch (CancellationException e) {
            return ExitCode.INTERRUPTED;
        } catch (NotSupportedException e) {
            throw method == null ? e : new UsageException(e.reason());
        } catch (AcpException e) {
            // The agent's stderr has been shown already.
            console.error(e.reason());
            return ExitCode.of(e);
        }
        if (result.isEmpty()) {
            console.error("You are not signed in to " + target.label() + ".");
            return ExitCode.SIGN_IN;
        }
        finish(call, agent, target.label(), result.get());
        return ExitCode.OK;
    }

    /** What an earlier sign-in left is replaced, or it would outvote this one. */
    private static void finish(Invocation call, @Nullable Agent agent, String label, SignIn.Result result) {
        String names = String.join(" and ", new TreeSet<>(result.entered().keySet()));
        String signedIn = "Signed in to " + label + " (" + result.method().name() + ").";
        try {
            if (agent != null) {
                call.workbench().catalogue().logins().keep(agent, result.entered());
            }
            call.console().success(signedIn + (names.isEmpty() ? "" : " The keychain has " + names + "."));
        } catch (UsageException e) {
            String unkept = "The agent accepted what you entered, but Reins cannot keep it. " + e.getMessage()
                    + "\nSet " + names + " in the environment, or in a file that you name with --env-file.";
            String stale = signedIn + " The key from your last sign-in could not be removed. " + e.getMessage();
            call.console().line(Console.Color.WARNING, "warning:", names.isEmpty() ? stale : unkept);
        }
    }
}
