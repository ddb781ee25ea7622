/** The reviewer of the approval mode {@code review}: what it is told, how it is reached, and how its verdict is read. */
@NullMarked
package dev.reins.sessions.review;

import org.jspecify.annotations.NullMarked;
