/** The session model as JSON, for programs that read Reins's output. */
@NullMarked
package dev.reins.workbench.report;

import org.jspecify.annotations.NullMarked;
