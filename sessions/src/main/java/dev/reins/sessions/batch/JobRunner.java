package dev.reins.sessions.batch;

import static java.util.Objects.requireNonNull;

import dev.reins.automation.Driver;
import dev.reins.automation.TaskResult;
import dev.reins.automation.TaskResult.Status;
import dev.reins.automation.TaskRun;
import dev.reins.automation.report.ModelJson;
import dev.reins.automation.report.TimeText;
import dev.reins.changes.ChangesException;
import dev.reins.changes.Worktree;
import dev.reins.client.Recorder;
import dev.reins.client.Session;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.StopReason;
import dev.reins.sandbox.SandboxBuilder;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.batch.JobStatus.JobPhase;
import dev.reins.sessions.confinement.SandboxPlan;
import dev.reins.sessions.host.WorkRecord;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.worktrees.SetupFailedException;
import dev.reins.sessions.worktrees.ShellCommand;
import dev.reins.sessions.worktrees.WorktreeMaker;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.sessions.worktrees.Worktrees.SavedWorktree;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One job on its way: a worktree, the driver, the check, and the worktree's removal. One thread performs it, any may look. */
final class JobRunner {
    static final String CHECK_FAILED = "check_failed";
    private static final String SETUP_FAILED = "setup_failed";

    /** The reasons for a file's absence from the patch that lose no work. A file that is too large, for one, does. */
    private static final Set<String> NO_LOSS = Set.of("ignored", "special", "repository", "moved_in");

    private final Job job;
    private final Workbench workbench;
    private final BatchStateStore store;
    private final CompletableFuture<String> stop = new CompletableFuture<>();
    private volatile JobPhase phase = JobPhase.WAITING;
    private volatile long start;
    private volatile String tool = "";
    private volatile @Nullable ContextUsage usage;
    private volatile @Nullable SavedWorktree worktree;
    private volatile boolean keepWorktree;
    private volatile Json setup = Json.NULL;
    private volatile @Nullable SessionLink link;
    private volatile @Nullable TaskRun running;
    private volatile @Nullable TaskResult result;

    JobRunner(Job job, Workbench workbench, BatchStateStore store) {
        this.job = job;
        this.workbench = workbench;
        this.store = store;
    }

    JobStatus row() {
        TaskResult done = result;
        JobPhase now = phase;
        Duration elapsed = now == JobPhase.WAITING ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - start);
        return done != null ? done(done) : new JobStatus(job, now, elapsed, tool, usage, null);
    }

    void interrupt(String reason) {
        stop.complete(reason);
        TaskRun run = running;
        if (run != null) {
            run.interrupt(reason);
        }
    }

    /** Takes over the result of an earlier run, if there is one. */
    @Nullable
    JobStatus earlierResult() {
        TaskResult earlier = store.savedResult(job);
        return earlier == null ? null : finish(earlier.toJson().with("skipped", true));
    }

    /** A job that is interrupted before it starts writes nothing, and leaves what an earlier run made of it alone. */
    JobStatus run(Runnable onStart) {
        if (stop.isDone()) {
            return finish(checked(unstarted()));
        }
        start = System.nanoTime();
        phase = JobPhase.STARTING;
        onStart.run();
        TaskResult outcome = null;
        try {
            Path artifacts = store.begin(job);
            TaskResult unready = makeWorktree(artifacts.resolve("setup.log"));
            outcome = TaskResult.fromJson(checked(unready != null ? unready : drive(artifacts)));
            store.saveResult(job, outcome);
        } finally {
            releaseWorktree(link == null || (outcome != null && outcome.patch() != null && !keepWorktree));
            // Each holds the whole conversation.
            link = null;
            running = null;
        }
        return finish(outcome.toJson());
    }

    /** Gives the job's result if that fails. It comes before the driver, whose time limits are the agent's. */
    private @Nullable TaskResult makeWorktree(Path log) {
        try {
            WorktreeMaker maker = new WorktreeMaker(workbench, job.worktree());
            var _ = stop.thenRun(maker::stop);
            WorktreeMaker.ReadyWorktree ready = maker.make(new SetupProgress(), store::noteWorktree, log);
            worktree = ready.worktree();
            setup = ready.setup();
            return null;
        } catch (CancellationException e) {
            return unstarted();
        } catch (SetupFailedException e) {
            setup = e.run();
            String message = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            return withoutTurn(Status.FAILED, SETUP_FAILED, message, true);
        } catch (ChangesException | AcpException e) {
            return withoutTurn(Status.FAILED, "setup", workbench.masker().text(String.valueOf(e.getMessage())), false);
        }
    }

    private final class SetupProgress implements WorktreeMaker.Progress {
        @Override
        public void step(String text) {
            phase = JobPhase.SETTING_UP;
        }

        @Override
        public void output(String line) {
            tool = line.isBlank() ? tool : line;
        }

        @Override
        public void warning(String text) {
            workbench.warn(text);
        }
    }

    private TaskResult drive(Path artifacts) {
        phase = JobPhase.STARTING;
        tool = "";
        TaskRun run = Driver.of((_, recorder) -> connect(recorder))
                .withArtifacts(artifacts)
                .start(job.task());
        running = run;
        if (stop.isDone()) {
            run.interrupt(stop.join());
        }
        TaskResult driven = run.await();
        keepWorktree = driven.toJson().at("changes", "uncovered").items().stream()
                .anyMatch(file -> !NO_LOSS.contains(file.get("reason").string("")));
        return driven.patch() == null ? driven : saveWhatNoPatchHolds(driven, artifacts.resolve("ignored"));
    }

    /** The agent's ignored files are copied before the worktree goes. It stays if that fails, or it has commits on the side. */
    private TaskResult saveWhatNoPatchHolds(TaskResult driven, Path folder) {
        Worktree tree = requireNonNull(worktree).tree();
        try {
            List<String> commits = tree.sideCommits();
            if (!commits.isEmpty()) {
                keepWorktree = true;
                workbench.warn("A task's patch lacks commits that are only in " + tree.path() + ": "
                        + String.join("; ", commits));
            }
            List<String> files = tree.saveIgnored(folder);
            Json saved = Json.object("path", folder.toString(), "files", files);
            return files.isEmpty()
                    ? driven
                    : TaskResult.fromJson(driven.toJson().with("ignored", saved));
        } catch (ChangesException e) {
            workbench.warn(e.getMessage() + ".");
            keepWorktree = tree.exists();
            return driven;
        }
    }

    /** Gives the whole result once. What grows with the conversation is not kept, since a batch may have thousands. */
    private JobStatus finish(Json whole) {
        Json check = whole.get("check").isObject() ? whole.get("check").with("output", null) : Json.NULL;
        Json brief = whole.with("text", null).with("tool_events", null).with("audit", null);
        Json prepared = whole.get("setup").isObject() ? whole.get("setup").with("output", null) : Json.NULL;
        result = TaskResult.fromJson(brief.with("check", check).with("setup", prepared));
        setup = Json.NULL;
        return done(TaskResult.fromJson(whole));
    }

    private JobStatus done(TaskResult outcome) {
        return new JobStatus(job, JobPhase.DONE, outcome.duration(), "", outcome.context(), outcome);
    }

    private TaskResult unstarted() {
        return withoutTurn(Status.INTERRUPTED, "interrupted", stop.join(), true);
    }

    private TaskResult withoutTurn(Status status, String code, String message, boolean retryable) {
        Json json = Json.object(
                "id", job.task().id(),
                "stop_reason", (status == Status.FAILED ? StopReason.ERROR : StopReason.CANCELLED).value(),
                "text", "",
                "started_at", TimeText.iso(workbench.clock().instant()),
                "duration_ms", 0);
        for (String key : List.of("usage", "context", "changes", "patch", "transcript")) {
            json = json.with(key, Json.NULL);
        }
        for (String key : List.of("declined", "tool_events", "audit", "warnings")) {
            json = json.with(key, Json.array());
        }
        return TaskResult.fromJson(failed(json, status, code, message, retryable));
    }

    private Driver.Link connect(Recorder recorder) {
        if (stop.isDone()) {
            throw new CancellationException(stop.join());
        }
        SavedWorktree made = requireNonNull(worktree);
        SessionPlan plan =
                new Planner(workbench).plan(job.request().withCwd(made.tree().cwd()));
        // An agent that starts in a subfolder may well change files above it.
        SessionLink ready = new SessionLink(
                workbench,
                plan,
                made.tree().path(),
                recorder,
                this::follow,
                () -> interrupt(WorkRecord.STOPPED.reason()));
        link = ready;
        return ready;
    }

    private void follow(Session session) {
        phase = JobPhase.WORKING;
        session.on(Event.UsageChanged.class, event -> usage = event.usage());
        session.on(Event.EntryChanged.class, event -> {
            if (event.entry() instanceof Entry.ToolCall call) {
                tool = call.title().replace(session.setup().cwd() + "/", "");
            }
        });
    }

    /** The patch is written by now, so nothing that the check makes can get into it. */
    private Json checked(TaskResult driven) {
        SessionLink used = link;
        SavedWorktree made = worktree;
        String agent = used == null ? job.agent().label("") : used.status().agentName();
        Json json = driven.toJson()
                .with("agent", agent)
                .with("session", Json.of(used == null ? null : used.status().savedId()))
                .with("cwd", job.task().cwd().toString())
                .with("commit", Json.of(made == null ? null : made.tree().start()))
                .with("setup", setup)
                .with(
                        "ignored",
                        driven.toJson().get("ignored").hasValue()
                                ? driven.toJson().get("ignored")
                                : Json.NULL)
                .with("check", Json.NULL)
                .with("skipped", false);
        ShellCommand check = job.check();
        if (check == null || made == null || !driven.succeeded()) {
            return json;
        }
        phase = JobPhase.CHECKING;
        try {
            Map<String, String> variables =
                    new HashMap<>(workbench.environment().addedEnv());
            variables.putAll(made.variables());
            SandboxPlan plan = job.worktree().sandbox();
            SandboxBuilder sandbox =
                    plan.isOn() ? plan.builder(workbench, made.tree().cwd(), made.variables()) : null;
            Json run = check.run(made.tree().cwd(), variables, sandbox, workbench.masker(), stop, _ -> {});
            return judged(json.with("check", run), check);
        } catch (AcpException e) {
            return failed(json, Status.FAILED, CHECK_FAILED, "The check did not start. " + e.getMessage(), true);
        }
    }

    private Json judged(Json json, ShellCommand check) {
        Json exit = json.at("check", "exit_code");
        if (json.at("check", "passed").isTrue()) {
            return json;
        } else if (exit.hasValue()) {
            return failed(json, Status.FAILED, CHECK_FAILED, "The check exited with status " + exit + ".", false);
        } else if (stop.isDone()) {
            return failed(json, Status.INTERRUPTED, "interrupted", stop.join(), true);
        }
        String message = "The check was stopped after " + TimeText.spoken(check.limit()) + ".";
        return failed(json, Status.FAILED, CHECK_FAILED, message, true);
    }

    private static Json failed(Json json, Status status, String code, String message, boolean retryable) {
        return json.with("status", ModelJson.of(status))
                .with("error", ModelJson.of(new TaskResult.Failure(code, message, retryable)));
    }

    /** Without a whole patch the worktree has the only copy of the work, so it stays, and no later run clears it away. */
    private void releaseWorktree(boolean workIsSaved) {
        SavedWorktree made = worktree;
        try {
            if (made != null && workIsSaved) {
                new Worktrees(workbench).discard(made);
                store.forgetWorktree(made.id());
            } else if (made != null) {
                store.forgetWorktree(made.id());
                workbench.warn(
                        "Not all of a task's work was saved. To get it, run `reins worktree merge " + made.id() + "`.");
            }
        } catch (ChangesException | AcpException e) {
            workbench.warn("A worktree is left until the next run. " + e.getMessage());
        }
    }
}
