package dev.reins.cli.live;

import dev.reins.automation.report.ModelJson;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.SafeText;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Question;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.window.AgentProcessGuard;
import dev.reins.sessions.window.RemoteSession;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.masking.Masker;
import java.util.List;
import java.util.Set;

/** {@code reins approve} and {@code reins deny}. */
public record AnswerCommand(boolean grants) implements Subcommand {
    private static final String WINDOW = "a shell";

    @Override
    public CommandSpec spec() {
        String details =
                "It shows the oldest open request, and answers that one only. It does not run inside an agent's processes.\n";
        return grants
                ? new CommandSpec(
                        "approve", "ID [FLAGS]", "Allow what a session asks, this once", details, Set.of(Flag.JSON))
                : new CommandSpec(
                        "deny",
                        "ID [REASON] [FLAGS]",
                        "Decline what a session asks",
                        details + "The agent gets the REASON as a prompt.\n",
                        Set.of(Flag.JSON));
    }

    @Override
    public int run(Invocation call) {
        AgentProcessGuard.requireOutside(call.environment());
        SessionTarget target = SessionTarget.first(call, this, grants ? 1 : Integer.MAX_VALUE);
        LiveEntry live = target.live();
        if (live == null) {
            throw new AcpException("The session " + target.label() + " is not live, so it asks nothing.");
        }
        RemoteSession session = RemoteSession.attach(call.workbench(), live, () -> {});
        try {
            SessionStatus status = session.status();
            if (status.questions().isEmpty()) {
                throw new AcpException("The session " + target.label() + " asks nothing now.");
            }
            Question question = status.questions().getFirst();
            Masker masker = call.console().masker();
            if (!call.has(Flag.JSON)) {
                call.console().data(SafeText.text(masker.forApproval(RequestText.of(question, status))));
            }
            answer(call, session, question, target.label());
            if (call.has(Flag.JSON)) {
                call.console()
                        .data(target.toJson()
                                .with("granted", grants)
                                .with("question", masker.forApproval(ModelJson.of(question))));
            }
            int more = status.questions().size() - 1;
            call.console()
                    .success((grants ? "Allowed once." : "Declined.")
                            + (more > 0 ? " It has " + Words.count(more, "further question") + "." : ""));
            return ExitCode.OK;
        } finally {
            session.detach();
        }
    }

    private void answer(Invocation call, RemoteSession session, Question question, String label) {
        boolean plainYes = question instanceof Question.Permission request
                ? request.only(Question.Option.ALLOW_ONCE).isPresent()
                : question instanceof Question.Url;
        if (grants && !plainYes) {
            throw new AcpException("That takes a choice, and not a yes. Answer it after `reins attach " + label + "`.");
        }
        List<String> words = call.arguments().words();
        boolean open = grants
                ? session.approvals().answer(question, Answer.accept(), WINDOW)
                : session.approvals().decline(question, String.join(" ", words.subList(1, words.size())), WINDOW);
        if (!open) {
            throw new AcpException(
                    "That question has just been settled in another window, so this answer was not used.");
        }
    }
}
