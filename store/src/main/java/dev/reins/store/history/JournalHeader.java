package dev.reins.store.history;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a session was opened, which is what it takes to open it again. A part that a damaged journal has lost is empty.
 *
 * @param agentSession the agent's id for the session
 * @param title the title that it came with, from the agent's list or from the session that it was copied from
 */
public record JournalHeader(
        AgentIdentity agent,
        int protocol,
        String agentSession,
        String cwd,
        List<String> additionalDirectories,
        @Nullable TemplateUsed template,
        @Nullable Origin origin,
        @Nullable String title) {

    /** The template that a session began with, as it was then. */
    public record TemplateUsed(String id, int version, String fingerprint) {}

    /**
     * The session that this one is a copy of.
     *
     * @param briefed whether the agent knows the earlier turns only from a briefing
     */
    public record Origin(String session, boolean briefed) {}

    JournalHeader withAgentSession(String id) {
        return new JournalHeader(agent, protocol, id, cwd, additionalDirectories, template, origin, title);
    }

    JournalHeader withTitle(@Nullable String text) {
        return new JournalHeader(agent, protocol, agentSession, cwd, additionalDirectories, template, origin, text);
    }

    Json toJson() {
        return Json.object(
                "agent",
                agent.toJson(),
                "protocol",
                protocol,
                "agent_session",
                agentSession,
                "cwd",
                cwd,
                "additional_directories",
                additionalDirectories.isEmpty() ? null : additionalDirectories,
                "template",
                template == null
                        ? null
                        : Json.object(
                                "id",
                                template.id(),
                                "version",
                                template.version(),
                                "fingerprint",
                                template.fingerprint()),
                "origin",
                origin == null ? null : Json.object("session", origin.session(), "briefed", origin.briefed()),
                "title",
                title);
    }

    static JournalHeader read(Json json) {
        Json template = json.get("template");
        Json origin = json.get("origin");
        return new JournalHeader(
                AgentIdentity.read(json.get("agent")),
                Objects.equals(json.get("protocol").integer(), 2L) ? 2 : 1,
                json.get("agent_session").string(""),
                json.get("cwd").string(""),
                texts(json.get("additional_directories")),
                !template.isObject()
                        ? null
                        : new TemplateUsed(
                                template.get("id").string(""),
                                requireNonNullElse(template.get("version").integer(), 1L)
                                        .intValue(),
                                template.get("fingerprint").string("")),
                !origin.isObject()
                        ? null
                        : new Origin(
                                origin.get("session").string(""),
                                origin.get("briefed").isTrue()),
                json.get("title").string());
    }

    static List<String> texts(Json array) {
        List<String> texts = new ArrayList<>(array.items().size());
        for (Json item : array.items()) {
            texts.add(item.string(""));
        }
        return Collections.unmodifiableList(texts);
    }
}
