package dev.reins.store.settings;

/** The {@code serve} object: which of the agent's requests Reins serves. */
public record Switches(boolean readFiles, boolean writeFiles, boolean terminals) {}
