package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.dialect.OptionNames;
import dev.reins.client.dialect.RpcRequest;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Answer;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.LostOption;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Question;
import dev.reins.client.model.Room;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.SessionState;
import dev.reins.client.system.Futures;
import dev.reins.client.timeline.Annotations;
import dev.reins.client.timeline.LocalEvents;
import dev.reins.client.timeline.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One conversation with the agent. It outlives a crash: {@link AcpClient#restart} resumes it in place. */
public final class Session implements AutoCloseable {
    private final ClientCore core;
    private final LiveSession live;
    private final PromptQueue queue;

    Session(ClientCore core, LiveSession live) {
        this.core = core;
        this.live = live;
        this.queue = new PromptQueue(core, live.dispatcher.waiting);
    }

    /** The agent's id for the session. */
    public String id() {
        return core.locked(live::id);
    }

    /** What the session was opened with. */
    public SessionSetup setup() {
        return core.locked(live::setup);
    }

    /** The session as it is now. This costs the size of the conversation; events carry only what changed. */
    public SessionState state() {
        return core.locked(live.timeline::state);
    }

    /** What the session is doing. */
    public Activity activity() {
        return core.locked(live.timeline::activity);
    }

    /**
     * Listens to this session, its questions and the loss of its agent.
     *
     * @see Subscription
     */
    public <E extends Event> Subscription on(Class<E> type, Consumer<? super E> listener) {
        return live.subscribers.add(type, listener);
    }

    /** Listens to all its events, after one {@link Event.Resync} with the state that they follow on exactly. */
    public Subscription follow(Consumer<? super Event> listener) {
        return live.subscribers.follow(listener);
    }

    /**
     * Has a hook called around each of this session's turns from the next on, after the hooks that were added before it. Only
     * the methods that have a turn's number are called.
     */
    public void addHook(Hook hook) {
        synchronized (core.lock) {
            live.hooks.add(requireNonNull(hook));
        }
    }

    /** Has an observer told of the session's tools from now on. */
    public void observeTools(ToolObserver observer) {
        live.observers.add(requireNonNull(observer));
    }

    /** Shows a tap the session's records from the next on. What it throws is logged. */
    public Subscription tap(Tap tap) {
        Tap guarded = Taps.guarded(requireNonNull(tap));
        synchronized (core.lock) {
            live.taps.add(guarded);
        }
        return new Subscription() {
            @Override
            public void flush() {}

            @Override
            public void close() {
                core.runLocked(() -> live.taps.remove(guarded));
            }
        };
    }

    /** The number of the latest turn, as a {@link Hook} has it; 0 before the first. */
    public int turnNumber() {
        return core.locked(live.timeline::turnNumber);
    }

    /** As {@link #prompt(Prompt)}. */
    public Turn prompt(String text) {
        return prompt(Prompt.of(text));
    }

    /** Sends a prompt, or queues it behind the running turn. It returns at once, and any failure is the turn's. */
    public Turn prompt(Prompt prompt) {
        return core.locked(() -> live.dispatcher.submit(prompt, false));
    }

    /** As {@link #steer(Prompt)}. */
    public Turn steer(String text) {
        return steer(Prompt.of(text));
    }

    /**
     * Adds a prompt to the running turn, and shares that turn's result. If no turn is running, or the agent cannot be
     * steered, this is {@link #prompt(Prompt)}. A room steers by cancelling the turn and starting one with both prompts.
     */
    public Turn steer(Prompt prompt) {
        return core.locked(() -> live.dispatcher.submit(prompt, true));
    }

    /** Adds a notice of the application's own to the conversation and its records. The agent does not see it. */
    public void addNotice(String text) {
        core.runLocked(() -> live.note(LocalEvents.remark(text)));
    }

    /** Gives the session a title, which those that the agent sends no longer replace. The agent does not see it. */
    public void setTitle(String title) {
        core.runLocked(() -> live.note(Annotations.title(title)));
    }

    /** Adds an {@link Entry.Summary} of a turn, or replaces the one that it has. The agent does not see it. */
    public void setSummary(int turn, String text) {
        core.runLocked(() -> live.note(Annotations.summary(turn, text)));
    }

    /**
     * Adds an event of the application's own to the session's records, and to nothing else. Its record is the object
     * {@code {"type": "application", "name": name, "data": data}}.
     */
    public void addRecord(String name, Json data) {
        core.runLocked(() -> live.note(Json.object("type", "application", "name", name, "data", data)));
    }

    /**
     * Sends a request for which this class has no method, such as an extension's, with the parameters as they are given.
     * It is recorded with the session, whose state follows what it knows of the reply.
     *
     * @throws IllegalArgumentException for a prompt or a steer, which have to take their place in the queue
     */
    public Json request(String method, Json params) {
        return core.await(requestAsync(method, params));
    }

    /** As {@link #request}. */
    public CompletableFuture<Json> requestAsync(String method, Json params) {
        if (method.equals(AcpMethods.SESSION_PROMPT) || method.equals(AcpMethods.SESSION_STEERING)) {
            throw new IllegalArgumentException("Use prompt or steer for " + method);
        }
        return exchange(() -> new RpcRequest(method, params));
    }

    /** As {@link #request}, for a notification. To cancel a turn, use {@link #cancel()}. */
    public void notify(String method, Json params) {
        synchronized (core.lock) {
            live.requireAttached();
            live.send(method, params);
        }
    }

    /** The room that the session is shared in, as it is now; empty on a private connection. */
    public Optional<Room> room() {
        return core.locked(() -> Optional.ofNullable(core.sharing.room()));
    }

    /** The prompts that wait. */
    public PromptQueue queue() {
        return queue;
    }

    /**
     * Stops the running turn, answers its open questions and holds the waiting prompts. It returns at once. An agent that
     * has not stopped after 5 seconds is shut down, which ends the turns of its other sessions too.
     */
    public void cancel() {
        core.runLocked(live::cancel);
    }

    /** Stops one tool call, terminal or subagent that says that it is cancellable. The turn goes on. */
    public void cancel(Entry entry) {
        core.await(cancelAsync(entry));
    }

    /** As {@link #cancel(Entry)}. */
    public CompletableFuture<Void> cancelAsync(Entry entry) {
        synchronized (core.lock) {
            String where = live.timeline.whereCancellable(entry);
            if (where == null || !live.isAttached()) {
                return CompletableFuture.failedFuture(
                        new NotSupportedException("The agent does not offer to cancel " + entry.id() + "."));
            }
            if (entry instanceof Entry.Subagent subagent) {
                live.send(AcpMethods.SESSION_CANCEL, Json.object("sessionId", subagent.sessionId()));
                core.questions.cancelAskedBy(live, subagent.sessionId());
                return CompletableFuture.allOf();
            }
            String id = Timeline.wireId(entry);
            return call(() -> entry instanceof Entry.Terminal
                    ? core.dialect().cancelTerminal(where, id)
                    : core.dialect().cancelToolCall(where, id));
        }
    }

    /** The policy that the session is under: the builder's, until it is changed. */
    public Policy permissions() {
        return core.permissions.of(this);
    }

    /** Puts the session under another policy, which also settles those of its open questions that it grants or refuses. */
    public void setPermissions(Policy policy) {
        core.permissions.change(this, requireNonNull(policy));
    }

    /** The questions of this session and its subagents that wait for a person, oldest first. */
    public List<Question> questions() {
        return core.locked(() -> core.questions.waiting(live));
    }

    /** The agent's request behind a question, as it came; absent once the question is resolved, and for one about a host. */
    public Json requestOf(Question question) {
        OpenQuestion asked = core.locked(() -> core.questions.find(question));
        return asked == null || asked.request == null
                ? Json.ABSENT
                : asked.request.traffic().json();
    }

    /** As {@link AcpClient#answer(Question, Answer)}. */
    public boolean answer(Question question, Answer answer) {
        return core.questions.answer(question, answer, null);
    }

    /** As {@link AcpClient#answer(Question, Answer, String)}. */
    public boolean answer(Question question, Answer answer, String window) {
        return core.questions.answer(question, answer, window);
    }

    /** The options as they are now. Unlike {@link #state}, this does not cost the size of the conversation. */
    public List<ConfigOption> options() {
        return core.locked(live.timeline::options);
    }

    /**
     * The values that its options had before the agent last opened it, and that the agent has not confirmed since. Many agents
     * start again from their defaults. One leaves the list when its option is set, and all do when a prompt goes out. A copy made
     * by {@link #fork()} has no earlier values; one made by {@link AcpClient#forkSession} has those of the recording.
     */
    public List<LostOption> lostOptions() {
        return core.locked(live.timeline::lostOptions);
    }

    /**
     * Sets an option.
     *
     * @param option its id, or a category such as {@link ConfigOption#MODEL}
     * @param value the value or the name of a choice; {@code true} or {@code false} for a toggle
     * @throws IllegalArgumentException if there is no such option or value; the message lists those that there are
     */
    public void setOption(String option, String value) {
        core.await(setOptionAsync(option, value));
    }

    /** As {@link #setOption}. */
    public CompletableFuture<Void> setOptionAsync(String option, String value) {
        return call(() -> {
            ConfigOption found = OptionNames.option(live.timeline.options(), option);
            Json json = OptionNames.value(found, value);
            return live.timeline.isLegacy(found)
                    ? core.dialect().setLegacyOption(live.id(), found.id(), json)
                    : core.dialect().setOption(live.id(), found.id(), json);
        });
    }

    /** Whether the agent has the session open. It has not after a crash, until the session is resumed. */
    public boolean isAttached() {
        return core.locked(live::isAttached);
    }

    /**
     * Resumes this session in place on the client's present connection, and leaves the other sessions alone. If it is still
     * attached, as when the agent has lost it, its turn is stopped and it is closed on the agent first.
     */
    public void reopen() {
        core.locked(this::leaveAgent).exceptionally(lostAlready -> null).join();
        core.await(core.locked(() -> {
            live.detach(
                    core.liveConnection().local(LocalEvents.detached(null)),
                    new AcpException("The session is resuming."));
            return core.sessions.reopen(live);
        }));
    }

    /**
     * Goes on in a new session on the agent, under a new {@link #id}, after the agent has failed to resume this one. The entries
     * stay, and the agent is told nothing of them.
     *
     * @throws IllegalStateException if the session is attached
     */
    public void startOver() {
        core.await(core.locked(() -> {
            if (live.isAttached()) {
                throw new IllegalStateException("The session is open on the agent");
            }
            return core.sessions.startOver(live);
        }));
    }

    /** Has the agent copy this session into a new one with the same set-up. */
    public Session fork() {
        return fork(setup());
    }

    /** Has the agent copy this session into a new one, whose entries are those that the agent replays. */
    public Session fork(SessionSetup setup) {
        return core.await(forkAsync(setup));
    }

    /** As {@link #fork(SessionSetup)}. */
    public CompletableFuture<Session> forkAsync(SessionSetup setup) {
        return core.sessions.open(null, null, setup, used -> core.dialect().fork(live.id(), null, used));
    }

    /**
     * Cancels the session's work, stops its terminals, and closes it on the agent if the agent can do that. The agent keeps
     * what it has stored, and {@link #state} still works. It waits at most 5 seconds for the agent's confirmation. In
     * a room, the session and its running turn go on for the others.
     */
    @Override
    public void close() {
        core.await(closeAsync());
    }

    /** As {@link #close}. */
    public CompletableFuture<Void> closeAsync() {
        synchronized (core.lock) {
            CompletableFuture<Void> closed = CompletableFuture.allOf();
            if (core.sessions.find(live.id()) == live) {
                live.hooks.skipWaitForCaller();
                closed = leaveAgent();
                core.sessions.release(live.id());
                if (live.hooks.isBusy()) {
                    closed = closed.whenCompleteAsync((done, failure) -> live.hooks.awaitIdle(), core.workers);
                }
            }
            return closed;
        }
    }

    private CompletableFuture<Void> leaveAgent() {
        core.sharing.leave(live);
        if (!live.isReady() || !core.sessions.closesOnAgent()) {
            return CompletableFuture.allOf();
        }
        CompletableFuture<Void> confirmed = call(() -> core.dialect().close(live.id()));
        core.after(LiveSession.CANCEL_GRACE, () -> core.workers.execute(() -> confirmed.complete(null)));
        return confirmed;
    }

    private CompletableFuture<Void> call(Supplier<RpcRequest> request) {
        return Futures.done(exchange(request));
    }

    private CompletableFuture<Json> exchange(Supplier<RpcRequest> request) {
        Supplier<RpcRequest> checked = () -> {
            live.requireAttached();
            return request.get();
        };
        return core.call(checked, live::accept, result -> result);
    }
}
