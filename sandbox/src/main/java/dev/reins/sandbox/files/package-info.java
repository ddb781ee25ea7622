/** Which files a sandbox shows, and which of those it lets change. */
@NullMarked
package dev.reins.sandbox.files;

import org.jspecify.annotations.NullMarked;
