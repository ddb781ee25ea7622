/** The saved sessions, one folder each with its journal, and what the user last chose and typed. */
@NullMarked
package dev.reins.store.history;

import org.jspecify.annotations.NullMarked;
