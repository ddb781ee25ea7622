/** Runs tasks in order, and waits for futures. */
@NullMarked
package dev.reins.client.concurrent;

import org.jspecify.annotations.NullMarked;
