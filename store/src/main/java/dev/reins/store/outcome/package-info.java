/** What a session's work has cost and how it has failed, in the form that the history and the live sessions share. */
@NullMarked
package dev.reins.store.outcome;

import org.jspecify.annotations.NullMarked;
