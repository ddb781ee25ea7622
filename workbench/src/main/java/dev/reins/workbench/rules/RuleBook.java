package dev.reins.workbench.rules;

import dev.reins.client.Rule;
import dev.reins.client.Session;
import dev.reins.workbench.Workbench;
import dev.reins.workbench.history.Header;
import dev.reins.workbench.session.Plan;
import dev.reins.workbench.settings.Template;
import dev.reins.workbench.usage.UsageException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of the settings that a session's allow rules come from. Sessions with equal books share them.
 *
 * @param template the template whose own permissions these are; null for the general ones
 */
public record RuleBook(Workbench workbench, @Nullable String template) {
    /** The book of a session. */
    public static RuleBook of(Workbench workbench, Plan plan) {
        Header.TemplateUsed used = plan.recipe().template();
        Template template = used == null ? null : workbench.template(used.id());
        return new RuleBook(workbench, template == null || template.permissions() == null ? null : template.id());
    }

    /** Whom a rule in it holds for, such as "every workspace". */
    public String reach() {
        return template == null ? "every workspace" : "the template " + template;
    }

    /**
     * Writes a rule into the settings file, for the sessions that are opened from now on.
     *
     * @throws UsageException if the file has a mistake or cannot be written
     */
    public void save(Rule rule) {
        try {
            workbench.saveRule(template, rule);
        } catch (UsageException e) {
            throw new UsageException("The rule holds for the open sessions only. " + e.getMessage());
        }
    }

    /** Puts a rule in force in an open session, if this is its book. */
    public void apply(Rule rule, Plan plan, Session session) {
        if (equals(of(workbench, plan))) {
            session.setPermissions(session.permissions().withRules(List.of(rule)));
        }
    }
}
