/**
 * Presents a line-oriented program as an ACP agent. {@link dev.reins.agents.pty.PtyAgent} speaks the protocol, and each
 * session has an operator, who reads the program's screen and types at it as a person would.
 */
@NullMarked
package dev.reins.agents.pty;

import org.jspecify.annotations.NullMarked;
