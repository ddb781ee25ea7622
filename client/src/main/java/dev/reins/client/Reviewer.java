package dev.reins.client;

import static java.util.Objects.requireNonNull;

/**
 * Judges the requests that no rule decides, under {@link Policy#review}. Only {@link Advice#ALLOW} with {@link Risk#LOW}
 * grants one. Anything else goes to a person with the reasons, and with no person the answer is no.
 */
@FunctionalInterface
public interface Reviewer {
    /**
     * Judges one request. Each call has a thread of its own, so several may run at once. It may block, and is interrupted
     * if the question is resolved meanwhile. Reins sets it no time limit.
     *
     * @throws Exception if it cannot judge; the message is shown as the reason
     */
    Verdict review(PermissionRequest request) throws Exception;

    /** What a reviewer thinks, and why. */
    record Verdict(Advice advice, Risk risk, String rationale) {
        /** Checks that no part is missing. */
        public Verdict {
            requireNonNull(advice);
            requireNonNull(risk);
            requireNonNull(rationale);
        }

        /** Whether this grants the request. */
        public boolean approves() {
            return advice == Advice.ALLOW && risk == Risk.LOW;
        }
    }

    /** What a reviewer would do. */
    enum Advice {
        /** Grant it. */
        ALLOW,
        /** Refuse it. A person may still grant it. */
        DENY,
        /** Leave it to a person. */
        MANUAL
    }

    /** How much harm a request could do. */
    enum Risk {
        /** Little, or what is easily undone. */
        LOW,
        /** Enough for a person to look. */
        MEDIUM,
        /** Much, or what cannot be undone. */
        HIGH
    }
}
