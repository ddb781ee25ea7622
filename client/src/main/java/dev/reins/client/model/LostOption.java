package dev.reins.client.model;

/**
 * A value that an option had before its session was resumed or forked, and that the agent has not confirmed since.
 *
 * @param option the option as it was, with that value
 * @param chosen whether the value was set or changed at some time, and so is more than the agent's default
 */
public record LostOption(ConfigOption option, String value, boolean chosen) {}
