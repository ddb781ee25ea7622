package dev.reins.cli.run;

import dev.reins.cli.command.ExitCode;
import dev.reins.client.AcpClient;
import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One turn, from starting the agent to stopping it. */
final class Run {
    private final AcpClient client;
    private final Request request;
    private final Brake brake;
    private @Nullable AgentInfo agent;
    private @Nullable Session session;
    private boolean prompted;

    Run(AcpClient client, Request request, Brake brake) {
        this.client = client;
        this.request = request;
        this.brake = brake;
    }

    /** The result is read after the agent has stopped, so that it has the text that came late. */
    Outcome perform() {
        Stop stop;
        try (client) {
            Stop failure = attempt();
            Stop pulled = brake.release();
            stop = pulled != null ? pulled : failure;
        }
        SessionState state = session == null ? null : session.state();
        TurnResult result = prompted && state != null ? state.lastTurn() : null;
        return new Outcome(agentName(), state, result, stop, client.stderrTail());
    }

    private @Nullable Stop attempt() {
        try {
            agent = client.connect();
            Session opened = client.newSession(request.setup());
            session = opened;
            request.options().forEach(opened::set);
            Turn turn = brake.start(opened, request.prompt());
            prompted = turn != null;
            StopReason reason =
                    turn == null ? StopReason.CANCELLED : turn.await().stopReason();
            return reason.equals(StopReason.END_TURN) ? null : new Stop(ExitCode.OTHER_STOP, explain(reason));
        } catch (AcpException e) {
            return explain(e);
        } catch (IllegalArgumentException noSuchOption) {
            return new Stop(ExitCode.USAGE, String.valueOf(noSuchOption.getMessage()));
        } catch (IllegalStateException closedByTheBrake) {
            return new Stop(ExitCode.FAILURE, closedByTheBrake.getMessage() + ".");
        }
    }

    private static String explain(StopReason reason) {
        return "The turn stopped early (" + reason + ")"
                + switch (reason.value()) {
                    case "max_tokens" -> ": the model reached its limit of tokens.";
                    case "max_turn_requests" -> ": the agent reached its limit of model requests for one turn.";
                    case "refusal" -> ": the model refused to go on.";
                    case "cancelled" -> ": the agent cancelled it.";
                    default -> ".";
                };
    }

    private Stop explain(AcpException failure) {
        if (failure instanceof AgentErrorException error && error.needsSignIn()) {
            StringBuilder text = new StringBuilder(
                    failure.reason() + "\nSign in to the agent with its own command or API key, then run this again.");
            for (AuthMethod method : agent == null ? List.<AuthMethod>of() : agent.authMethods()) {
                text.append("\n  It offers: ").append(method.name());
            }
            return new Stop(ExitCode.SIGN_IN, text.toString());
        }
        String next = !(failure instanceof AgentGoneException)
                ? ""
                : agent == null
                        ? "\nCheck that this command speaks ACP on stdio; many agents need an argument such as `acp` or `--acp`."
                        : prompted
                                ? "\nThe prompt may have run in part, so check the workspace before you send it again."
                                : "";
        return new Stop(
                failure instanceof TimedOutException ? ExitCode.TIMEOUT : ExitCode.FAILURE, failure.reason() + next);
    }

    private String agentName() {
        String id = request.agent().id();
        if (id != null) {
            return id;
        }
        return agent != null && !agent.name().isEmpty()
                ? agent.name()
                : new File(request.agent().command().getFirst()).getName();
    }
}
