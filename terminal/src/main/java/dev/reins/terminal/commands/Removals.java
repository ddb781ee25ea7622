package dev.reins.terminal.commands;

import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.sessions.plan.AgentLink;
import dev.reins.store.history.History;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.Confirm;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deleting sessions, each time after a confirmation. */
final class Removals {
    private final Chat chat;

    Removals(Chat chat) {
        this.chat = chat;
    }

    static boolean canDelete(Tab tab) {
        AgentInfo agent = tab.agent();
        return agent != null && agent.supports(Capability.DELETE);
    }

    void delete(Tab tab) {
        String agentId = tab.session().id();
        if (!canDelete(tab)) {
            throw new UsageException(tab.agentName() + " cannot delete sessions. /forget deletes only the saved copy.");
        }
        AgentLink link = tab.link();
        confirm(tab.title(), true, tab.isBusy(), () -> chat.tabs().close(tab, removal(link, agentId, tab.savedId())));
    }

    void forget(Tab tab) {
        String id = tab.open().savedId();
        confirm(tab.title(), false, tab.isBusy(), () -> chat.tabs().close(tab, removal(null, "", id)));
    }

    /** For a session that is not live. With a link, it goes on that agent too. */
    void remove(String title, @Nullable AgentLink link, String agentId, @Nullable String savedId) {
        confirm(title, link != null, false, () -> chat.finish(removal(link, agentId, savedId)));
    }

    private void confirm(String title, boolean onAgent, boolean running, Runnable action) {
        List<Line> body = new ArrayList<>(List.of(
                Line.of(title),
                Line.of(
                        onAgent
                                ? "It goes from the agent and from the history, for good."
                                : "It goes from the history. The agent keeps its own copy.",
                        Style.MUTED)));
        if (running) {
            body.add(Line.of("Its turn is still running, and will be stopped.", Style.BAD));
        }
        chat.dialogs()
                .open(new Confirm(
                        onAgent ? "Delete this session?" : "Forget this session?",
                        body,
                        onAgent ? "Delete" : "Forget",
                        yes -> {
                            if (yes) {
                                action.run();
                            }
                        }));
    }

    private Runnable removal(@Nullable AgentLink link, String agentId, @Nullable String savedId) {
        return () -> {
            Runnable onAgent = link == null ? () -> {} : () -> link.client().deleteSession(agentId);
            History history = chat.workbench().history();
            if (savedId == null) {
                onAgent.run();
            } else {
                history.forget(history.find(savedId), onAgent);
                chat.workbench().search().dropDeleted();
            }
            chat.loop()
                    .post(() ->
                            chat.say(Chat.Tone.GOOD, link == null ? "Forgot the session." : "Deleted the session."));
        };
    }
}
