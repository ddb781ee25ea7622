/** A session's audit trail: what was asked, done and allowed, set beside what changed on the disk. */
@NullMarked
package dev.reins.automation.audit;

import org.jspecify.annotations.NullMarked;
