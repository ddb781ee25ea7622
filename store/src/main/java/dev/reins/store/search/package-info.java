/** Search over all saved conversations, through an SQLite FTS5 index that can always be made again. */
@NullMarked
package dev.reins.store.search;

import org.jspecify.annotations.NullMarked;
