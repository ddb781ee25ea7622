/**
 * The one way in which every module replaces a file, locks a file and runs a short process. It promises no API outside Reins.
 */
@NullMarked
package dev.reins.client.system;

import org.jspecify.annotations.NullMarked;
