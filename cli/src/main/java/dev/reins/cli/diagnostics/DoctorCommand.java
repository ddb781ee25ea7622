package dev.reins.cli.diagnostics;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.ModelJson;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.RemoteFlags;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.diagnostics.doctor.Doctor;
import dev.reins.diagnostics.doctor.DoctorFinding;
import dev.reins.sessions.outcome.ExitCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** {@code reins doctor}. */
public final class DoctorCommand implements Subcommand {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final int INDENT = 22;

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "doctor",
                "",
                "Check this machine, the settings and each agent in them",
                """
                Each agent of your own, and one at --url, is tried, and has 30 seconds or --timeout to answer.
                The exit code is 1 if something that your settings need does not work.
                """,
                Set.of(Flag.URL, Flag.TIMEOUT, Flag.JSON));
    }

    @Override
    public int run(Invocation call) {
        call.arguments().allowNoOperands();
        Console console = call.console();
        boolean json = call.has(Flag.JSON);
        List<DoctorFinding> findings = new ArrayList<>();
        Consumer<DoctorFinding> report = found -> {
            String detail = console.masker().text(found.detail());
            String remedy = found.remedy() == null ? null : console.masker().text(found.remedy());
            DoctorFinding finding = new DoctorFinding(found.check(), found.status(), detail, remedy);
            findings.add(finding);
            if (!json) {
                print(finding, console);
            }
        };
        RemoteAgent remote = RemoteFlags.agent(call);
        Doctor doctor = new Doctor(
                call.environment(), requireNonNullElse(call.arguments().duration(Flag.TIMEOUT), DEFAULT_TIMEOUT));
        doctor.examine(report);
        if (remote != null) {
            report.accept(doctor.examine(remote));
        }
        if (json) {
            console.data(ModelJson.of(findings));
        }
        boolean faulty = findings.stream().anyMatch(finding -> finding.status() == DoctorFinding.FindingStatus.FAULT);
        return faulty ? ExitCode.FAILURE : ExitCode.OK;
    }

    private static void print(DoctorFinding finding, Console console) {
        String mark = switch (finding.status()) {
            case OK -> "✓ ";
            case WARNING -> "! ";
            case FAULT -> "✗ ";
        };
        String label = mark + finding.check();
        String text = finding.detail() + (finding.remedy() == null ? "" : "\n→ " + finding.remedy());
        console.data(label, finding.status() != DoctorFinding.FindingStatus.OK);
        console.data(" ".repeat(Math.max(2, INDENT - label.length()))
                + SafeText.text(text.indent(INDENT).stripLeading()));
    }
}
