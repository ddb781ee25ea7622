/** The session model, times and changes, in the JSON and the words that the driver and every face give out. */
@NullMarked
package dev.reins.automation.report;

import org.jspecify.annotations.NullMarked;
