/** The driver: a task in, a result out. */
@NullMarked
package dev.reins.automation;

import org.jspecify.annotations.NullMarked;
