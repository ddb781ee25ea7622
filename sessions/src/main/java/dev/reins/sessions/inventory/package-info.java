/** What a session runs with at present, in a form that any face can show. It holds no secret. */
@NullMarked
package dev.reins.sessions.inventory;

import org.jspecify.annotations.NullMarked;
