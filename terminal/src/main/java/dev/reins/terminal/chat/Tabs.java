package dev.reins.terminal.chat;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionProblem;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.window.ChatSessions;
import dev.reins.store.history.SavedSession;
import dev.reins.store.live.LiveEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The chat's sessions: it opens them or attaches to them, shows what their controllers tell, and closes them. One is shown at a time. */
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

    /**
     * Attaches to the session if it is live. Otherwise it plans it beside the loop, since that may take the keychain or the
     * registry, and then opens it.
     */
    public void open(SessionRequest request) {
        chat.job(
                () -> {
                    chat.sessions().awaitBackground();
                    return new Planner(chat.workbench()).liveSession(request);
                },
                live -> {
                    if (live != null) {
                        attach(live);
                    } else {
                        chat.job(() -> chat.plan(request), this::openUnlessInRoom);
                    }
                });
    }

    private void openUnlessInRoom(SessionPlan plan) {
        if (find(tab -> tab.isInRoomOf(plan)) != null) {
            String refusal = "A room holds one session, and you are in it. /agents starts one elsewhere.";
            chat.say(Chat.NoteTone.BAD, refusal);
        } else {
            open(plan);
        }
    }

    /** Shows a session that is live, here or in any other process. */
    public void attach(LiveEntry live) {
        Tab known = find(tab -> tab.controller != null && tab.controller.id().equals(live.id()));
        if (known != null) {
            show(known);
        } else {
            chat.job(() -> chat.sessions().attach(live), controller -> attached(live, controller));
        }
    }

    /** Shows a session that {@link ChatSessions#attach} has given. */
    public void attached(LiveEntry live, SessionController controller) {
        PlanOutline plan = controller.outline();
        Tab tab = new Tab(plan.another().forSaved(live.id(), plan.another().agent()), plan.cwd());
        tab.plan = plan;
        tab.used = true;
        tab.title = live.title().isEmpty() ? null : live.title();
        add(tab, controller);
        SessionProblem problem = controller.status().problem();
        if (problem != null) {
            chat.loop().post(() -> chat.failures().report(tab, problem));
        }
    }

    /** Opens a session in a new tab. */
    public void open(SessionPlan plan) {
        String resumes = plan.resumes();
        Tab known = resumes == null ? null : find(each -> each.controller != null && resumes.equals(each.resumedId()));
        if (known != null) {
            show(known);
            known.command(SessionController::start);
            return;
        }
        Tab tab = new Tab(plan.request(), plan.cwd());
        tab.plan = plan.outline();
        tab.used = !(plan.request().session() instanceof SessionRef.Fresh);
        tab.title = plan.saved() == null ? null : plan.saved().title();
        add(tab, chat.sessions().open(plan, shown.controller));
        tab.command(SessionController::start);
    }

    /** The tab takes the place of the one shown, and its waiting prompts, if that was never used. */
    private void add(Tab tab, SessionController controller) {
        Tab old = shown;
        all.add(tab);
        tab.draft = old.used ? "" : chat.draft().text();
        show(tab);
        follow(tab, controller);
        if (!old.used) {
            // Another window may have it, unless there are prompts in it that move.
            close(old, old.waiting().isEmpty() ? ChatSessions::release : Tabs::closeSession);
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
            reopen(tab, requireNonNull(tab.next));
        }
        return tab.controller != null;
    }

    /** Another window may have resumed the session meanwhile. */
    private void reopen(Tab tab, SessionRequest request) {
        LiveEntry live = new Planner(chat.workbench()).liveSession(request);
        SessionController controller =
                live != null ? chat.sessions().attach(live) : chat.sessions().open(chat.plan(request), null);
        tab.plan = controller.outline();
        tab.next = null;
        follow(tab, controller);
        tab.command(SessionController::start);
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
        controller.follow(new TabListener(chat, tab, controller));
        tab.refresh();
    }

    public void close(Tab tab) {
        close(tab, tab.isClosable() ? Tabs::closeSession : ChatSessions::release);
    }

    private static void closeSession(SessionController controller) {
        SessionHost.await(controller.close());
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
            next.plan = tab.plan == null ? null : tab.plan.forAnother();
            next.next = tab.another();
            all.add(next);
        }
        all.remove(tab);
        if (tab.equals(shown)) {
            tab.transcript.finishAll();
            show(all.getLast());
        }
        SessionController controller = tab.controller;
        if (controller != null) {
            chat.runBeforeExit(() -> closing.accept(controller));
        }
    }
}
