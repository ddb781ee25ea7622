package dev.reins.sessions.host;

import dev.reins.client.Session;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.Threads;
import dev.reins.store.history.LastChoices;
import dev.reins.store.history.Sender;
import java.util.concurrent.CompletableFuture;

/** Sets one option of a {@link LocalSession} for a window, and does what follows from that. */
record OptionChange(LocalSession owner, Session session, ChosenOptions chosen) {
    CompletableFuture<Void> set(String option, String value, Sender sender) {
        boolean byOwner = sender == Sender.OWNER && owner.face.hasPerson();
        return chosen.choose(option, value, byOwner)
                .thenAcceptAsync(set -> finish(set, option, value, byOwner), Threads.named("reins-option"));
    }

    /** An agent that has lost the session takes the option only after a resume. */
    private void finish(boolean set, String option, String value, boolean byOwner) {
        if (!set && chosen.isPlanned(option)) {
            owner.starter.resumeAndWait();
            if (chosen.isPlanned(option)) {
                throw new AcpException(option + " is not set to " + value + " yet. No prompt goes out until it is.");
            }
        }
        if (owner.hasProblem(SessionProblem.Kind.PROMPTS_HELD)) {
            owner.problem = null;
            owner.changed();
        }
        if (byOwner) {
            String agent = owner.plan().agentName(owner.process().agent());
            new LastChoices(owner.workbench.environment()).save(agent, session.options());
        }
    }
}
