/** The workspace's settings screens: the file shown as forms, and their edits saved. Nothing else in Reins needs this package. */
@NullMarked
package dev.reins.store.settings.editor;

import org.jspecify.annotations.NullMarked;
