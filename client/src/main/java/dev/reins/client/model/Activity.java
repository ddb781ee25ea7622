package dev.reins.client.model;

/** What a session is doing, whoever started it. */
public enum Activity {
    /** No turn is running. */
    IDLE,
    /** The agent is at work. */
    RUNNING,
    /** Work waits for an answer from a person. */
    NEEDS_USER,
    /** The agent cannot tell, or says it in a word that this version does not know. */
    UNKNOWN
}
