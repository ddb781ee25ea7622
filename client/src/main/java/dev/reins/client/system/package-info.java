/**
 * The one way in which every module replaces a file, locks a file, runs a short process and waits for a thread. It promises no
 * API outside Reins.
 */
@NullMarked
package dev.reins.client.system;

import org.jspecify.annotations.NullMarked;
