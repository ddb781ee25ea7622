package dev.reins.sessions.host;

import dev.reins.agents.Agent;
import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.Session;
import dev.reins.client.conventions.Words;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.transport.Transport;
import dev.reins.sandbox.SandboxBuilder;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.sessions.confinement.SandboxPlan;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.sessions.plan.ChosenAgent;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.review.SettingsReviewer;
import dev.reins.sessions.side.HelperAgent;
import dev.reins.sessions.side.ReadOnlyAgent;
import dev.reins.sessions.side.SideAgent;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.HelperSettings;
import dev.reins.store.settings.ReviewerSettings;
import dev.reins.store.settings.SandboxSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The reviewer and the helper of the sessions of one agent process. Neither is loaded until it is wanted. Any thread may use it. */
public final class SideAgents implements AutoCloseable {
    private final SessionPlan plan;
    private final AgentProcessSpec spec;
    private final Workbench workbench;
    private final int renamingsBefore;
    private final Set<String> warnings = new CopyOnWriteArraySet<>();
    private @Nullable SettingsReviewer review;
    private @Nullable HelperAgent helper;
    private boolean dismissed;

    /** An {@link AgentProcess} comes with its own. */
    public SideAgents(SessionPlan plan, Workbench workbench) {
        this.plan = plan;
        this.spec = plan.spec();
        this.workbench = workbench;
        this.renamingsBefore = workbench.renamingCount();
    }

    /**
     * The policy for an approval mode, with the plan's rules and reviewer. The reviewer runs from its first request until this
     * is closed.
     *
     * @throws UsageException if there is no such mode, or its reviewer cannot be used
     */
    public Policy policy(String mode) {
        return policy(mode, spec.rules());
    }

    Policy policy(String mode, List<Rule> rules) {
        return AgentProcessSpec.policy(mode, this::review, workbench.environment())
                .withRules(rules);
    }

    /** Puts a session under the rules that the settings now have for its folder. Its approval mode stays. */
    void renewRules(Session session, Path cwd) {
        List<Rule> rules = currentRules(cwd);
        Policy policy = session.permissions();
        if (!policy.rules().equals(rules)) {
            session.setPermissions(policy(Words.of(policy.mode()), rules));
        }
    }

    /** The rules of a session in a folder, under the settings as they are now. Sessions of several projects may share an agent. */
    public List<Rule> currentRules(Path cwd) {
        Path home = workbench.environment().userHome();
        return spec.rulesUnder(workbench.settings(), workbench.renamedSince(renamingsBefore), cwd, home);
    }

    /** Starts what a session will need at once, so that it gets ready while the session's own agent does. */
    synchronized void warmUp(SessionPlan next) {
        if (spec.approve().equals("review")) {
            review().warmUp();
        }
        HelperSettings settings = spec.helper();
        if (settings.enabled()
                && settings.titles()
                && next.saved() == null
                && next.request().save()) {
            helper().warmUp();
        }
    }

    /** A session has opened. One that nobody attends is about to end, so it gets no summaries, and a title only if it is saved. */
    synchronized void follow(Session session, boolean attended, boolean saved) {
        if (spec.helper().enabled() && (attended || saved)) {
            helper().follow(session, attended);
        }
    }

    private synchronized SettingsReviewer review() {
        if (review == null) {
            ReviewerSettings settings = spec.requireReviewer(workbench);
            review = new SettingsReviewer(
                    settings, () -> choose("reviewer", settings.agent(), settings.model()), workbench);
        }
        if (dismissed) {
            review.dismiss();
        }
        return review;
    }

    private synchronized HelperAgent helper() {
        if (helper == null) {
            HelperSettings settings = spec.helper();
            helper = new HelperAgent(
                    settings, () -> choose("helper", settings.agent(), settings.model()), workbench.masker());
        }
        if (dismissed) {
            helper.dismiss();
        }
        return helper;
    }

    /** An agent that reads the workspace: one from the settings, or with null the session's own. */
    public ReadOnlyAgent reader(@Nullable String name) {
        return new ReadOnlyAgent(
                choose("reviewer", name, null), plan.cwd(), spec.directories(), spec.rules(), workbench.environment());
    }

    /** Of the agent's own defaults only the model applies: its mode may be one that asks for no permission. */
    private SideAgent.SideAgentSpec choose(String role, @Nullable String name, @Nullable String model) {
        // A person may have signed in since the plan was made.
        Transport own = plan.transport() instanceof Agent agent && name == null
                ? workbench.catalogue().logins().restore(agent)
                : plan.transport();
        ChosenAgent chosen = name != null ? ChosenAgent.named(name, workbench) : new ChosenAgent(spec.agent(), own);
        if (chosen.isInRoom()) {
            throw new UsageException("A room's agent cannot be the " + role
                    + ", since every peer would see its prompts. Name another agent for that in the settings.");
        }
        if (chosen.transport() instanceof Agent agent && agent.terminal().isPresent()) {
            throw new UsageException("A terminal-only agent cannot be the " + role
                    + ", since it may act on what it is shown. Name another agent for that in the settings.");
        }
        AgentSettings entry = chosen.settings(workbench);
        return new SideAgent.SideAgentSpec(
                chosen.transport(),
                name == null ? spec.protocol() : entry == null ? 1 : entry.protocol(),
                model != null || entry == null ? model : entry.options().get(ConfigOption.MODEL),
                predicate -> {
                    String warning = "The " + role + " " + predicate;
                    if (warnings.add(warning)) {
                        workbench.warn(warning);
                    }
                },
                sandboxFor(chosen.transport(), entry));
    }

    /** A side agent is shown what a confined agent wrote, so it is confined too. */
    private @Nullable Function<Path, SandboxBuilder> sandboxFor(Transport agent, @Nullable AgentSettings entry) {
        if (plan.sandboxMode() == SandboxMode.OFF || !(agent instanceof Agent)) {
            return null;
        }
        SandboxSettings shared = spec.sandbox().plus(entry == null ? SandboxSettings.NONE : entry.sandbox());
        SandboxSettings own = new SandboxSettings(
                true, absolute(shared.read()), absolute(shared.write()), shared.hosts(), shared.env(), List.of());
        return folder -> new SandboxPlan(own, List.of(), List.of()).builder(workbench, folder, Map.of(), agent);
    }

    private static List<Path> absolute(List<Path> paths) {
        return paths.stream().filter(Path::isAbsolute).toList();
    }

    /** What is wrong with them at present, in sentences that may hold secrets. */
    public synchronized List<String> troubles() {
        List<String> troubles = new ArrayList<>(warnings);
        String ofReviewer = review == null ? null : review.trouble();
        String ofHelper = helper == null ? null : helper.trouble();
        if (ofReviewer != null) {
            troubles.add("The reviewer failed: " + ofReviewer);
        }
        if (ofHelper != null) {
            troubles.add("The helper failed: " + ofHelper);
        }
        return troubles;
    }

    /** Begins to stop both, and returns at once. */
    synchronized void beginStop() {
        dismissed = true;
        if (review != null) {
            review.dismiss();
        }
        if (helper != null) {
            helper.dismiss();
        }
    }

    /** Stops both, and waits for their processes to end. */
    @Override
    public void close() {
        SettingsReviewer lastReview;
        HelperAgent lastHelper;
        synchronized (this) {
            beginStop();
            lastReview = review;
            lastHelper = helper;
        }
        if (lastReview != null) {
            lastReview.close();
        }
        if (lastHelper != null) {
            lastHelper.close();
        }
    }
}
