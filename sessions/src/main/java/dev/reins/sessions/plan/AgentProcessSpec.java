package dev.reins.sessions.plan;

import dev.reins.client.Policy;
import dev.reins.client.Reviewer;
import dev.reins.client.Rule;
import dev.reins.client.model.McpServer;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.confinement.SandboxPlan;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.HelperSettings;
import dev.reins.store.settings.PermissionSettings;
import dev.reins.store.settings.Renaming;
import dev.reins.store.settings.ReviewerSettings;
import dev.reins.store.settings.SandboxSettings;
import dev.reins.store.settings.SavedRule;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Switches;
import dev.reins.store.settings.Template;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that decides what an agent process can reach. Sessions share a process only if their specs are equal, so that nothing
 * of a broad one can leak into a narrow one.
 *
 * @param entry the agent's settings, if it has any
 * @param approve the name of an approval mode
 * @param rules those of the settings, the template and the agent's entry that hold in the session's project
 * @param sandbox as in {@link SandboxPlan}
 * @param variables those of the session's worktree, for the agent and its terminals
 */
public record AgentProcessSpec(
        AgentIdentity agent,
        @Nullable AgentSettings entry,
        int protocol,
        List<McpServer> mcpServers,
        List<Path> directories,
        Switches switches,
        String approve,
        List<Rule> rules,
        SandboxSettings sandbox,
        ReviewerSettings reviewer,
        HelperSettings helper,
        JournalHeader.@Nullable TemplateUsed template,
        Map<String, String> variables) {

    /** The names that {@code approve} can have. */
    public static final List<String> APPROVAL_MODES = PermissionSettings.MODES;

    AgentProcessSpec withServers(List<McpServer> servers) {
        return new AgentProcessSpec(
                agent,
                entry,
                protocol,
                servers,
                directories,
                switches,
                approve,
                rules,
                sandbox,
                reviewer,
                helper,
                template,
                variables);
    }

    /**
     * The rules that its session in a folder has under other settings. An agent's entry that is gone still restricts them, and so does
     * a template.
     */
    public List<Rule> rulesUnder(Settings global, Renaming renaming, Path cwd, Path userHome) {
        Template now = template == null ? null : global.templates().get(renaming.template(template.id()));
        String name = entry != null ? entry.name() : agent.id();
        AgentSettings own = name == null ? null : global.agents().get(renaming.agent(name));
        boolean lost = template != null && now == null;
        Set<Rule> all =
                new LinkedHashSet<>(rulesIn(now == null ? global : global.under(now), own, lost, cwd, userHome));
        (lost ? rules : own == null ? rulesIn(Settings.none(), entry, true, cwd, userHome) : List.<Rule>of())
                .stream().filter(rule -> rule.effect() != Rule.Effect.ALLOW).forEach(all::add);
        return List.copyOf(all);
    }

    public SandboxPlan sandboxPlan() {
        return new SandboxPlan(sandbox, rules, directories);
    }

    /** The hosts that its sandbox has under other settings. */
    public List<String> hostsUnder(Settings global, Renaming renaming) {
        Template now = template == null ? null : global.templates().get(renaming.template(template.id()));
        AgentSettings own = entry == null ? null : global.agents().get(renaming.agent(entry.name()));
        return (now == null ? global : global.under(now))
                .sandbox()
                .plus(own == null ? SandboxSettings.NONE : own.sandbox())
                .hosts();
    }

    /** The policy of a mode, with no rules yet. */
    public static Policy policy(String mode, Supplier<Reviewer> judge, ProcessEnvironment environment) {
        return switch (mode) {
            case "ask" -> Policy.ask();
            case "reads" -> Policy.reads();
            case "edits" ->
                Policy.edits(Stream.concat(Stream.of(environment.settingsFile()), environment.ownPaths().stream())
                        .toArray(Path[]::new));
            case "review" -> Policy.review(judge.get());
            case "auto" -> Policy.auto();
            case "all" -> Policy.all();
            case "none" -> Policy.none();
            default ->
                throw new UsageException("There is no approval mode \"" + mode + "\". "
                        + Spelling.hint(mode, APPROVAL_MODES) + "There are: " + String.join(", ", APPROVAL_MODES)
                        + ".");
        };
    }

    /** The rules that hold in a folder. A session whose template is lost keeps only those that restrict it. */
    static List<Rule> rulesIn(Settings settings, @Nullable AgentSettings entry, boolean lost, Path cwd, Path userHome) {
        Set<Rule> rules = new LinkedHashSet<>();
        for (SavedRule saved : settings.permissions()
                .with(entry == null ? List.of() : entry.rules())
                .rules()) {
            if ((!lost || saved.rule().effect() != Rule.Effect.ALLOW) && saved.holdsIn(cwd, userHome)) {
                rules.add(saved.rule());
            }
        }
        return List.copyOf(rules);
    }

    /** Finds the mistakes that can be found without starting anything. */
    public ReviewerSettings requireReviewer(Workbench workbench) {
        try {
            if (reviewer.enabled() && reviewer.server() != null) {
                reviewer.server().resolve(workbench.secrets());
            } else if (reviewer.enabled() && reviewer.agent() != null) {
                ChosenAgent.named(reviewer.agent(), workbench);
            }
        } catch (UsageException e) {
            throw new UsageException("The reviewer in review_agent cannot be used. " + e.getMessage());
        }
        return reviewer;
    }
}
