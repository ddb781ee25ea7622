package dev.reins.diagnostics.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.AcpClient;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.transport.RemoteAgent;
import java.time.Duration;

/** Shakes hands with an agent at a URL. */
final class RemoteCheck {
    private RemoteCheck() {}

    static DoctorFinding of(String check, RemoteAgent agent, int protocol, Duration timeout) {
        try (AcpClient client = AcpClient.builder()
                .agent(agent)
                .protocol(protocol)
                .startTimeout(timeout)
                .connect()) {
            AgentInfo info = client.agent();
            String name = (info.name() + " " + requireNonNullElse(info.version(), "")).strip();
            return DoctorFinding.ok(check, (name + " answers in ACP v" + info.protocol() + " at " + agent).strip());
        } catch (AcpException e) {
            return new DoctorFinding(
                    check,
                    DoctorFinding.FindingStatus.FAULT,
                    e.reason(),
                    "Check that its server runs, and its URL and token.");
        }
    }
}
