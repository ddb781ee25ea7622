/** The disk and process work behind {@code fs/*} and {@code terminal/*}. It knows neither policy nor JSON-RPC. */
@NullMarked
package dev.reins.client.host;

import org.jspecify.annotations.NullMarked;
