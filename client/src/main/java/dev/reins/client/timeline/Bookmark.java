package dev.reins.client.timeline;

import org.jspecify.annotations.Nullable;

/**
 * The position up to which a session has followed a room, whose live frames carry no numbers.
 *
 * @param session the agent's id for the session that was followed
 * @param turn the room's id for the latest turn; null if it has announced none
 * @param peerId whose turn that is
 * @param updates how many updates have come since it began, or else since the session was opened
 */
public record Bookmark(String session, @Nullable String turn, String peerId, long updates, boolean complete) {}
