/** An immutable JSON value, for the parts of the protocol that have no fixed shape. */
@NullMarked
package dev.reins.client.json;

import org.jspecify.annotations.NullMarked;
