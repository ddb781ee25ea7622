package dev.reins.client.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.Patch;
import dev.reins.client.dialect.Quirks;
import dev.reins.client.dialect.ValueReaders;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.SlashCommand;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The state of one session or subagent, and the one place where an update kind is given its meaning. */
final class Conversation {
    final SharedState shared;
    final FieldReader reader = new FieldReader(what -> emit(new Event.Forgiven(id(), what)));
    final Entries entries;
    final Turns turns;
    final MessageEntries messages;
    final ToolCallEntries tools;
    final Terminals terminals;
    final SessionOptions options;
    private final PlansAndNotices plansAndNotices;
    private final Subagents subagents;

    /** Null for the session itself. */
    private final @Nullable Conversation parent;

    private String id = "";
    private @Nullable String title;
    private boolean titleChosen;
    private @Nullable String cwd;
    private List<SlashCommand> commands = List.of();
    private @Nullable ContextUsage usage;

    Conversation(SharedState shared, @Nullable Conversation parent) {
        this.shared = shared;
        this.parent = parent;
        this.entries = new Entries(this);
        this.turns = new Turns(this);
        this.messages = new MessageEntries(this);
        this.tools = new ToolCallEntries(this);
        this.terminals = new Terminals(this);
        this.options = new SessionOptions(this);
        this.plansAndNotices = new PlansAndNotices(this);
        this.subagents = new Subagents(this);
    }

    void apply(Json update) {
        String kind = reader.text(update, "sessionUpdate", "");
        switch (kind) {
            case "agent_message_chunk" -> messages.chunk(Entry.Message.Role.AGENT, update);
            case "agent_thought_chunk" -> messages.chunk(Entry.Message.Role.THOUGHT, update);
            case "user_message_chunk" -> messages.chunk(Entry.Message.Role.USER, update);
            case "agent_message" -> messages.whole(Entry.Message.Role.AGENT, update);
            case "agent_thought" -> messages.whole(Entry.Message.Role.THOUGHT, update);
            case "user_message" -> messages.whole(Entry.Message.Role.USER, update);
            case "tool_call" -> tools.announce(update);
            case "tool_call_update" -> tools.update(update);
            case "tool_call_content_chunk" -> tools.chunk(update);
            case "terminal_update" -> terminals.update(update);
            case "terminal_output_chunk" -> terminals.chunk(update);
            case "plan" -> plansAndNotices.legacyPlan(update);
            case "plan_update" -> plansAndNotices.plan(update.get("plan"));
            case "plan_removed" -> plansAndNotices.removePlan(update);
            case "notice" -> plansAndNotices.notice(update);
            case "compaction_update" -> plansAndNotices.compaction(update);
            case "compaction_summary_chunk" -> plansAndNotices.compactionChunk(update);
            case "subagent_update", "subagent_spawned", "subagent_state_update" -> subagents.update(update);
            case "session_message" -> subagents.relay(update);
            case "session_message_chunk" -> subagents.relayChunk(update);
            case "state_update" -> turns.state(update);
            case "config_option_update" -> options.replace(update);
            case "current_mode_update" -> options.legacySet(ConfigOption.MODE, reader.text(update, "currentModeId"));
            case "available_commands_update" -> commands(update);
            case "session_info_update" -> info(update);
            case "usage_update" -> usage(update);
            case Annotations.TITLE -> setChosenTitle(reader.text(update, "title"));
            case Annotations.SUMMARY -> plansAndNotices.summary(update);
            case Annotations.DROPPED -> turns.showedActivity();

            case "replay_complete" -> shared.replaying = false;
            default -> emit(new Event.UnknownUpdate(id, update));
        }
    }

    /** The entries go on in another session of the agent's, or of another agent's. */
    void startOver() {
        name("");
        commands = List.of();
        usage = null;
        options.clear();
    }

    /** Takes in the reply that opens the session. */
    void opened(Json result) {
        if (id.isEmpty()) {
            name(requireNonNullElse(reader.id(result, "sessionId"), ""));
        }
        options.opened(result);
        commands(result);
        messages.expectBanner(Quirks.find(result, shared.quirks.banner()).string());
    }

    void promptAnswered(String callId, Json result, Json error) {
        String messageId = shared.v2 ? reader.id(result, "messageId") : null;
        if (messageId != null && turns.isFor(callId)) {
            messages.accepted(messageId);
        }
        turns.promptAnswered(callId, result, error);
    }

    private void commands(Json holder) {
        List<SlashCommand> listed = reader.listOrNull(holder, "availableCommands", ValueReaders::command);
        if (listed != null) {
            commands = listed;
            emit(new Event.CommandsChanged(id, commands));
        }
    }

    private void info(Json update) {
        if (!titleChosen) {
            rename(new Patch(reader, update, true).text("title", title));
        }
        turns.threadStatus(Quirks.find(update, shared.quirks.threadStatus()).string(""));
    }

    private void setChosenTitle(@Nullable String chosen) {
        titleChosen = true;
        rename(chosen);
    }

    private void rename(@Nullable String renamed) {
        if (!Objects.equals(renamed, title)) {
            title = renamed;
            emit(new Event.TitleChanged(id, title));
        }
    }

    private void usage(Json update) {
        ContextUsage read = ValueReaders.contextUsage(reader, update);
        if (read == null) {
            reader.reportFault("a usage update lacks its counts");
            return;
        }
        // Agents report the cost now and then, and the context in between.
        usage = read.cost() != null || usage == null
                ? read
                : new ContextUsage(read.used(), read.size(), usage.cost(), usage.currency());
        emit(new Event.UsageChanged(id, usage));
    }

    void notice(String severity, String text) {
        plansAndNotices.notice(severity, text, null);
    }

    /** Tells listeners of a change. */
    void emit(Event.InSession event) {
        shared.events.accept(parent == null ? event : new Event.FromSubagent(shared.rootId, event));
    }

    /** Tells listeners of new output, which a replay is not. */
    void show(Event.InSession event) {
        if (!shared.replaying && !shared.catchingUp) {
            emit(event);
        }
    }

    void activityChanged(Activity activity) {
        show(new Event.ActivityChanged(id, activity));
        if (parent != null) {
            parent.subagents.refreshEntry(this);
        }
    }

    String id() {
        return id;
    }

    void name(String sessionId) {
        id = sessionId;
        if (parent == null) {
            shared.rootId = sessionId;
        }
    }

    @Nullable
    String cwd() {
        return cwd != null || parent == null ? cwd : parent.cwd();
    }

    int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    void moveTo(Patch patch) {
        cwd = patch.text("cwd", cwd);
    }

    SessionState state() {
        return new SessionState(
                id,
                title,
                turns.activity(),
                entries.snapshot(),
                options.list(),
                commands,
                usage,
                turns.result(),
                subagents.states());
    }
}
