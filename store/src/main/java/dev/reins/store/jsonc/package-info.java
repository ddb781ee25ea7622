/** JSON that people write: read with the line of each value, and edited without disturbing the rest of the text. */
@NullMarked
package dev.reins.store.jsonc;

import org.jspecify.annotations.NullMarked;
