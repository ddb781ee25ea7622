/** Reads what a hub's room sends: its frames, its state and its replay. Only {@code RoomSharing} and its parts use this. */
@NullMarked
package dev.reins.client.room;

import org.jspecify.annotations.NullMarked;
