package dev.reins.terminal.chat;

import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.sessions.host.SessionController;
import dev.reins.store.history.Sender;
import java.util.List;
import java.util.stream.Stream;

/** Gives the user's prompts, and their commands to stop and to go on, to the controller of the session that is shown. */
public record PromptSender(Chat chat) {

    /** False if there is no agent yet. The user is then asked for one, and the draft is sent once they have chosen. */
    boolean send(Prompt prompt, boolean steer) {
        Tab tab = chat.tab();
        tab.awaitsAgent = !chat.tabs().ensureSession(tab);
        if (!tab.awaitsAgent) {
            tab.command(session -> session.prompts().send(prompt, steer, Sender.OWNER));
            tab.prompted = true;
            if (tab.title == null && !prompt.text().isBlank()) {
                tab.title = prompt.text().strip().lines().findFirst().orElse("");
            }
            tab.refresh();
        }
        return !tab.awaitsAgent;
    }

    /** Stops the turn, or takes back the prompts that wait for the agent to start. Tells whether there was anything to stop. */
    public boolean stop() {
        Tab tab = chat.tab();
        List<Submission> queued = tab.queued();
        if (tab.isBusy() || (tab.phase().isOpen() && !queued.isEmpty())) {
            tab.stopping = tab.isBusy();
            tab.command(SessionController::stop);
            return true;
        } else if (!queued.isEmpty()) {
            var prompts = tab.controller().prompts();
            Stream<Submission> withdrawn = queued.stream().filter(each -> prompts.remove(each.id()));
            chat.draft().takeBack(withdrawn.toList());
            tab.refresh();
            return true;
        }
        return chat.signIns().cancel(tab);
    }

    /** Lets the held prompts go. */
    public void resume() {
        chat.tab().command(session -> session.prompts().resume(Sender.OWNER));
    }
}
