/** A sandbox's one way out: the proxy, and the rules that it holds each connection against. */
@NullMarked
package dev.reins.sandbox.network;

import org.jspecify.annotations.NullMarked;
