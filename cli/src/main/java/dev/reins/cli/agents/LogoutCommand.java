package dev.reins.cli.agents;

import dev.reins.agents.Agent;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.AcpClient;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.Capability;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.catalogue.SavedLogins;
import dev.reins.sessions.outcome.ExitCode;
import java.util.List;

/** {@code reins logout}. */
public final class LogoutCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec("logout", "[ID] [-- COMMAND...]", "Sign out of an agent", "", SessionFlags.AGENT);
    }

    @Override
    public int run(Invocation call) {
        Console console = call.console();
        LoginTarget target = LoginTarget.read(call, "logout");
        Agent agent = target.agent();
        RemoteAgent remote = target.remote();
        if (remote != null) {
            return signOut(target, remote, false, console);
        } else if (agent == null) {
            console.success("The demo agent needs no sign-in.");
            return ExitCode.OK;
        }
        SavedLogins logins = call.workbench().catalogue().logins();
        Agent signedIn = logins.restore(agent);
        // First, so that the key goes even if the agent no longer starts.
        List<String> forgotten = logins.forget(agent);
        if (!forgotten.isEmpty()) {
            console.success("Removed " + String.join(" and ", forgotten) + " from the keychain.");
        }
        return signOut(target, signedIn, !forgotten.isEmpty(), console);
    }

    private static int signOut(LoginTarget target, Transport agent, boolean forgotKey, Console console) {
        try (AcpClient client = target.client(agent, console).connect()) {
            if (client.agent().supports(Capability.LOGOUT)) {
                client.logout();
            } else if (!forgotKey) {
                throw new NotSupportedException("Reins cannot sign you out of " + target.label()
                        + ", which does not support logout. Use its own program, or unset its key.");
            }
        }
        console.success("Signed out of " + target.label() + ".");
        return ExitCode.OK;
    }
}
