package dev.reins.store.settings;

/** Which of the agent's requests Reins serves. */
public record Switches(boolean readFiles, boolean writeFiles, boolean terminals) {}
