/** The prompts that the user has typed, kept across runs so that they can be recalled. */
@NullMarked
package dev.reins.workbench.prompts;

import org.jspecify.annotations.NullMarked;
