/** The files of a workspace as a person names them in a prompt: finding one by a few letters, and reading {@code @} mentions. */
@NullMarked
package dev.reins.sessions.files;

import org.jspecify.annotations.NullMarked;
