package dev.reins.store.history;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.conventions.UpdateKinds;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.model.UsageTotal;
import dev.reins.store.journal.JournalReader;
import dev.reins.store.settings.Renaming;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** Summarises a journal for the list of sessions, record by record, so that a saved summary can be continued. One thread owns it. */
final class JournalSummary implements JournalReader.Visitor {
    private static final int TITLE_LENGTH = 80;

    private Json header;

    private String agentName;
    private String agentTitle;
    private String helperTitle;
    private @Nullable String firstPrompt;
    private long created;

    /** When the session was last used. */
    private long updated;

    /** Whether a turn has begun on this connection. What the agent says before that is a greeting or a replay. */
    private boolean prompted;

    /** How much of the journal this covers. */
    private long bytes;

    private final JournalUsage usage;
    private boolean lacksUsage;

    /** Carries on from what {@link #toJson} gave, or starts afresh from any other value. */
    JournalSummary(Json kept) {
        lacksUsage = kept.get("bytes").integer(0) > 0 && !kept.get("usage").isObject();
        usage = new JournalUsage(kept.get("usage"), (_, _) -> {});
        header = kept.get("header");
        agentName = kept.get("agent_name").string("");
        agentTitle = kept.get("agent_title").string("");
        helperTitle = kept.get("helper_title").string("");
        firstPrompt = kept.get("first_prompt").string();
        created = kept.get("created").integer(0);
        updated = kept.get("updated").integer(0);
        prompted = kept.get("prompted").isTrue();
        bytes = kept.get("bytes").integer(0);
    }

    Json toJson() {
        return Json.object("bytes", bytes, "created", created, "updated", updated, "prompted", prompted)
                .with("agent_name", agentName)
                .with("agent_title", agentTitle)
                .with("helper_title", helperTitle)
                .with("first_prompt", firstPrompt)
                .with("usage", usage.toJson())
                .with("header", header);
    }

    /** Adds the usage to a summary that was saved without it, and tells whether it had to. Call it before adding any record. */
    boolean completeFrom(Path journal) throws IOException {
        if (!lacksUsage) {
            return false;
        }
        JournalReader.read(journal, 0, bytes, usage);
        lacksUsage = false;
        return true;
    }

    UsageTotal usage() {
        return usage.total();
    }

    long bytes() {
        return bytes;
    }

    void setBytes(long journalBytes) {
        bytes = journalBytes;
    }

    @Override
    public void header(Json line) {
        header = JournalHeader.read(line).toJson();
        created = created != 0 ? created : line.get("time").integer(0);
        usage.header(line);
    }

    @Override
    public void record(Traffic traffic) {
        usage.record(traffic);
        Json json = traffic.json();
        String method = json.get("method").string("");
        prompted = prompted ? !method.equals(AcpMethods.INITIALIZE) : beginsTurn(traffic);
        if (prompted && isActivity(traffic)) {
            updated = traffic.time().toEpochMilli();
        }
        if (traffic.source() == Traffic.Source.REINS) {
            onEvent(json);
        }
        Json params = json.get("params");
        Json update = params.get("update");
        switch (update.get("sessionUpdate").string(method)) {
            case AcpMethods.SESSION_PROMPT -> onPrompt(params.get("prompt").items());
            case "user_message" -> onPrompt(update.get("content").items());
            case "user_message_chunk" -> onPrompt(List.of(update.get("content")));
            case "session_info_update" -> onTitle(params.get("sessionId"), update.get("title"));
            case AcpMethods.SESSION_NEW, AcpMethods.SESSION_LOAD, AcpMethods.SESSION_RESUME -> repairHeader(params);
            case "" -> onResult(json.get("result"));
            default -> {}
        }
    }

    /** Whether a record is a prompt, or tells of a turn that the agent or a room began. */
    static boolean beginsTurn(Traffic traffic) {
        Json json = traffic.json();
        return switch (json.get("method").string(json.get("event").string(""))) {
            case AcpMethods.SESSION_PROMPT, AcpMethods.SESSION_STEERING, RoomMethods.TURN_STARTED -> true;
            default ->
                "running".equals(json.get("params").get("update").get("state").string());
        };
    }

    /** Opening, closing, options, titles and the agent's logs are no use of a session. */
    private static boolean isActivity(Traffic traffic) {
        Json update = traffic.json().get("params").get("update");
        return (update.hasValue() && UpdateKinds.isHistory(update))
                || beginsTurn(traffic)
                || traffic.json().at("result", "stopReason").hasValue();
    }

    private void onEvent(Json event) {
        if (event.at("update", "sessionUpdate").string("").equals("_reins/title")) {
            helperTitle = oneLine(event.at("update", "title").string(""));
        } else if (event.get("name").string("").equals(SavedSession.WORKING_TITLE)) {
            firstPrompt = oneLine(event.get("data").string(""));
        } else if (event.get("name").string("").equals(SavedSession.NEW_AGENT_ID)
                && event.at("data", "from").equals(header.get("agent_session"))) {
            header = header.with("agent_session", event.at("data", "to"));
        }
    }

    private void onPrompt(List<Json> content) {
        for (int i = 0; i < content.size() && (firstPrompt == null || firstPrompt.isEmpty()); i++) {
            firstPrompt = oneLine(content.get(i).get("text").string(""));
        }
    }

    /** A subagent has titles too, and many agents take their title from the first prompt, which may be a briefing. */
    private void onTitle(Json sessionId, Json title) {
        boolean briefed = header.at("origin", "briefed").isTrue();
        if (!title.isAbsent() && sessionId.equals(header.get("agent_session")) && !briefed) {
            agentTitle = oneLine(title.string(""));
        }
    }

    private void onResult(Json result) {
        if (result.get("protocolVersion").hasValue()) {
            String v2Name = result.at("info", "name").string("");
            agentName = result.at("agentInfo", "name").string(v2Name);
        }
        repairHeader(result);
    }

    /** The frames say most of what a damaged header did. */
    private void repairHeader(Json fields) {
        if (header.get("cwd").isAbsent()) {
            header = header.with("cwd", fields.get("cwd"));
        }
        if (header.get("agent_session").isAbsent()) {
            header = header.with("agent_session", fields.get("sessionId"));
        }
    }

    static String oneLine(String text) {
        StringBuilder line = new StringBuilder();
        StringTokenizer words = new StringTokenizer(text);
        while (words.hasMoreTokens() && line.length() <= 2 * TITLE_LENGTH) {
            line.append(line.isEmpty() ? "" : " ").append(words.nextToken());
        }
        return Words.cut(line.toString(), TITLE_LENGTH);
    }

    /** {@code modified} is the journal's. It bounds the times, since a clock that was wrong may have dated the records. */
    SavedSession describe(String id, SessionMetadata metadata, long size, long modified) {
        Json set = metadata.json();
        Json renamed = set.get(SessionRenames.KEY);
        JournalHeader original = JournalHeader.read(header);
        JournalHeader opened = renamed.isObject() ? original.renamed(Renaming.read(renamed)) : original;
        String written = helperTitle.isEmpty() ? agentTitle : helperTitle;
        String initial = requireNonNullElse(opened.title(), requireNonNullElse(firstPrompt, ""));
        String title = set.get("title").string(written.isEmpty() ? initial : written);
        long used = Math.max(updated, created <= modified ? created : 0);
        long last = used == 0 ? modified : Math.min(used, modified);
        Instant createdAt = Instant.ofEpochMilli(created == 0 ? last : Math.min(created, last));
        Instant updatedAt = Instant.ofEpochMilli(last);
        boolean archived = set.get("archived").isTrue();
        boolean unread = set.get("unread").isTrue();
        boolean empty = firstPrompt == null;
        return new SavedSession(
                id,
                set.get("name").string(),
                opened,
                agentName,
                title,
                createdAt,
                updatedAt,
                metadata.pinned(),
                archived,
                unread,
                empty,
                size,
                usage.total());
    }
}
