package dev.reins.sessions.host;

import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.store.input.UsageException;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Carries out the sign-in commands of a {@link LocalSession}, on the agent process that it shares with others. */
record SessionSignIn(LocalSession owner) implements SessionController.SignInCommands {
    @Override
    public void begin(String methodId, boolean hasTerminal) {
        owner.requireOwnAgent();
        AgentProcess process = owner.process();
        AgentInfo agent = process.agent();
        boolean managed = agent != null
                && agent.authMethods().stream()
                        .anyMatch(method -> method.id().equals(methodId) && method instanceof AuthMethod.Managed);
        if (!managed && process.sessions.stream().anyMatch(each -> each.status().isInTurn())) {
            throw new UsageException("This sign-in restarts the agent, which is in a turn. Wait for that, or stop it.");
        }
        process.signIn.begin(methodId, hasTerminal, process.client(), this::printed, this::ended, this::changed);
        changed();
    }

    private void printed(String line) {
        owner.listeners.tell(listener -> listener.signInOutput(line));
        changed();
    }

    private void ended(@Nullable RuntimeException failure) {
        if (failure == null) {
            owner.listeners.tell(SessionController.Listener::signedIn);
            owner.starter.begin(false);
        } else if (!(failure instanceof CancellationException)) {
            owner.report(SessionProblem.of(SessionProblem.Kind.SIGN_IN_FAILED, failure));
        }
    }

    private void changed() {
        owner.process().sessions.forEach(LocalSession::changed);
    }

    @Override
    public void enter(Map<String, String> values) {
        owner.process().signIn.submit(values);
        changed();
    }

    @Override
    public void ran(int exitStatus) {
        owner.process().signIn.ran(exitStatus);
        changed();
    }

    @Override
    public boolean cancel() {
        return owner.process().signIn.cancel();
    }

    @Override
    public void signOut() {
        owner.process().signOut();
    }
}
