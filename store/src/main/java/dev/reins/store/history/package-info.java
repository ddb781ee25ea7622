/** The saved sessions: one folder each, with its journal. */
@NullMarked
package dev.reins.store.history;

import org.jspecify.annotations.NullMarked;
