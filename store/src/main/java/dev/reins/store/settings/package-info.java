/** The settings file: reading it, checking it and saving it. */
@NullMarked
package dev.reins.store.settings;

import org.jspecify.annotations.NullMarked;
