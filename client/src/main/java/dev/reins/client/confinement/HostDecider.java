package dev.reins.client.confinement;

/** Decides about the hosts that a sandbox's policy does not list, and hears of the others. It is called for each connection. */
public interface HostDecider {
    /** How long a host may be reached. */
    enum HostGrant {
        /** Not at all. */
        NONE,
        /** For this connection. */
        ONCE,
        /** As long as the sandbox lasts. */
        SESSION,
        /** Also in later sessions. */
        SAVED
    }

    /**
     * Decides, and may wait for a person.
     *
     * @param host a name, or {@code host:port}
     * @param reason why it is a question, in a sentence
     * @param canSave whether {@link HostGrant#SAVED} is a possible answer
     */
    HostGrant decide(String host, String reason, boolean canSave);

    /** The policy has allowed or refused a connection by itself. */
    void decided(String host, boolean allowed, String reason);
}
