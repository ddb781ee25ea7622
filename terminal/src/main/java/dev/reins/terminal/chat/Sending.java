package dev.reins.terminal.chat;

import dev.reins.client.Turn;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import java.util.HashMap;
import java.util.Map;

/** Takes prompts to their session, and tells of turns that fail. */
public final class Sending {
    private final Chat chat;

    /** The turns whose end the loop has yet to hear of. */
    private final Map<Turn, Tab> unfinished = new HashMap<>();

    Sending(Chat chat) {
        this.chat = chat;
    }

    /** If the session is not open, that is seen to first. */
    public void send(Prompt prompt, boolean steer) {
        Tab tab = chat.tabs().shown();
        tab.retried = false;
        if (tab.title == null && !prompt.text().isBlank()) {
            tab.title = prompt.text().strip().lines().findFirst().orElse("");
        }
        if (tab.phase == Tab.Phase.OPEN && tab.link().client().state() != ClientState.DISCONNECTED) {
            dispatch(tab, prompt, steer);
        } else {
            tab.early.add(prompt);
            chat.tabs().start(tab);
        }
    }

    void sendEarly(Tab tab) {
        tab.early.forEach(prompt -> dispatch(tab, prompt, false));
        tab.early.clear();
    }

    /** The session is not set up as was asked, so nothing goes out unchecked. */
    void holdEarly(Tab tab) {
        tab.early.forEach(
                prompt -> watch(tab, tab.session().queue().hold(tab.open().briefed(prompt))));
        tab.early.clear();
    }

    private void dispatch(Tab tab, Prompt prompt, boolean steer) {
        Prompt briefed = tab.open().briefed(prompt);
        watch(tab, steer ? tab.session().steer(briefed) : tab.session().prompt(briefed));
    }

    private void watch(Tab tab, Turn turn) {
        tab.used = true;
        unfinished.put(turn, tab);
        var _ = turn.future()
                .whenComplete((_, failure) -> chat.loop().post(() -> {
                    unfinished.remove(turn);
                    chat.draft().filesChanged();
                    if (failure instanceof AcpException known
                            && chat.tabs().all().contains(tab)) {
                        failed(tab, turn, known);
                    }
                }));
    }

    /**
     * Whether the tab has a prompt that goes on without the user. The session's activity does not tell: it is idle while the
     * snapshot before a turn is taken, and again before the turn's last events have been shown.
     */
    public boolean hasPromptUnderWay(Tab tab) {
        if (!tab.isOpen() || chat.draft().editing() != null) {
            return false;
        }
        return tab.session().queue().waiting().stream().anyMatch(each -> each.state() == Submission.State.QUEUED)
                || unfinished.entrySet().stream()
                        .anyMatch(each -> each.getValue().equals(tab)
                                && each.getKey().submission().state() != Submission.State.HELD);
    }

    /** The transcript has shown the message of a turn's error, and the tab the loss of its agent. */
    private void failed(Tab tab, Turn turn, AcpException failure) {
        if (failure instanceof AgentErrorException error && error.needsSignIn()) {
            chat.signIns().turnedAway(tab, error);
        } else if (failure instanceof AgentErrorException error) {
            chat.failures().explain(tab, error);
        } else if (!(failure instanceof AgentGoneException) && !chat.draft().wasRemoved(turn.submission())) {
            chat.failures().tell(tab, failure);
        }
    }

    /** Stops the turn, or holds back the prompts that wait for the agent to start. Tells whether there was anything to stop. */
    public boolean stop() {
        Tab tab = chat.tabs().shown();
        if (tab.isBusy()) {
            tab.stopping = true;
            tab.session().cancel();
            return true;
        } else if (tab.snapshot() != null && !tab.waiting().isEmpty() && !tab.isPaused()) {
            tab.session().queue().pause();
            return true;
        } else if (tab.phase == Tab.Phase.STARTING && !tab.early.isEmpty()) {
            chat.draft().takeBack(tab.early);
            return true;
        }
        return chat.signIns().giveUp();
    }

    /** Lets the held prompts go. */
    public void resume() {
        Tab tab = chat.tabs().shown();
        if (tab.phase == Tab.Phase.OPEN) {
            tab.session().queue().resume();
        } else {
            chat.tabs().start(tab);
        }
    }
}
