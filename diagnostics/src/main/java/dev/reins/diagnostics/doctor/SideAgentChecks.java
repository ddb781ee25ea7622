package dev.reins.diagnostics.doctor;

import dev.reins.client.failure.AcpException;
import dev.reins.client.model.McpServer;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.review.SettingsReviewer;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.HelperSettings;
import dev.reins.store.settings.McpSettings;
import dev.reins.store.settings.PermissionSettings;
import dev.reins.store.settings.ReviewerSettings;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Template;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks every reviewer and helper in the settings: the general ones, the templates' and the agents'. */
final class SideAgentChecks {
    final List<Supplier<DoctorFinding>> checks = new ArrayList<>();

    /** The agents that they name, which have yet to be tried. */
    final Set<String> agents = new LinkedHashSet<>();

    private final Workbench workbench;
    private final Duration timeout;

    SideAgentChecks(Workbench workbench, Duration timeout) {
        this.workbench = workbench;
        this.timeout = timeout;
        Settings settings = workbench.settings();
        permissions("", settings.permissions());
        helper("", settings.helper());
        for (Template template : settings.templates().values()) {
            permissions(" of template " + template.id(), template.permissions());
            helper(" of template " + template.id(), template.helper());
        }
        for (AgentSettings agent : settings.agents().values()) {
            if (agent.reviewer().hasTarget()) {
                reviewer("Reviewer of agent " + agent.name(), agent.reviewer());
            }
        }
    }

    private void permissions(String owner, @Nullable PermissionSettings permissions) {
        if (permissions != null
                && (!permissions.reviewer().equals(ReviewerSettings.USUAL) || "review".equals(permissions.mode()))) {
            reviewer("Reviewer" + owner, permissions.reviewer());
        }
    }

    private void reviewer(String check, ReviewerSettings reviewer) {
        McpSettings server = reviewer.server();
        if (!reviewer.enabled()) {
            checks.add(() -> DoctorFinding.ok(check, "is turned off, so every request goes to you"));
        } else if (server != null) {
            checks.add(() -> tool(check, server, reviewer.tool()));
        } else {
            agent(check, reviewer.agent());
        }
    }

    private void helper(String owner, @Nullable HelperSettings helper) {
        if (helper != null && helper.enabled()) {
            agent("Helper" + owner, helper.agent());
        } else if (helper != null && helper.agent() != null) {
            checks.add(() -> DoctorFinding.ok("Helper" + owner, "is off until \"enabled\" is true"));
        }
    }

    private void agent(String check, @Nullable String name) {
        try {
            if (name != null && !name.equals("demo")) {
                workbench.catalogue().find(name);
                agents.add(name);
            }
            String role = name == null ? "is the session's own agent" : "is the agent " + name;
            checks.add(() -> DoctorFinding.ok(check, role));
        } catch (UsageException | AcpException e) {
            checks.add(() -> DoctorFinding.badSettings(check, e.getMessage()));
        }
    }

    private DoctorFinding tool(String check, McpSettings settings, String tool) {
        String place = "MCP server " + settings.name();
        try {
            McpServer server = settings.resolve(workbench.secrets());
            if (workbench.environment().offline()
                    && !(server instanceof McpServer.Stdio local && !Doctor.mayDownload(local.command()))) {
                return DoctorFinding.ok(check, "is the " + place + ", which is not tried offline");
            }
            List<String> tools = SettingsReviewer.toolsOf(server, timeout, workbench);
            if (tools.contains(tool)) {
                return DoctorFinding.ok(check, "is the tool " + tool + " of the " + place);
            }
            String offered = tools.isEmpty() ? "it has none" : String.join(", ", tools);
            String remedy = Spelling.hint(tool, tools) + "Set tool_name to one of its tools: " + offered + ".";
            return DoctorFinding.fault(check, "The " + place + " has no tool " + tool + ".", remedy);
        } catch (UsageException | AcpException e) {
            String cause = workbench.masker().text(String.valueOf(e.getMessage()));
            return DoctorFinding.badSettings(check, cause);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return DoctorFinding.warning(check, "The check was interrupted.", "Run it again.");
        }
    }
}
