/** Puts the files of an agent into a folder of the cache, and tells later whether they are whole and still needed. */
@NullMarked
package dev.reins.agents.install;

import org.jspecify.annotations.NullMarked;
