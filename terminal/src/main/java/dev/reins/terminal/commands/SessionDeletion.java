package dev.reins.terminal.commands;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionStatus;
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
final class SessionDeletion {
    private final Chat chat;

    SessionDeletion(Chat chat) {
        this.chat = chat;
    }

    static boolean canDelete(Tab tab) {
        AgentInfo agent = tab.agent();
        return agent != null && agent.supports(Capability.DELETE);
    }

    void delete(Tab tab) {
        SessionStatus status = tab.session().status();
        if (!canDelete(tab)) {
            throw new UsageException(tab.agentName() + " cannot delete sessions. /forget deletes only the saved copy.");
        }
        confirm(
                tab.title(),
                true,
                tab.isBusy(),
                () -> chat.tabs()
                        .close(
                                tab,
                                session -> erase(session, requireNonNull(status.agentSessionId()), status.savedId())));
    }

    void forget(Tab tab) {
        String id = tab.session().status().savedId();
        confirm(
                tab.title(),
                false,
                tab.isBusy(),
                () -> chat.tabs().close(tab, session -> {
                    SessionHost.await(session.close());
                    erase(null, "", id);
                }));
    }

    /** For a session that is not live. With a live one as {@code through}, it goes on that one's agent too. */
    void remove(String title, @Nullable SessionController through, String agentId, @Nullable String savedId) {
        confirm(title, through != null, false, () -> chat.runBeforeExit(() -> erase(through, agentId, savedId)));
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

    private void erase(@Nullable SessionController through, String agentId, @Nullable String savedId) {
        History history = chat.workbench().history();
        if (through != null) {
            through.deleteOnAgent(agentId, savedId);
        } else if (savedId != null) {
            history.forget(history.find(savedId), () -> {});
            chat.workbench().search().dropDeleted();
        }
        chat.loop()
                .post(() ->
                        chat.say(Chat.NoteTone.GOOD, through == null ? "Forgot the session." : "Deleted the session."));
    }
}
