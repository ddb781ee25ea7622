package dev.reins.diagnostics.check;

import dev.reins.agents.Agent;
import dev.reins.client.AcpClient;
import dev.reins.client.Recorder;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.transport.Transport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Signs in when the agent asks for it, if {@code reins run} could do that by itself. The checking thread owns it. */
final class CheckSignIn {
    private final Transport transport;
    private volatile @Nullable String lastTried;
    private @Nullable String method;
    private @Nullable String refusal;

    CheckSignIn(Transport transport) {
        this.transport = transport;
    }

    /** The agent's words, if it has refused to work without a sign-in. */
    @Nullable
    String refusal() {
        return refusal;
    }

    /** Tries first, since an agent that lists ways to sign in may need none. Throws a {@link CheckAbortedException} if it needs a person. */
    <T> T signedIn(AgentUnderTest agent, Supplier<T> attempt, Function<T, Json> error) {
        T outcome = attempt.get();
        if (CheckCall.hasCode(error.apply(outcome), JsonRpc.AUTH_REQUIRED) && method == null) {
            method = unattendedMethod(agent);
            outcome = repeat(agent) ? attempt.get() : outcome;
        }
        if (CheckCall.hasCode(error.apply(outcome), JsonRpc.AUTH_REQUIRED)) {
            throw refused(error.apply(outcome));
        }
        return outcome;
    }

    /** Signs in by the method that has worked, if one has. */
    boolean repeat(AgentUnderTest agent) {
        String request = agent.v2() ? AcpMethods.AUTH_LOGIN : AcpMethods.AUTHENTICATE;
        return method != null
                && agent.call(request, Json.object("methodId", method)).failure() == null;
    }

    CheckAbortedException refused(Json error) {
        refusal = CheckCall.describe(error);
        return new CheckAbortedException("it needs a sign-in");
    }

    /** Lets an ordinary client, on a connection of its own, find a method that needs only a key in the environment. */
    private @Nullable String unattendedMethod(AgentUnderTest subject) {
        if (!(transport instanceof Agent agent)
                || subject.handshake().get("authMethods").items().isEmpty()) {
            return null;
        }
        Recorder recorder = new Recorder() {
            @Override
            public void connection(Traffic traffic) {
                String id = traffic.json().at("params", "methodId").string();
                if (id != null && traffic.source() == Traffic.Source.CLIENT) {
                    lastTried = id;
                }
            }
        };
        try (AcpClient client = AcpClient.builder()
                .agent(agent)
                .protocol(subject.v2() ? 2 : 1)
                .startTimeout(subject.timeouts().start())
                .recorder(recorder)
                .connect()) {
            return agent.signInUnattended(client) ? lastTried : null;
        } catch (AcpException cannot) {
            return null;
        }
    }
}
