/** What a client asks of a sandbox. The module {@code reins-sandbox} has the one that Reins uses. */
@NullMarked
package dev.reins.client.confinement;

import org.jspecify.annotations.NullMarked;
