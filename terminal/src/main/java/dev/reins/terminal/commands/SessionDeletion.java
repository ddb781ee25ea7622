package dev.reins.terminal.commands;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.worktrees.WorktreeGuards;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Deletes sessions, each time after a confirmation. */
record SessionDeletion(Chat chat) {
    static boolean canDelete(Tab tab) {
        AgentInfo agent = tab.agent();
        return agent != null && agent.supports(Capability.DELETE);
    }

    void delete(Tab tab) {
        SessionStatus status = tab.session().status();
        status.requireClosable();
        if (!canDelete(tab)) {
            throw new UsageException(tab.agentName() + " cannot delete sessions. /forget deletes only the saved copy.");
        }
        Consumer<SessionController> erase =
                session -> erase(session, requireNonNull(status.agentSessionId()), status.savedId());
        confirm(
                tab.title(),
                status.savedId(),
                true,
                tab.isBusy(),
                () -> chat.tabs().close(tab, erase));
    }

    void forget(Tab tab) {
        tab.session().status().requireClosable();
        String id = tab.session().status().savedId();
        Consumer<SessionController> erase = session -> {
            SessionHost.await(session.close());
            erase(null, "", id);
        };
        confirm(tab.title(), id, false, tab.isBusy(), () -> chat.tabs().close(tab, erase));
    }

    /** For a session that is not live. With a live one as {@code through}, it goes on that one's agent too. */
    void remove(String title, @Nullable SessionController through, String agentId, @Nullable String savedId) {
        confirm(
                title,
                savedId,
                through != null,
                false,
                () -> chat.runBeforeExit(() -> erase(through, agentId, savedId)));
    }

    private void confirm(String title, @Nullable String savedId, boolean onAgent, boolean running, Runnable action) {
        chat.job(() -> worktreeNote(savedId), note -> ask(title, note, onAgent, running, action));
    }

    private @Nullable String worktreeNote(@Nullable String savedId) {
        SavedSession saved = savedId == null ? null : chat.workbench().history().describe(savedId);
        return saved == null ? null : new WorktreeGuards(chat.workbench()).deletionNote(saved);
    }

    private void ask(String title, @Nullable String worktreeNote, boolean onAgent, boolean running, Runnable action) {
        String effect = onAgent
                ? "It goes from the agent and from the history, for good."
                : "It goes from the history. The agent keeps its own copy.";
        List<Line> body = new ArrayList<>(List.of(Line.of(title), Line.of(effect, Style.MUTED)));
        if (worktreeNote != null) {
            body.add(Line.of(worktreeNote, Style.WARNING));
        }
        if (running) {
            body.add(Line.of("Its turn is still running, and will be stopped.", Style.BAD));
        }
        String verb = onAgent ? "Delete" : "Forget";
        chat.confirm(verb + " this session?", body, verb, action);
    }

    private void erase(@Nullable SessionController through, String agentId, @Nullable String savedId) {
        History history = chat.workbench().history();
        if (through != null) {
            through.deleteOnAgent(agentId, savedId);
        } else if (savedId != null) {
            history.delete(history.find(savedId), () -> {});
            chat.workbench().search().dropDeleted();
        }
        chat.loop().post(() -> chat.success(through == null ? "Forgot the session." : "Deleted the session."));
    }
}
