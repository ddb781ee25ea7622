package dev.reins.terminal.chat;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.Activity;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionProblem;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.store.history.PermissionRecord;
import dev.reins.store.history.SavedSession;
import dev.reins.terminal.text.Line;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Brings what a session's controller tells onto the chat's loop, and shows it in the session's tab. */
final class TabListener implements SessionController.Listener {
    private final Chat chat;
    private final Tab tab;
    private final SessionController controller;
    private final AtomicBoolean refreshing = new AtomicBoolean();

    TabListener(Chat chat, Tab tab, SessionController controller) {
        this.controller = controller;
        this.chat = chat;
        this.tab = tab;
    }

    /** The loop sees the status as it is by then. Nothing is shown of a tab that has been closed. */
    private void post(Runnable action) {
        chat.loop().post(() -> {
            if (chat.tabs().has(tab) && controller.equals(tab.controller)) {
                tab.refresh();
                action.run();
            }
        });
    }

    @Override
    public void changed() {
        if (!refreshing.getAndSet(true)) {
            chat.loop().post(() -> refreshing.set(false));
            post(() -> {
                chat.questions().changed(tab);
                chat.signIns().changed(tab);
            });
        }
    }

    @Override
    public void opened(int inherited, List<PermissionRecord> decisions) {
        post(() -> {
            PlanOutline plan = requireNonNull(tab.plan);
            tab.transcript.recall(decisions);
            if (plan.saved() != null && !plan.resumes() && chat.tabs().showing(plan.saved()) != null) {
                skip(inherited);
            }
            if (tab.equals(chat.tab())) {
                chat.printHeading(tab);
            }
        });
    }

    /** The turns before a fork are on the screen already. */
    private void skip(int entries) {
        SessionState state = tab.session().state();
        List<Entry> skipped = state.entries().stream().limit(entries).toList();
        tab.transcript.sync(new SessionState(
                state.id(), null, Activity.IDLE, skipped, List.of(), List.of(), null, null, state.subagents()));
        tab.transcript.finishAll();
        tab.transcript.takeFinished(Integer.MAX_VALUE / 2);
    }

    @Override
    public void resumed() {
        post(() -> chat.success(tab, "Reconnected."));
    }

    @Override
    public void signInOutput(String line) {
        chat.loop().postEvent(() -> chat.print(tab, List.of(Line.of(line))));
    }

    @Override
    public void signedIn() {
        post(() -> chat.success(tab, "Signed in."));
    }

    @Override
    public void problem(SessionProblem problem) {
        post(() -> chat.failures().report(tab, problem));
    }

    @Override
    public void warning(String text) {
        chat.loop().post(() -> chat.say(Chat.NoteTone.WARNING, text));
    }

    @Override
    public void closed(String reason) {
        post(() -> {
            String next = tab.savedId() == null ? "tries again." : "resumes it.";
            tab.lostSession();
            chat.questions().changed(tab);
            chat.say(tab, Chat.NoteTone.WARNING, reason + " Your next prompt " + next);
        });
    }

    @Override
    public void event(Event event) {
        chat.loop().postEvent(() -> take(event));
    }

    private void take(Event event) {
        if (event instanceof Event.Resync(List<SessionState> states)) {
            tab.sync(states.getFirst());
            chat.dialogs().refresh();
        } else if (event instanceof Event.InSession change) {
            if (change instanceof Event.TurnEnded ended) {
                tab.unseen = tab.equals(chat.tab()) ? null : ended.result().stopReason();
                chat.failures().turnEnded(tab, ended.result());
                chat.alert(tab, "The turn has ended");
                chat.draft().filesChanged();
            }
            tab.apply(change);
            tab.onChange.run();
            if (change instanceof Event.TitleChanged) {
                retitle();
            } else if (change instanceof Event.OptionsChanged || change instanceof Event.CommandsChanged) {
                chat.dialogs().refresh();
            }
        } else {
            chat.questions().take(tab, controller, event);
        }
    }

    /** The history knows whether the user's title or the agent's counts. */
    private void retitle() {
        Consumer<SavedSession> rename = saved -> tab.rename(saved.title().isEmpty() ? tab.title() : saved.title());
        chat.loop().job(controller::saved, rename, _ -> {});
    }
}
