/** How every face reads an agent's Markdown. */
@NullMarked
package dev.reins.present.markdown;

import org.jspecify.annotations.NullMarked;
