package dev.reins.terminal.chat;

import static java.util.Objects.requireNonNullElse;

import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.share.Share;
import dev.reins.store.history.SavedSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The chat's sessions: it adds them to the host, shows what their controllers tell, and closes them. One is shown at a time. */
public final class Tabs {
    private final Chat chat;
    private final List<Tab> all = new ArrayList<>();
    private Tab shown;

    Tabs(Chat chat, SessionRequest request) {
        this.chat = chat;
        shown = new Tab(request, requireNonNullElse(request.cwd(), Path.of("").toAbsolutePath()));
        all.add(shown);
    }

    public Tab shown() {
        return shown;
    }

    public List<Tab> all() {
        return Collections.unmodifiableList(all);
    }

    public boolean has(Tab tab) {
        return all.contains(tab);
    }

    public @Nullable Tab find(Predicate<Tab> test) {
        return all.stream().filter(test).findFirst().orElse(null);
    }

    /** The tab in which a saved session is live. */
    public @Nullable Tab showing(SavedSession session) {
        return find(tab -> session.id().equals(tab.savedId()));
    }

    /** Plans a session beside the loop, since that may take the keychain or the registry, and then opens it. */
    public void open(SessionRequest request) {
        chat.job(() -> chat.plan(request), plan -> {
            if (find(tab -> tab.isInRoomOf(plan)) != null) {
                String refusal = "A room holds one session, and you are in it. /agents starts one elsewhere.";
                chat.say(Chat.NoteTone.BAD, refusal);
            } else {
                open(plan);
            }
        });
    }

    /** Opens a session in a new tab. It takes the place of the one shown, and its waiting prompts, if that was never used. */
    public void open(SessionPlan plan) {
        SessionController controller = chat.host().add(plan);
        Tab old = shown;
        Tab tab = find(each -> controller.equals(each.controller));
        if (tab != null) {
            show(tab);
            tab.command(SessionController::start);
            return;
        }
        tab = new Tab(plan.request(), plan.cwd());
        tab.plan = plan;
        tab.used = !(plan.request().session() instanceof SessionRef.Fresh);
        tab.title = plan.saved() == null ? null : plan.saved().title();
        all.add(tab);
        tab.draft = old.used ? "" : chat.draft().text();
        show(tab);
        follow(tab, controller);
        if (!old.used) {
            close(old);
            old.waiting().forEach(early -> chat.sender().send(early.prompt(), false));
            if (old.awaitsAgent) {
                chat.draft().submit(false);
            }
        }
    }

    /** Opens a session in place of another. {@code afterwards} runs beside the loop, once that is closed. */
    public void replace(Tab old, SessionPlan plan, Runnable afterwards) {
        old.used = true;
        open(plan);
        close(old, controller -> {
            SessionHost.await(controller.close());
            afterwards.run();
        });
    }

    public void show(Tab tab) {
        if (!tab.equals(shown)) {
            chat.draft().stopEditing();
            chat.leave(shown);
            shown.draft = chat.draft().text();
            chat.draft().set(tab.draft);
            shown = tab;
            tab.transcript.interrupt();
            if (tab.isOpen()) {
                chat.printHeading(tab);
            }
        }
        tab.unseen = null;
    }

    /** Starts the session of a tab that has none yet. If it has no agent either, the user is asked for one, and this is false. */
    boolean ensureSession(Tab tab) {
        if (tab.plan == null) {
            chat.run("agents");
        } else if (tab.controller == null) {
            follow(tab, chat.host().add(tab.plan));
        }
        return tab.controller != null;
    }

    /** Starts the agent again, and resumes the session. */
    public void restart(Tab tab) {
        if (tab.controller == null) {
            ensureSession(tab);
        } else {
            tab.command(SessionController::restart);
        }
    }

    private void follow(Tab tab, SessionController controller) {
        tab.controller = controller;
        controller.follow(new TabListener(chat, tab));
        tab.command(SessionController::start);
    }

    public void close(Tab tab) {
        close(tab, controller -> SessionHost.await(controller.close()));
    }

    /**
     * Takes a tab away. The last one leaves an empty tab like it.
     *
     * @param closing closes its session, beside the loop
     */
    public void close(Tab tab, Consumer<SessionController> closing) {
        if (all.equals(List.of(tab))) {
            Tab next = new Tab(tab.another(), tab.workspace());
            next.agentName = tab.agentName;
            next.plan = tab.plan == null ? null : chat.plan(tab.another());
            all.add(next);
        }
        all.remove(tab);
        if (tab.equals(shown)) {
            tab.transcript.finishAll();
            show(all.getLast());
        }
        SessionController controller = tab.controller;
        Share share = tab.share();
        if (controller != null) {
            chat.runBeforeExit(() -> {
                if (share != null) {
                    share.close();
                }
                closing.accept(controller);
            });
        }
    }
}
