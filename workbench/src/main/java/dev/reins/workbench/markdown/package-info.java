/** How every face reads an agent's Markdown. */
@NullMarked
package dev.reins.workbench.markdown;

import org.jspecify.annotations.NullMarked;
