package dev.reins.store.history;

import dev.reins.automation.report.TimeText;
import dev.reins.client.json.Json;
import dev.reins.client.model.UsageTotal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A session in the history, as a list shows it.
 *
 * @param name what the user calls it in commands, if anything
 * @param agentName the name that the agent gave itself; empty if none
 * @param title the user's, else the helper's, else the agent's, else the start of the first prompt
 * @param updatedAt when a turn last ran in it, or else when it was made
 * @param unread whether a turn ended in it while no window of the workspace showed it
 * @param empty whether it has no prompt
 * @param bytes the size of its journal
 */
public record SavedSession(
        String id,
        @Nullable String name,
        JournalHeader header,
        String agentName,
        String title,
        Instant createdAt,
        Instant updatedAt,
        boolean pinned,
        boolean archived,
        boolean unread,
        boolean empty,
        long bytes,
        UsageTotal usage) {

    /** The name of the record whose text stands for the first prompt in a title. */
    public static final String WORKING_TITLE = "working_title";

    /** The record that gives the agent's id for a session that has started over, as {@code from} and {@code to}. */
    public static final String NEW_AGENT_ID = "agent_session";

    /** The start of an id, which is nearly always enough to name the session. */
    public static String shortId(String id) {
        return id.substring(0, Math.min(8, id.length()));
    }

    public String shortId() {
        return shortId(id);
    }

    /** What to call its agent. */
    public String agent() {
        return header.agent().label(agentName);
    }

    /** What tells a copy from its original in a list, where both have one title; empty if it is no copy. */
    public String copyLabel() {
        JournalHeader.Origin origin = header.origin();
        if (origin == null) {
            return "";
        }
        return origin.beforeTurn() == 0
                ? "fork of " + shortId(origin.session())
                : shortId(origin.session()) + " rewound to turn " + origin.beforeTurn();
    }

    /** Tests for a workspace, however its path is spelled. */
    public static Predicate<SavedSession> in(Path workspace) {
        Map<String, Boolean> known = new HashMap<>();
        return session -> known.computeIfAbsent(session.header.cwd(), cwd -> {
            try {
                // Equal paths need not exist, which a remote workspace does not.
                return !cwd.isEmpty() && Files.isSameFile(Path.of(cwd), workspace.toAbsolutePath());
            } catch (IOException | InvalidPathException gone) {
                return false;
            }
        });
    }

    /** The fields that every listing and export gives. */
    public Json toJson() {
        JournalHeader.TemplateUsed template = header.template();
        JournalHeader.Origin origin = header.origin();
        return Json.object(
                "id",
                id,
                "name",
                Json.of(name),
                "agent",
                agent(),
                "agent_session",
                header.agentSession(),
                "cwd",
                header.cwd(),
                "title",
                title,
                "created_at",
                TimeText.iso(createdAt),
                "updated_at",
                TimeText.iso(updatedAt),
                "pinned",
                pinned,
                "archived",
                archived,
                "template",
                Json.of(template == null ? null : template.id()),
                "forked_from",
                Json.of(origin == null ? null : origin.session()),
                "rewound_to",
                origin == null || origin.beforeTurn() == 0 ? Json.NULL : Json.of(origin.beforeTurn()),
                "saved",
                true);
    }
}
