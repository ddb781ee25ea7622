package dev.reins.store.history;

import dev.reins.client.json.Json;
import dev.reins.store.settings.Renaming;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first line of a journal: how the session was opened, and so how to open it again. A part that a damaged journal has lost is empty.
 *
 * @param agentSession the agent's id for the session
 * @param title the title that it came with, from the agent's list or from the session that it was copied from
 * @param sandboxed whether its agent was confined, as it then is when the session goes on
 */
public record JournalHeader(
        AgentIdentity agent,
        int protocol,
        String agentSession,
        String cwd,
        List<String> additionalDirectories,
        @Nullable TemplateUsed template,
        @Nullable Origin origin,
        @Nullable String title,
        boolean sandboxed) {
    /** The template that a session began with, as it was then. */
    public record TemplateUsed(String id, int version, String fingerprint) {
        static TemplateUsed read(Json json) {
            int version = (int) json.get("version").integer(1);
            String fingerprint = json.get("fingerprint").string("");
            return new TemplateUsed(json.get("id").string(""), version, fingerprint);
        }

        Json toJson() {
            return Json.object("id", id, "version", version, "fingerprint", fingerprint);
        }

        TemplateUsed renamed(Renaming renaming) {
            return new TemplateUsed(renaming.template(id), version, renaming.fingerprint(fingerprint));
        }
    }

    /**
     * The session that this one is a copy of.
     *
     * @param briefed whether the agent knows the earlier turns only from a briefing
     * @param beforeTurn the turn that it was rewound to the start of; 0 if it has them all
     */
    public record Origin(String session, boolean briefed, int beforeTurn) {}

    JournalHeader withAgentSession(String id) {
        return new JournalHeader(agent, protocol, id, cwd, additionalDirectories, template, origin, title, sandboxed);
    }

    JournalHeader withTitle(@Nullable String text) {
        return new JournalHeader(
                agent, protocol, agentSession, cwd, additionalDirectories, template, origin, text, sandboxed);
    }

    /** With the present names of its agent and its template. */
    JournalHeader renamed(Renaming renaming) {
        AgentIdentity named = agent.id() == null ? agent : agent.withId(renaming.agent(agent.id()));
        TemplateUsed used = template == null ? null : template.renamed(renaming);
        return new JournalHeader(
                named, protocol, agentSession, cwd, additionalDirectories, used, origin, title, sandboxed);
    }

    Json toJson() {
        Json from = origin == null
                ? null
                : Json.object("session", origin.session(), "briefed", origin.briefed())
                        .with("before_turn", origin.beforeTurn() == 0 ? null : Json.of(origin.beforeTurn()));
        return Json.object("agent", agent.toJson(), "protocol", protocol, "agent_session", agentSession, "cwd", cwd)
                .with("additional_directories", additionalDirectories.isEmpty() ? null : additionalDirectories)
                .with("template", template == null ? null : template.toJson())
                .with("origin", from)
                .with("title", title)
                .with("sandbox", sandboxed ? Json.of(true) : null);
    }

    static JournalHeader read(Json json) {
        Json template = json.get("template");
        Json origin = json.get("origin");
        String from = origin.get("session").string("");
        return new JournalHeader(
                AgentIdentity.read(json.get("agent")),
                json.get("protocol").integer(1) == 2 ? 2 : 1,
                json.get("agent_session").string(""),
                json.get("cwd").string(""),
                texts(json.get("additional_directories")),
                template.isObject() ? TemplateUsed.read(template) : null,
                origin.isObject()
                        ? new Origin(from, origin.get("briefed").isTrue(), (int)
                                origin.get("before_turn").integer(0))
                        : null,
                json.get("title").string(),
                json.get("sandbox").isTrue());
    }

    static List<String> texts(Json array) {
        return array.items().stream().map(item -> item.string("")).toList();
    }
}
