package dev.reins.sessions.host;

import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.store.input.UsageException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Signs the agent of a {@link Hosted} session in, and then tries again what was being opened or sent. Any thread may use it. */
public final class SignIns {
    private final Hosted hosted;
    private final AtomicBoolean triedKey = new AtomicBoolean();
    private volatile @Nullable Login underWay;

    SignIns(Hosted hosted) {
        this.hosted = hosted;
    }

    public @Nullable Login underWay() {
        return underWay;
    }

    /** Begins a person's sign-in, and returns at once. */
    public synchronized void begin(String method) {
        Roster.Owner owner = hosted.requireOwner();
        if (underWay != null) {
            throw new UsageException("A sign-in is under way.");
        }
        Login begun = new Login(hosted::changed);
        underWay = begun;
        begun.start(method, hosted.link(), owner, this::ended);
        hosted.changed();
    }

    private void ended(@Nullable RuntimeException failure) {
        underWay = null;
        if (failure == null) {
            hosted.tell(null);
            hosted.prompts().resume();
        } else if (failure instanceof CancellationException) {
            hosted.changed();
        } else {
            hosted.tell(Problem.ofSignIn(failure));
        }
    }

    public void giveUp() {
        Login login = underWay;
        if (login != null) {
            login.giveUp();
        }
    }

    /** A key in the environment is tried once for each prompt, since the agent may accept it and still refuse to work. */
    void allowKey() {
        triedKey.set(false);
    }

    /** The agent has refused a prompt for want of a sign-in. */
    void turnedAway(AgentErrorException error) {
        try {
            if (!triedKey.getAndSet(true) && hosted.link().signInUnattended()) {
                hosted.prompts().resume();
                return;
            }
        } catch (AcpException keyRefused) {
            // A person is asked instead.
        }
        hosted.tell(Problem.of(error));
    }
}
