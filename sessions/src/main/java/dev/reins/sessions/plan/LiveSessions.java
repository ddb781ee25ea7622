package dev.reins.sessions.plan;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.Agent;
import dev.reins.agents.SignIn;
import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.hooks.CommandHooks;
import dev.reins.store.history.Pruning;
import dev.reins.store.recent.LastChoices;
import dev.reins.store.settings.StorageLimits;
import dev.reins.store.settings.Switches;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The agents that one face has started, and the sessions on them. Any thread may use it. */
public final class LiveSessions implements AutoCloseable {
    private record Running(@Nullable Recipe recipe, AgentLink link) {}

    private final Workbench workbench;
    private final UnaryOperator<AcpClientBuilder> face;
    private final SignIn.@Nullable Person person;
    private final List<OpenSession> open = new CopyOnWriteArrayList<>();
    private final Journals journals = new Journals();
    private final List<Running> running = new CopyOnWriteArrayList<>();
    private final Map<OpenSession, CommandHooks> hooks = new ConcurrentHashMap<>();
    private @Nullable CompletableFuture<Pruning> pruning;

    /** {@code face} adds to each client what is the face's own, such as who answers questions. */
    public LiveSessions(Workbench workbench, UnaryOperator<AcpClientBuilder> face) {
        this(workbench, face, null);
    }

    /** With a person, sessions keep their queue across restarts, and new ones start with the last model, mode and effort. */
    public LiveSessions(Workbench workbench, UnaryOperator<AcpClientBuilder> face, SignIn.@Nullable Person person) {
        this.person = person;
        this.workbench = workbench;
        this.face = face;
    }

    /** The client for a plan's recipe. A new one has not started its agent yet. */
    public AgentLink linkFor(Plan plan) {
        return linkFor(plan, transport -> transport);
    }

    /** The same, where a new client reaches its agent through what {@code way} makes of the transport. */
    public synchronized AgentLink linkFor(Plan plan, UnaryOperator<Transport> way) {
        Recipe recipe = plan.recipe();
        for (Running each : running) {
            if (recipe.equals(each.recipe())) {
                return each.link();
            }
        }
        SignIn signIn = person != null && plan.transport() instanceof Agent own ? new SignIn(own, person) : null;
        Switches switches = recipe.switches();
        Companions companions = new Companions(plan, workbench);
        Transport agent = signIn != null ? signIn : plan.transport();
        boolean distant = !plan.hasLocalWorkspace() && !(agent instanceof RemoteAgent);
        AcpClientBuilder builder = AcpClient.builder()
                .agent(way.apply(distant ? new DistantCommand(agent) : agent))
                .protocol(recipe.protocol())
                .permissions(companions.policy(recipe.approve()))
                .serveFiles(switches.readFiles(), switches.writeFiles())
                .serveTerminals(switches.terminals())
                .clock(workbench.surroundings().clock())
                .recorder(journals);
        AgentLink link = new AgentLink(face.apply(builder).build(), plan.transport(), signIn, companions);
        running.add(new Running(recipe, link));
        return link;
    }

    /** Opens the session on the plan's link. Its options are the caller's to set. */
    public OpenSession open(Plan plan, AgentLink link) {
        link.companions().warmUp(plan);
        OpenSession session = new Opening(plan, link, workbench, journals).open();
        if (workbench.hasReloaded()) {
            link.renewRules(session.session(), plan.cwd());
        }
        link.companions().join(session.session(), person != null, plan.wish().save());
        // The hub that holds a room's agent owns its session, and runs the hooks.
        if (!workbench.settings().hooks().isEmpty()
                && !workbench.surroundings().env().containsKey(CommandHooks.INSIDE)
                && session.session().room().isEmpty()) {
            hooks.put(
                    session,
                    CommandHooks.follow(session.session(), plan.agentName(link.agent()), session::savedNow, workbench));
        }
        if (person != null) {
            open.add(session);
            session.attend(plan, plan.agentName(link.agent()), new LastChoices(workbench.surroundings()));
        }
        enforceLimits();
        return session;
    }

    /** Closes one session, on the agent too if it can do that, and frees it for others. */
    public void close(OpenSession session) {
        open.remove(session);
        session.close();
        CommandHooks last = hooks.get(session);
        if (last != null) {
            Thread.startVirtualThread(() -> {
                last.finish(System.nanoTime());
                hooks.remove(session);
            });
        }
    }

    /** Stops an agent that no session needs any more. */
    public void stop(AgentLink link) {
        link.close();
        running.removeIf(each -> each.link().equals(link));
    }

    /** Keeps a link from being handed out again, ahead of {@link #stop}, which takes a while. */
    public synchronized void retire(AgentLink link) {
        running.replaceAll(each -> each.link().equals(link) ? new Running(null, link) : each);
    }

    private synchronized void enforceLimits() {
        StorageLimits limits = workbench.settings().storage();
        if ((limits.maxBytes() != null || limits.retention() != null) && (pruning == null || pruning.isDone())) {
            pruning = CompletableFuture.supplyAsync(
                    () -> workbench.history().prune(limits, false),
                    task -> Thread.ofPlatform().name("reins-prune").daemon().start(task));
        }
    }

    /** Waits until the journals are written, and takes no more records. It leaves the agents running. */
    public void save() {
        journals.close();
    }

    /** Stops every agent, and waits until all is saved and the hooks have run. */
    @Override
    public void close() {
        open.forEach(OpenSession::leaveQueue);
        List<Running> all = List.copyOf(running);
        if (all.size() > 1) {
            all.stream()
                    .map(each -> CompletableFuture.runAsync(each.link()::close, Thread::startVirtualThread))
                    .toList()
                    .forEach(CompletableFuture::join);
        } else if (!all.isEmpty()) {
            all.getFirst().link().close();
        }
        open.forEach(OpenSession::endSnapshots);
        save();
        long since = System.nanoTime();
        for (CommandHooks last : hooks.values()) {
            last.finish(since);
        }
        CompletableFuture<Pruning> last;
        synchronized (this) {
            last = pruning;
        }
        try {
            if (last != null) {
                last.join();
            }
        } catch (CompletionException e) {
            workbench
                    .surroundings()
                    .warnings()
                    .accept("The storage limits could not be enforced: "
                            + requireNonNull(e.getCause()).getMessage());
        }
    }
}
