package dev.reins.sessions.batch;

import dev.reins.automation.Task;
import dev.reins.changes.ChangesException;
import dev.reins.changes.Ledger;
import dev.reins.changes.StartCommit;
import dev.reins.client.conventions.Sha256;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.ShellCommand;
import dev.reins.sessions.worktrees.WorktreeRequest;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.Template;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns a task file into jobs, or names every line that is bad. It starts no agent and writes nothing. */
final class JobPlanner {
    private record Start(Path cwd, @Nullable String base) {}

    private final Workbench workbench;
    private final TaskDefaults defaults;
    private final Map<Json, Integer> ids = new HashMap<>();
    private final Map<SessionRequest, SessionPlan> plans = new HashMap<>();
    private final Map<Start, String> commits = new HashMap<>();

    private JobPlanner(Workbench workbench, TaskDefaults defaults) {
        this.workbench = workbench;
        this.defaults = defaults;
    }

    static List<Job> of(TaskFile file, TaskDefaults defaults, Workbench workbench) {
        // A mistake in the settings is no line's.
        workbench.settings();
        JobPlanner planner = new JobPlanner(workbench, defaults);
        List<Job> jobs = new ArrayList<>();
        List<String> mistakes = new ArrayList<>();
        for (int number = 1; number <= file.lines().size(); number++) {
            String text = file.lines().get(number - 1);
            try {
                if (!text.isBlank()) {
                    jobs.addAll(planner.plan(TaskLine.parse(text), number, file.folder()));
                }
            } catch (IllegalArgumentException | UsageException | AcpException | ChangesException e) {
                String message = String.valueOf(e.getMessage()).replace("\n", "\n    ");
                mistakes.add("\n  line " + number + ": " + message + (e instanceof ChangesException ? "." : ""));
            }
        }
        if (!mistakes.isEmpty()) {
            throw new UsageException(
                    file.name() + " has " + (mistakes.size() == 1 ? "a bad line" : mistakes.size() + " bad lines")
                            + ", so nothing was started." + String.join("", mistakes));
        } else if (jobs.isEmpty()) {
            throw new UsageException(file.name() + " has no tasks. Write one on each line, such as"
                    + " {\"id\": \"docs\", \"prompt\": \"Fix the README\"}.");
        }
        return jobs;
    }

    private List<Job> plan(Json json, int number, Path folder) {
        Json id = TaskLine.id(json);
        Integer first = id.isString() ? ids.putIfAbsent(id, number) : null;
        if (first != null) {
            throw new UsageException("The id " + id + " is that of line " + first + " too. Give each task its own.");
        }
        TaskLine line = TaskLine.read(json, folder, workbench, defaults);
        Path cwd = PrivateFiles.realPath(line.task().cwd());
        String commit = commits.computeIfAbsent(new Start(cwd, line.base()), this::startFor);
        String prefix = defaults.branchPrefix();
        String branch = prefix == null ? null : prefix + "/" + WorktreeRequest.ID;
        Map<AgentIdentity, Job> jobs = new LinkedHashMap<>();
        for (SessionRequest request : requests(line, cwd)) {
            SessionPlan plan = plans.computeIfAbsent(request, new Planner(workbench)::plan);
            AgentIdentity agent = plan.spec().agent();
            Task task = Task.fromJson(
                    line.task().toJson().with("options", plan.options()).with("cwd", cwd.toString()));
            String rules = Sha256.shortHex(plan.spec().rules().toString());
            WorktreeRequest worktree = new WorktreeRequest(
                    cwd, branch, commit, line.setup(), plan.spec().sandboxPlan());
            Job job = new Job(task, worktree, agent, request, line.check(), rules, key(task, plan, line));
            if (!plan.hasLocalWorkspace()) {
                throw new UsageException("The agent " + agent.label("")
                        + " works on another machine, where it cannot reach a worktree on this one.");
            } else if (jobs.put(agent, job) != null) {
                throw new UsageException("The agent " + agent.label("") + " is named twice.");
            }
        }
        return List.copyOf(jobs.values());
    }

    private String startFor(Start start) {
        Path cwd = start.cwd();
        if (!Files.isDirectory(cwd)) {
            throw new UsageException(
                    "The workspace " + cwd + (Files.exists(cwd) ? " is not a folder." : " does not exist.")
                            + " A relative \"cwd\" starts at the task file's folder.");
        } else if (!Ledger.inRepository(cwd)) {
            throw new UsageException("The workspace " + cwd + " is not in a git repository, which a worktree needs.");
        }
        return StartCommit.resolveForPatch(
                cwd, start.base(), workbench.environment().env());
    }

    /** The line's agents win over its template's, which wins over those of the command line. */
    private List<SessionRequest> requests(TaskLine line, Path cwd) {
        Map<String, Template> templates = workbench.settings().templates();
        Template template = line.template() == null ? null : templates.get(line.template());
        if (line.agents().isEmpty() && template != null && template.agent() != null) {
            return List.of(request(null, line, cwd));
        }
        List<String> names = line.agents().isEmpty() ? defaults.agents() : line.agents();
        if (!names.isEmpty()) {
            return names.stream()
                    .map(name -> request(new AgentRef.Named(name), line, cwd))
                    .toList();
        }
        SessionRequest request = request(defaults.request().agent(), line, cwd);
        if (new Planner(workbench).lacksAgent(request)) {
            throw new UsageException("It has no \"agent\". Add one, or give --agent ID or a command after -- for all.");
        }
        return List.of(request);
    }

    private SessionRequest request(@Nullable AgentRef agent, TaskLine line, Path cwd) {
        SessionRequest usual = defaults.request();
        Map<String, String> options = new LinkedHashMap<>(usual.options());
        options.putAll(line.task().options());
        String template = line.template() != null ? line.template() : usual.template();
        return usual.forNew(agent, usual.protocol(), template, cwd, options).unattended();
    }

    /** Limits are left out, so that raising one does not throw away what has succeeded. */
    private static String key(Task task, SessionPlan plan, TaskLine line) {
        ShellCommand check = line.check();
        ShellCommand setup = line.setup();
        // Empty without either, so that the results of earlier releases keep their keys.
        String start = setup == null && line.base() == null
                ? ""
                : Json.array(setup == null ? null : setup.command(), line.base())
                        .toString();
        JournalHeader.TemplateUsed template = plan.spec().template();
        return Sha256.shortHex(Json.array(
                                task.id(),
                                task.prompt(),
                                task.cwd().toString(),
                                check == null ? null : check.command(),
                                plan.spec().agent().commandLine(),
                                template == null ? null : template.fingerprint(),
                                new TreeMap<>(task.options()),
                                plan.spec().approve())
                        .toString()
                + start);
    }
}
