package dev.reins.cli.command;

import dev.reins.client.model.AuthMethod;
import dev.reins.client.transport.AgentCommand;
import dev.reins.store.history.AgentIdentity;
import java.util.List;

/** What to tell a user whose agent wants a sign-in while nobody can be asked. */
public final class SignInAdvice {
    private SignInAdvice() {}

    public static String of(Arguments arguments, AgentIdentity launch, List<AuthMethod> methods) {
        StringBuilder text = new StringBuilder("Sign in, then run this again:\n  reins login ");
        for (Flag flag : List.of(Flag.CONFIG, Flag.ENV_FILE)) {
            if (arguments.has(flag)) {
                String file = arguments.values(flag).getLast();
                text.append(AgentCommand.of(flag.toString(), file)).append(' ');
            }
        }
        text.append(launch.commandLine());
        for (AuthMethod method : methods) {
            text.append("\nIt offers: " + method.name() + " (--method " + method.id() + ")");
        }
        return text.toString();
    }
}
