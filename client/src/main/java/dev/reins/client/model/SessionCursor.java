package dev.reins.client.model;

/**
 * A place in a session at which its agent has offered to fork it, in a {@code cursor_update}.
 *
 * @param sessionId the agent's id for the session that it announced the cursor in, since a cursor means nothing in a fork of that
 */
public record SessionCursor(String sessionId, String cursorId) {}
