package dev.reins.sessions.host;

import dev.reins.agents.Download;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Rule;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Question;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.approval.RuleBook;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.sessions.plan.AgentLink;
import dev.reins.sessions.plan.LiveSessions;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.plan.Plan;
import dev.reins.sessions.plan.Wish;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.SavedRule;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The sessions that are live in this process: those that it opens and closes itself, and those that it has adopted from
 * another owner, such as a room or the chat. Any thread may use it.
 */
public final class Roster implements AutoCloseable {
    public static final int MAX_OPENED = 64;

    private final Workbench workbench;
    private final Login.Desk desk = new Login.Desk();
    private final LiveSessions sessions;
    private final SettingsWatch settings;
    private final List<Hosted> all = new CopyOnWriteArrayList<>();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final Map<String, Download> downloads = new ConcurrentHashMap<>();
    private boolean closed;

    public Roster(Workbench workbench) {
        this.workbench = workbench;
        this.sessions = new LiveSessions(workbench, AcpClientBuilder::attended, desk);
        this.settings = new SettingsWatch(workbench, all);
    }

    public Workbench workbench() {
        return workbench;
    }

    public SettingsWatch settings() {
        return settings;
    }

    /** Runs after any change to any session, from any thread. It must not block. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    public List<Hosted> all() {
        return List.copyOf(all);
    }

    /** By {@link Hosted#id}, or by the id that it had before it was saved. */
    public @Nullable Hosted find(String id) {
        return all.stream().filter(hosted -> hosted.answersTo(id)).findFirst().orElse(null);
    }

    /** How far the installation of a session's agent has come, if one is under way. */
    public @Nullable Download download(Hosted hosted) {
        String agent = hosted.plan().recipe().agent().id();
        return agent == null ? null : downloads.get(agent);
    }

    /** Begins to open a session, and returns at once. One that is to be resumed and is live already stays as it is. */
    public synchronized Hosted open(Plan plan) {
        SavedSession resumed = plan.wish().copy() == Wish.Copy.NO ? plan.saved() : null;
        Hosted known = resumed == null ? null : find(resumed.id());
        if (known != null) {
            return known;
        } else if (closed) {
            throw new UsageException("Reins is shutting down.");
        } else if (all.stream().filter(Hosted::isOwned).count() >= MAX_OPENED) {
            throw new UsageException(MAX_OPENED + " sessions are live, which is the limit. Close one first.");
        }
        workbench.agency().onDownload(this::downloaded);
        String key = resumed != null ? resumed.id() : newKey();
        Hosted hosted = new Hosted(key, plan, sessions.linkFor(plan), new Owner(), this::changed);
        all.add(hosted);
        hosted.start();
        return hosted;
    }

    /**
     * Starts afresh a session of the roster's own that could not be opened, under a plan that has the settings and the
     * sign-ins as they are now. It keeps its id and its waiting prompts.
     */
    public void retry(Hosted failed, Plan plan) {
        Hosted next;
        boolean last;
        synchronized (this) {
            if (failed.phase() != Hosted.Phase.FAILED || !all.contains(failed)) {
                return;
            }
            last = retireIfLast(failed);
            next = new Hosted(failed.id(), plan, sessions.linkFor(plan), new Owner(), this::changed);
            synchronized (failed) {
                failed.detach();
                next.start();
                failed.prompts().waiting().forEach(early -> next.prompts().send(early.prompt(), false));
            }
            all.replaceAll(each -> each.equals(failed) ? next : each);
        }
        changed();
        if (last) {
            sessions.stop(failed.link());
        }
    }

    /** Whether the roster has started its agent, and for no other session. */
    private boolean retireIfLast(Hosted hosted) {
        boolean last = hosted.isOwned()
                && all.stream()
                        .noneMatch(
                                other -> !other.equals(hosted) && other.link().equals(hosted.link()));
        if (last) {
            sessions.retire(hosted.link());
        }
        return last;
    }

    /** Takes in a session that somebody else has opened and will close. They call {@link #remove} before that. */
    public Hosted adopt(OpenSession open, Plan plan, AgentLink link) {
        Hosted hosted = new Hosted(newKey(), plan, link, null, this::changed);
        hosted.attach(open);
        // One that failed to resume may stand under the same id.
        all.addFirst(hosted);
        changed();
        return hosted;
    }

    /** Takes a session away. One of the roster's own is closed, and its agent stopped unless another needs it. */
    public void remove(Hosted hosted) {
        remove(hosted, () -> {});
    }

    /** {@code alsoOnAgent} runs once the session is closed, while its agent still runs. */
    public void remove(Hosted hosted, Runnable alsoOnAgent) {
        AgentLink link = hosted.link();
        boolean last;
        synchronized (this) {
            if (!all.remove(hosted)) {
                return;
            }
            last = retireIfLast(hosted);
        }
        OpenSession open = hosted.detach();
        try {
            if (open != null && hosted.isOwned()) {
                sessions.close(open);
            }
            alsoOnAgent.run();
        } finally {
            changed();
            if (last) {
                sessions.stop(link);
            }
        }
    }

    /** Allows a request once, and from now on by a rule. The rule is in force before it is on the disk. */
    public void allowFromNowOn(Hosted asker, Question.Permission request, Rule rule, RuleScope scope) {
        RuleBook book = RuleBook.of(workbench, asker.plan());
        SavedRule saved = book.scoped(rule, scope, asker.plan());
        asker.link()
                .client()
                .answer(
                        request,
                        Answer.choose(request.only(Question.Option.ALLOW_ONCE).orElseThrow()));
        for (Hosted hosted : all) {
            OpenSession open = hosted.opened();
            if (open != null) {
                book.apply(saved, hosted.plan(), open.session());
            }
        }
        book.save(saved);
    }

    private static String newKey() {
        return "new-" + UUID.randomUUID();
    }

    private void downloaded(Download download) {
        downloads.compute(download.agent(), (_, _) -> download.stage() == Download.Stage.ENDED ? null : download);
        changed();
    }

    private void changed() {
        listeners.forEach(Runnable::run);
    }

    /** Stops the roster's own agents, and waits until all is saved. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        all.forEach(Hosted::detach);
        all.clear();
        sessions.close();
    }

    /** What a session that the roster opens needs of it. */
    final class Owner {
        final Workbench workbench = Roster.this.workbench;
        final LiveSessions sessions = Roster.this.sessions;
        final Login.Desk desk = Roster.this.desk;
    }
}
