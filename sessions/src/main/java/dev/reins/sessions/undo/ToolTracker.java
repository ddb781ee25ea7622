package dev.reins.sessions.undo;

import static java.util.Objects.requireNonNull;

import dev.reins.changes.Ledger;
import dev.reins.changes.ToolSpan;
import dev.reins.client.ToolObserver;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolKind;
import dev.reins.client.system.SerialExecutor;
import dev.reins.client.system.Threads;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a ledger the evidence by which it tells the agent's changes from others: when each tool could write, and a look at the
 * files before and after it. Before a grant the agent waits for that look. For a tool that does not ask, it comes as soon as it can.
 *
 * <p>Each event gets its time at once, and is then handled on one executor, which owns the state. Whole scans have another, so
 * that none delays the look at a named file.
 */
final class ToolTracker implements ToolObserver {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    private final Ledger ledger;
    private final Path workspace;
    private final Path userHome;
    private final SerialExecutor events = new SerialExecutor(Threads.named("reins-tools"));
    private final InterimScans scans;
    private final AtomicLong extraIds = new AtomicLong();
    /** Changes when a turn begins or ends. */
    private final AtomicLong turn = new AtomicLong();

    /** Closed from a prompt's snapshot until the ledger has begun its turn, which is a moment after the agent has. */
    private volatile CountDownLatch turnBegun = new CountDownLatch(0);

    private final Map<String, ToolRun> runs = new LinkedHashMap<>();
    private final Set<String> unfinished = new HashSet<>();
    private final Map<String, List<ToolSpan>> told = new HashMap<>();
    /** By the question's id. */
    private final Map<String, ToolRun.Wait> waits = new LinkedHashMap<>();

    ToolTracker(Ledger ledger, Path workspace, Path userHome) {
        this.ledger = ledger;
        this.scans = new InterimScans(ledger);
        this.workspace = workspace;
        this.userHome = userHome;
    }

    /** A prompt is about to go out. What was reported since the last turn is no part of the next. */
    void expectTurn() {
        turnBegun.countDown();
        turnBegun = new CountDownLatch(1);
        events.execute(this::forget);
    }

    /** @param silentAgent whether the agent reports no tool calls by design, and so counts as one command for the whole turn */
    void turnBegan(boolean silentAgent) {
        if (silentAgent) {
            ledger.toolRan("agent", List.of(new ToolSpan(null, Instant.EPOCH, null, true, false)));
        }
        events.execute(() -> {
            told.clear();
            runs.values().forEach(run -> ledger.lookAt(run.files()));
            runs.keySet().forEach(this::tell);
        });
        turnBegun.countDown();
        if (!silentAgent) {
            watchBetweenTools(turn.incrementAndGet());
        }
    }

    /**
     * Scans now and then while the model thinks, so that what the user saves then is seen before a tool that does not ask writes
     * over it. A question needs none of that, since the grant waits for a look.
     */
    private void watchBetweenTools(long number) {
        Threads.after(
                scans.pause(),
                () -> handle(_ -> {
                    if (turn.get() == number) {
                        boolean held = waits.values().stream().anyMatch(wait -> wait.to() == null);
                        if (!held
                                && unfinished.stream()
                                        .map(runs::get)
                                        .noneMatch(run -> run != null && run.isCommandRunning())) {
                            scans.soon();
                        }
                        watchBetweenTools(number);
                    }
                }));
    }

    /** Returns when the ledger has heard of all that has happened. */
    void turnEnded() {
        turn.incrementAndGet();
        scans.cancel();
        handleAndWait(_ -> forget());
        scans.cancel();
    }

    /** Returns once no look at the files is under way. */
    void close() {
        turn.incrementAndGet();
        scans.cancel();
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        events.awaitIdle(deadline);
        scans.awaitIdle(deadline);
    }

    private void forget() {
        runs.clear();
        unfinished.clear();
        told.clear();
        waits.clear();
    }

    @Override
    public void toolChanged(Entry.ToolCall call, List<String> spelled, List<String> commands) {
        handle(now -> {
            if (!call.status().isFinal()) {
                retireIfEnded(call.id());
            }
            boolean isNew = !runs.containsKey(call.id());
            ToolRun run = run(call.id(), now);
            List<Path> named = run.describe(call.kind(), !commands.isEmpty(), paths(spelled), now);
            boolean ends = run.report(call.status(), now);
            if (!run.writesAnywhere() && run.writes()) {
                ledger.lookAt(ends ? run.files() : named);
            }
            tell(call.id());
            if ((isNew || ends) && run.writesAnywhere()) {
                scans.soon();
            }
        });
    }

    @Override
    public void asked(Question question) {
        handle(now -> {
            waits.put(question.id(), new ToolRun.Wait(now, null));
            if (question instanceof Question.Permission request && request.toolCall() != null) {
                retireIfEnded(request.toolCall().id());
                run(request.toolCall().id(), now).ask(now);
            }
            tellUnfinished();
        });
    }

    @Override
    public void decided(Decision decision) {
        handle(now -> {
            Decision.Action action = decision.action();
            String id = action == null ? null : action.entryId();
            if (action != null && id != null) {
                ToolRun run = run(id, now);
                run.describe(action.kind(), action.command() != null, paths(action.paths()), now);
                if (!decision.granted()) {
                    run.refuse();
                } else if (decision.by() == Decision.Decider.PEER) {
                    run.grant(now);
                }
                tell(id);
            }
            if (waits.computeIfPresent(decision.questionId(), (_, wait) -> new ToolRun.Wait(wait.from(), now))
                    != null) {
                tellUnfinished();
                unfinished.forEach(
                        each -> ledger.lookAt(requireNonNull(runs.get(each)).files()));
            }
        });
    }

    @Override
    public void beforeGrant(Decision.Action action) {
        String id = action.entryId() != null ? action.entryId() : newId();
        start(id, action.kind(), action.command() != null, paths(action.paths()));
    }

    @Override
    public Runnable beforeServing(@Nullable Path file) {
        String id = newId();
        start(id, file == null ? ToolKind.EXECUTE : ToolKind.EDIT, false, file == null ? List.of() : List.of(file));
        return () -> handle(now -> {
            ToolRun run = runs.get(id);
            if (run != null && run.report(Status.COMPLETED, now)) {
                ledger.lookAt(run.files());
                tell(id);
                if (file == null) {
                    scans.soon();
                }
            }
        });
    }

    private String newId() {
        return "call " + extraIds.incrementAndGet();
    }

    /** Looks at what a tool may write, and has it count as running from then on. */
    private void start(String id, ToolKind kind, boolean command, List<Path> paths) {
        CountDownLatch begun = turnBegun;
        if (!Threads.await(begun, LONGEST_WAIT)) {
            // The prompt was withdrawn.
            begun.countDown();
        }
        AtomicBoolean anywhere = new AtomicBoolean();
        handleAndWait(now -> {
            retireIfEnded(id);
            ToolRun run = run(id, now);
            run.describe(kind, command, paths, now);
            ledger.lookAt(run.files());
            // The calls that wait behind this one may run without asking.
            anywhere.set(unfinished.stream()
                            .map(runs::get)
                            .anyMatch(each -> each != null && each.writesAnywhere() && each.mayStartUnasked())
                    || run.writesAnywhere());
        });
        if (anywhere.get()) {
            scans.now();
        }
        handle(now -> {
            run(id, now).grant(now);
            tell(id);
        });
    }

    /** Some agents give a later call the id of an earlier one, whose spans then go on under another. */
    private void retireIfEnded(String id) {
        ToolRun earlier = runs.get(id);
        if (earlier != null && earlier.hasEnded()) {
            String other = newId();
            runs.put(other, runs.remove(id));
            tell(other);
            told.remove(id);
        }
    }

    private ToolRun run(String id, Instant now) {
        return runs.computeIfAbsent(id, _ -> {
            unfinished.add(id);
            return new ToolRun(now);
        });
    }

    private void tellUnfinished() {
        List.copyOf(unfinished).forEach(this::tell);
    }

    private void tell(String id) {
        ToolRun run = runs.get(id);
        if (run != null) {
            if (run.isOver()) {
                unfinished.remove(id);
            }
            List<ToolSpan> spans = run.spans(waits.values());
            if (!spans.equals(told.getOrDefault(id, List.of()))) {
                told.put(id, spans);
                ledger.toolRan(id, spans);
            }
        }
    }

    private List<Path> paths(List<String> spelled) {
        List<Path> paths = new ArrayList<>();
        for (String path : spelled) {
            try {
                paths.add(
                        path.startsWith("~/")
                                ? userHome.resolve(path.substring(2))
                                : path.startsWith("file:///") ? Path.of(URI.create(path)) : workspace.resolve(path));
            } catch (IllegalArgumentException noFile) {
                // No tool can write it either.
            }
        }
        return paths;
    }

    private void handle(Consumer<Instant> event) {
        var _ = submit(event);
    }

    private void handleAndWait(Consumer<Instant> event) {
        submit(event).join();
    }

    private CompletableFuture<Void> submit(Consumer<Instant> event) {
        Instant now = Instant.now();
        return CompletableFuture.runAsync(() -> event.accept(now), events);
    }
}
