/** What agents send, put into words that are fit to show, for any face. */
@NullMarked
package dev.reins.present.wording;

import org.jspecify.annotations.NullMarked;
