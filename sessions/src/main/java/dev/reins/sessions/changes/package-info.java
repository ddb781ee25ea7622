/** What a person does with a session's changes from any face: review them, comment on them, and rewind to before them. */
@NullMarked
package dev.reins.sessions.changes;

import org.jspecify.annotations.NullMarked;
