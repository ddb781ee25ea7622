/** Makes a recording fit for strangers, by keeping only what the protocol itself defines. */
@NullMarked
package dev.reins.diagnostics.redaction;

import org.jspecify.annotations.NullMarked;
