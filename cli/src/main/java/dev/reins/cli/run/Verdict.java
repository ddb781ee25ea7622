package dev.reins.cli.run;

import dev.reins.cli.command.ExitCode;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.Harmless;
import dev.reins.client.Policy;
import dev.reins.client.model.Decision;
import dev.reins.client.model.TurnResult;
import java.util.List;

/** The last words of a run on stderr, which are the same in every format. */
final class Verdict {
    private static final int MAX_LISTED = 10;

    private Verdict() {}

    /** Says what the user should know, and gives the exit code. */
    static int tell(Outcome outcome, Request request, Console console) {
        TurnResult result = outcome.result();
        if (result != null && !result.declined().isEmpty()) {
            console.warning(declined(result.declined(), request.plan().recipe().policy()));
        }
        Stop stop = outcome.stop();
        String log = outcome.stderrTail().isEmpty()
                ? ""
                : "\nThe agent's last output on stderr:\n"
                        + outcome.stderrTail().indent(2);
        if (stop == null && result != null && result.empty()) {
            console.warning("The turn ended with no content. Some agents do that when their model fails." + log);
        }
        String lost = console.outputFailure();
        if (stop != null && stop.exitCode() > ExitCode.OTHER_STOP) {
            console.line(Console.Tone.WARNING, "■", stop.reason());
        } else if (stop != null) {
            boolean agentAtFault =
                    stop.exitCode() != ExitCode.USAGE && stop.exitCode() != ExitCode.OTHER_STOP && lost == null;
            console.error(stop.reason() + (agentAtFault ? log : ""));
        }
        return outcome.exitCode();
    }

    private static String declined(List<Decision> decisions, Policy policy) {
        StringBuilder text = new StringBuilder("Reins declined "
                + (decisions.size() == 1 ? "a request" : decisions.size() + " requests") + " of the agent's:");
        for (Decision decision : decisions.subList(0, Math.min(MAX_LISTED, decisions.size()))) {
            text.append("\n  ").append(Harmless.label(decision.title(), 200));
        }
        text.append(decisions.size() > MAX_LISTED ? "\n  …\n" : "\n");
        boolean grantable = !policy.toString().equals("all")
                && decisions.stream().anyMatch(decision -> decision.subject().equals("permission"));
        if (decisions.stream().allMatch(decision -> decision.by() == Decision.Decider.POLICY)) {
            return text + "That is what --approve " + policy + " does.";
        }
        return text + "`reins run` has nobody to ask. "
                + (grantable
                        ? "Pass --approve all to grant requests for permission."
                        : "Only a person can answer that, so put the answer in the prompt.");
    }
}
