package dev.reins.sessions.approval;

import dev.reins.client.Rule;
import dev.reins.client.Session;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.home.ProjectRoot;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.SavedRule;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Template;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of the settings that a session's allow rules come from. Sessions with equal books share them, but for those
 * of another project.
 *
 * @param template the template whose own permissions these are; null for the general ones
 */
public record RuleBook(Workbench workbench, @Nullable String template) {
    /** The book of a session. */
    public static RuleBook of(Workbench workbench, SessionPlan plan) {
        JournalHeader.TemplateUsed used = plan.spec().template();
        Template template = used == null ? null : workbench.template(used.id());
        return new RuleBook(workbench, template == null || template.permissions() == null ? null : template.id());
    }

    /** Whom a rule in it holds for, such as "this project". */
    public String reach(RuleScope scope) {
        String projects = scope == RuleScope.PROJECT ? "this project" : "every project";
        return template == null ? projects : "the template " + template + " in " + projects;
    }

    /** A rule as it is saved from a session. */
    public SavedRule scoped(Rule rule, RuleScope scope, SessionPlan asker) {
        return new SavedRule(rule, scope == RuleScope.PROJECT ? project(asker).toString() : null);
    }

    /** The root of a session's project. */
    public Path project(SessionPlan plan) {
        return ProjectRoot.of(plan.cwd(), workbench.environment().userHome());
    }

    /** Whether the settings give a session this rule only because of its project. */
    public boolean isForProject(Rule rule, SessionPlan plan) {
        Settings general = workbench.settings();
        Template own = template == null ? null : general.templates().get(template);
        AgentSettings entry = plan.spec().entry();
        Settings settings = own == null ? general : general.under(own);
        var permissions = settings.permissions().with(entry == null ? List.of() : entry.rules());
        List<SavedRule> stating = permissions.rules().stream()
                .filter(saved -> saved.rule().equals(rule))
                .toList();
        return !stating.isEmpty() && stating.stream().allMatch(saved -> saved.project() != null);
    }

    /**
     * Writes a rule into the settings file, for the sessions that are opened from now on.
     *
     * @throws UsageException if the file has a mistake or cannot be written
     */
    public void save(SavedRule rule) {
        try {
            workbench.saveRule(template, rule);
        } catch (UsageException e) {
            throw new UsageException("The rule holds for the open sessions only. " + e.getMessage());
        }
    }

    /** Puts a rule in force in an open session, if this is its book and the rule holds in its project. */
    public void apply(SavedRule saved, SessionPlan plan, Session session) {
        if (equals(of(workbench, plan))
                && saved.holdsIn(plan.cwd(), workbench.environment().userHome())) {
            session.setPermissions(session.permissions().withRules(List.of(saved.rule())));
        }
    }
}
