package dev.reins.client.pattern;

import org.jspecify.annotations.Nullable;

/**
 * A word, operator, redirect or comment of a command line, outside any substitution.
 *
 * @param source its text as it was written
 * @param word what it comes to, if it is a word
 */
record ShellToken(String source, @Nullable ShellWord word) {}
