/** Takes a session's kept changes into a commit, and its branch into a pull request. Both run in the caller's process, as the user. */
@NullMarked
package dev.reins.sessions.commit;

import org.jspecify.annotations.NullMarked;
