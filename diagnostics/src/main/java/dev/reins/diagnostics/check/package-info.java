/** Tests an agent against the protocol. It speaks raw JSON-RPC, since the client forgives just what is to be found. */
@NullMarked
package dev.reins.diagnostics.check;

import org.jspecify.annotations.NullMarked;
