package dev.reins.cli.run;

import dev.reins.automation.report.StopReasonText;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.client.model.Decision;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.TurnResult;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.outcome.WorkLimits;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.outcome.WorkFailure;
import java.util.List;

/** The last words of a run on stderr, which are the same in every format. */
final class RunSummary {
    private static final int MAX_LISTED = 10;

    private RunSummary() {}

    /** Says what the user should know, and gives the exit code. */
    static int print(RunResult outcome, RunRequest request, Console console) {
        TurnResult result = outcome.result();
        if (result != null && !result.declined().isEmpty()) {
            console.warning(declined(result.declined(), request.plan()));
        }
        WorkFailure stop = outcome.stop();
        String tail = outcome.stderrTail();
        String log = tail.isEmpty() ? "" : "\nThe agent's last output on stderr:\n" + tail.indent(2);
        if (stop == null && result != null && result.empty()) {
            console.warning(StopReasonText.EMPTY + log);
        }
        SessionState state = outcome.state();
        if (stop == null
                && request.limits().maxCost() != null
                && state != null
                && (state.usage() == null || state.usage().cost() == null)) {
            console.warning(WorkLimits.NO_COST);
        }
        String lost = console.outputFailure();
        if (stop != null && ExitCode.isSignal(stop.exitCode())) {
            console.line(Console.Color.WARNING, "■", stop.reason());
        } else if (stop != null) {
            List<Integer> notTheAgents = List.of(ExitCode.USAGE, ExitCode.OTHER_STOP, ExitCode.DECLINED);
            boolean agentAtFault = lost == null && !notTheAgents.contains(stop.exitCode());
            console.error(stop.reason() + (agentAtFault ? log : ""));
        }
        return outcome.exitCode();
    }

    private static String declined(List<Decision> decisions, SessionPlan plan) {
        StringBuilder text = new StringBuilder("Reins declined "
                + (decisions.size() == 1 ? "a request" : decisions.size() + " requests") + " of the agent's:");
        for (Decision decision : decisions.subList(0, Math.min(MAX_LISTED, decisions.size()))) {
            text.append("\n  ").append(SafeText.label(decision.title(), 200));
            if (decision.reason() != null) {
                text.append(decision.by() == Decision.Decider.RULE ? "\n    Refused by the rule: " : "\n    ")
                        .append(SafeText.label(decision.reason(), 500));
            }
        }
        return text + (decisions.size() > MAX_LISTED ? "\n  …\n" : "\n") + advice(decisions, plan);
    }

    private static String advice(List<Decision> decisions, SessionPlan plan) {
        String mode = plan.spec().approve();
        List<Decision> open = decisions.stream()
                .filter(decision -> decision.by() != Decision.Decider.RULE)
                .toList();
        if (!open.isEmpty()
                && open.stream()
                        .allMatch(decision ->
                                decision.subject().equals("host") || decision.by() == Decision.Decider.SANDBOX)) {
            return "To allow more, add to `hosts`, `read` or `write` under `sandbox` in the settings.";
        } else if (open.isEmpty()) {
            return "Deny rules hold in every mode. They are under `permissions` in the settings.";
        } else if (open.stream().allMatch(decision -> decision.by() == Decision.Decider.POLICY)) {
            return "That is what --approve " + mode + " does.";
        }
        String nobody = "`reins run` has nobody to ask. ";
        if (open.stream().anyMatch(decision -> decision.reason() != null)) {
            return nobody + "Answer in the chat, or change the rules under `permissions` in the settings.";
        }
        boolean grantable = !mode.matches("all|auto")
                && open.stream().anyMatch(decision -> decision.subject().equals("permission"));
        if (!grantable) {
            return nobody + "Only a person can answer that, so put the answer in the prompt.";
        }
        return nobody
                + (plan.canBeConfined()
                        ? "Pass --approve auto to grant requests inside a sandbox."
                        : "Pass --approve all to grant every request.");
    }
}
