/** How frames travel to and from an agent: the interface that every transport shares, and stdio. */
@NullMarked
package dev.reins.client.transport;

import org.jspecify.annotations.NullMarked;
