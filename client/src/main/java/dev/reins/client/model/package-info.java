/**
 * The session model: immutable values that are the same for ACP v1 and v2.
 *
 * <p>A union has an {@code Unknown} case that keeps the agent's JSON. A vocabulary that agents may extend, such as
 * {@link dev.reins.client.model.ToolKind}, is a record around the agent's word: compare it with {@code equals}.
 *
 * <p>A later release may add cases to a sealed interface or an enum, and components to the end of a record. So give each
 * {@code switch} a {@code default}, and read a record by its accessors and not by a record pattern.
 */
@NullMarked
package dev.reins.client.model;

import org.jspecify.annotations.NullMarked;
