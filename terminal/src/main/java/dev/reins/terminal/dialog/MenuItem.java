package dev.reins.terminal.dialog;

/**
 * An entry of a list.
 *
 * @param value what picking it gives; equal values are the same entry
 * @param detail may be empty
 * @param current whether it is the one in use
 */
public record MenuItem<T>(T value, String label, String detail, boolean current) {}
