package dev.reins.client.model;

/** The tokens that the agent reports at the end of a turn. A count that it leaves out is 0. */
public record TokenUsage(long total, long input, long output, long thought, long cachedRead, long cachedWrite) {}
