/** JSON-RPC 2.0 over a transport. It knows nothing of ACP but the request to cancel a request. */
@NullMarked
package dev.reins.client.rpc;

import org.jspecify.annotations.NullMarked;
