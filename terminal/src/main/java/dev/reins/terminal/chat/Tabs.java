package dev.reins.terminal.chat;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.model.Activity;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.sessions.plan.AgentLink;
import dev.reins.sessions.plan.LiveSessions;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.plan.Plan;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.Wish;
import dev.reins.sessions.share.Share;
import dev.reins.store.history.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The live sessions: opening them, following them and closing them. One of them is shown, and the others go on. */
public final class Tabs {
    private final Chat chat;
    private final LiveSessions sessions;
    private final List<Tab> all = new ArrayList<>();
    private final Set<AgentLink> watched = new HashSet<>();
    private Tab shown;

    Tabs(Chat chat, LiveSessions sessions, Wish wish) {
        this.chat = chat;
        this.sessions = sessions;
        shown = new Tab(wish, requireNonNullElse(wish.cwd(), Path.of("").toAbsolutePath()));
        all.add(shown);
    }

    public Tab shown() {
        return shown;
    }

    public List<Tab> all() {
        return Collections.unmodifiableList(all);
    }

    /** Settles a wish beside the loop, since that may take the keychain or the registry, and then opens it. */
    public void open(Wish wish) {
        chat.loop().job(() -> new Planner(chat.workbench()).plan(wish), plan -> {
            if (all.stream()
                    .anyMatch(tab -> tab.room() != null
                            && tab.plan != null
                            && tab.plan.recipe().agent().equals(plan.recipe().agent()))) {
                chat.say(Chat.Tone.BAD, "A room holds one session, and you are in it. /agents starts one elsewhere.");
            } else {
                open(plan);
            }
        });
    }

    /** Opens a session in a new tab. It takes the place of the one shown, and its early prompts, if that was never used. */
    public void open(Plan plan) {
        Tab tab = new Tab(plan.wish(), plan.cwd());
        Tab old = shown;
        tab.plan = plan;
        tab.used = !(plan.wish().session() instanceof Wish.Which.Fresh);
        tab.title = plan.saved() == null ? null : plan.saved().title();
        all.add(tab);
        tab.draft = old.used ? "" : chat.draft().text();
        show(tab);
        start(tab);
        if (!old.used) {
            tab.early.addAll(old.early);
            tab.title = tab.title != null ? tab.title : old.early.isEmpty() ? null : old.title;
            close(old, () -> {});
        }
    }

    /** Opens a session in place of another. {@code afterwards} is as for {@link #close}. */
    public void replace(Tab old, Plan plan, Runnable afterwards) {
        old.used = true;
        open(plan);
        close(old, afterwards);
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
                chat.heading(tab);
            }
        }
        tab.unseen = false;
    }

    /** Opens the tab's session, or starts its agent again and resumes it. */
    public void start(Tab tab) {
        Plan plan = tab.plan;
        if (tab.phase == Tab.Phase.STARTING) {
            return;
        } else if (plan == null) {
            chat.run("agents");
            return;
        }
        AgentLink link = tab.link != null ? tab.link : sessions.linkFor(plan);
        tab.link = link;
        tab.agentName = tab.agentName.isEmpty() ? Launch.brief(plan.agentName(link.agent())) : tab.agentName;
        tab.enter(Tab.Phase.STARTING);
        watch(link);
        if (tab.isOpen()) {
            chat.loop()
                    .job(
                            () -> link.signedIn(link.client()::restart),
                            _ -> restarted(link),
                            failure -> failed(tab, failure));
        } else {
            chat.loop()
                    .job(
                            () -> sessions.open(plan, link),
                            open -> opened(tab, plan, open),
                            failure -> failed(tab, failure));
        }
    }

    private void watch(AgentLink link) {
        if (watched.add(link)) {
            link.client()
                    .on(
                            Event.StateChanged.class,
                            changed -> chat.loop()
                                    .post(() -> all.stream()
                                            .filter(tab -> link.equals(tab.link))
                                            .forEach(tab -> tab.reconnecting = tab.phase == Tab.Phase.OPEN
                                                    && changed.to() == ClientState.INITIALIZING)));
            link.client()
                    .on(
                            Event.QuestionAsked.class,
                            _ -> chat.loop().post(() -> chat.questions().asked(link)));
            link.client()
                    .on(
                            Event.QuestionResolved.class,
                            event -> chat.loop().post(() -> chat.questions().resolved(link, event.decision())));
        }
    }

    private void opened(Tab tab, Plan plan, OpenSession open) {
        tab.open = open;
        if (!all.contains(tab)) {
            close(tab, () -> {});
            return;
        }
        tab.agentName = Launch.brief(plan.agentName(tab.agent()));
        tab.transcript.recall(open.rulings());
        if (plan.wish().copy() != Wish.Copy.NO
                && all.stream()
                        .anyMatch(other ->
                                plan.saved() != null && plan.saved().id().equals(other.savedId()))) {
            skipPast(tab, open);
        }
        if (tab.equals(shown)) {
            chat.heading(tab);
        }
        tab.subscription = open.session().follow(event -> chat.loop().postEvent(() -> take(tab, event)));
        chat.loop()
                .job(
                        () -> {
                            plan.setOptions(
                                    open.session(),
                                    chat.workbench().surroundings().warnings());
                            return open;
                        },
                        _ -> ready(tab),
                        failure -> {
                            tab.enter(Tab.Phase.OPEN);
                            chat.failures().tell(tab, failure);
                            chat.sending().holdEarly(tab);
                        });
    }

    /** The turns before a fork are on the screen already. */
    private static void skipPast(Tab tab, OpenSession open) {
        SessionState state = open.session().state();
        tab.transcript.sync(new SessionState(
                state.id(),
                null,
                Activity.IDLE,
                state.entries().stream().limit(open.inherited()).toList(),
                List.of(),
                List.of(),
                null,
                null,
                state.subagents()));
        tab.transcript.finishAll();
        tab.transcript.takeFinished(Integer.MAX_VALUE / 2);
    }

    /** The agent runs again, and its sessions are resumed. */
    void restarted(AgentLink link) {
        for (Tab tab : all) {
            if (link.equals(tab.link) && tab.isOpen() && tab.phase != Tab.Phase.OPEN) {
                chat.say(tab, Chat.Tone.GOOD, "Reconnected.");
                ready(tab);
            }
        }
    }

    private void ready(Tab tab) {
        tab.enter(Tab.Phase.OPEN);
        chat.sending().sendEarly(tab);
    }

    private void failed(Tab tab, RuntimeException failure) {
        tab.enter(tab.isOpen() ? Tab.Phase.LOST : Tab.Phase.CLOSED);
        if (!all.contains(tab)) {
            return;
        }
        if (failure instanceof AgentErrorException error && error.needsSignIn()) {
            chat.signIns().needed(tab, error);
        } else {
            chat.failures().tell(tab, failure);
            boolean saved = tab.isOpen() || (tab.plan != null && tab.plan.saved() != null);
            chat.say(
                    tab,
                    Chat.Tone.QUIET,
                    "/reconnect tries again, and "
                            + (saved ? "/fork --context goes on from a briefing." : "/agents chooses another agent."));
        }
    }

    private void take(Tab tab, Event event) {
        if (event instanceof Event.InSession change) {
            tab.apply(change);
            tab.onChange.run();
            if (change instanceof Event.TurnEnded) {
                tab.unseen = !tab.equals(shown);
                chat.alert(tab, "The turn has ended");
            } else if (change instanceof Event.TitleChanged) {
                retitle(tab);
            } else if (change instanceof Event.OptionsChanged || change instanceof Event.CommandsChanged) {
                chat.dialogs().refresh();
            }
        } else if (event instanceof Event.Resync(List<SessionState> states)) {
            tab.sync(states.getFirst());
        } else if (event instanceof Event.Disconnected gone && tab.phase == Tab.Phase.OPEN) {
            tab.enter(Tab.Phase.LOST);
            chat.failures().lost(tab, gone);
        }
    }

    /** The history knows whether the user's title or the agent's counts. */
    private void retitle(Tab tab) {
        OpenSession open = tab.open();
        chat.loop()
                .job(
                        () -> Optional.ofNullable(open.savedNow())
                                .map(chat.workbench().history()::describe),
                        saved -> saved.filter(session -> !session.title().isEmpty())
                                .ifPresent(session -> tab.rename(session.title())));
    }

    /**
     * Takes a tab away, and stops its agent unless another needs it. The last tab leaves an empty one like it.
     *
     * @param alsoOnAgent runs beside the loop once the session is closed, while its agent still runs
     */
    public void close(Tab tab, Runnable alsoOnAgent) {
        if (all.equals(List.of(tab))) {
            Tab next = new Tab(tab.another(), tab.workspace());
            next.agentName = tab.agentName;
            next.plan = tab.plan == null ? null : new Planner(chat.workbench()).plan(tab.another());
            all.add(next);
        }
        all.remove(tab);
        if (tab.equals(shown)) {
            tab.transcript.finishAll();
            show(all.getLast());
        }
        if (tab.subscription != null) {
            tab.subscription.close();
        }
        OpenSession open = tab.open;
        AgentLink link = tab.link;
        boolean last = link != null && all.stream().noneMatch(other -> link.equals(other.link));
        if (link != null && last) {
            sessions.retire(link);
            watched.remove(link);
        }
        Share share = tab.share();
        chat.finish(() -> {
            try {
                if (share != null) {
                    share.close();
                }
                if (open != null) {
                    sessions.close(open);
                }
                alsoOnAgent.run();
            } finally {
                if (link != null && last) {
                    sessions.stop(link);
                }
            }
        });
    }
}
