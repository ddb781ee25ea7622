package dev.reins.diagnostics.check;

import static dev.reins.diagnostics.check.CheckFindings.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Recorder;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.ReinsVersion;
import dev.reins.client.json.Json;
import dev.reins.client.transport.Transport;
import dev.reins.diagnostics.frames.JsonRpcMessages;
import dev.reins.store.masking.Masker;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One run of the protocol check. One thread runs it, and any may {@link #stop} it. */
public final class ProtocolCheck {
    private static final int UNKNOWN_VERSION = 9999;
    private static final int UNSUPPORTED_VERSION = -32022;
    private static final String EXTENSION = "_reins.check/unknown";

    /**
     * What to check, and how.
     *
     * @param protocol the version to offer; the agent's answer decides which is checked
     * @param remote whether the agent may not see this machine's files
     * @param workspace null for a scratch one
     */
    public record CheckOptions(
            Transport transport,
            int protocol,
            boolean remote,
            @Nullable Path workspace,
            CheckTimeouts timeouts) {}

    private final CheckOptions setup;
    private final Recorder recorder;
    private final Clock clock;
    private final Masker masker;
    private final CheckFindings findings = new CheckFindings();
    private final CheckSignIn signIn;
    private volatile @Nullable String stopped;
    private @Nullable CheckConnection connection;
    private int version;
    private Json handshake = Json.ABSENT;
    private @Nullable String firstCut;

    public ProtocolCheck(CheckOptions setup, Recorder recorder, Clock clock, Masker masker) {
        this.setup = setup;
        this.recorder = recorder;
        this.clock = clock;
        this.masker = masker;
        this.version = setup.protocol();
        this.signIn = new CheckSignIn(setup.transport());
    }

    /** Makes {@link #run} end soon. The reason is given for each requirement that is left. */
    public void stop(String reason) {
        stopped = reason;
    }

    /**
     * Returns when no process of the agent's is left.
     *
     * @throws AcpException if the agent cannot be started or reached
     */
    public CheckReport run() {
        try (CheckFolders scratch = new CheckFolders()) {
            try {
                attempt(() -> examine(scratch));
            } finally {
                disconnect();
            }
        }
        findings.skip(requireNonNullElse(firstCut, "nothing of the kind came"), Requirement.values());
        Json info = handshake.get(version == 2 ? "info" : "agentInfo");
        String refusal = signIn.refusal();
        String signInNeed = refusal == null ? null : CheckFindings.render(refusal, masker);
        String name = info.get("name").string();
        String release = info.get("version").string();
        return new CheckReport(name, release, version, signInNeed, stopped, findings.rows(version, masker));
    }

    /** What most often kills an agent or leaves it stuck comes late, so that it hides little. */
    private void examine(CheckFolders scratch) {
        Path workspace = requireNonNullElse(setup.workspace(), scratch.workspace());
        AgentUnderTest agent = shakeHands(workspace);
        SessionScenario scenario = new SessionScenario(findings, signIn);
        attempt(() -> scenario.walk(agent, setup.remote() ? null : scratch));
        attempt(() -> extensions(agent));
        attempt(() -> scenario.finish(agent, () -> shakeHands(workspace)));
        unknownVersion();
    }

    private void attempt(Runnable part) {
        try {
            part.run();
        } catch (CheckAbortedException cut) {
            firstCut = firstCut != null ? firstCut : cut.getMessage();
        }
    }

    private AgentUnderTest shakeHands(Path workspace) {
        CheckCall call = initialize(version);
        int other = 3 - version;
        // The offer is shaped by its version, so the other one is spoken on a fresh connection.
        if (call.result().get("protocolVersion").integer(0) == other
                || CheckCall.hasCode(call.error(), UNSUPPORTED_VERSION)) {
            version = other;
            call = initialize(version);
        }
        Json given = call.result().get("protocolVersion");
        String mismatch = "offered " + version + ", it answered " + (given.isAbsent() ? "no version" : quote(given));
        String complaint = call.failureOr(given.integer(0) == version ? null : mismatch);
        if (CheckCall.hasCode(call.error(), JsonRpc.AUTH_REQUIRED)) {
            throw signIn.refused(call.error());
        } else if (!findings.judge(Requirement.INITIALIZE_ANSWER, complaint)) {
            throw new CheckAbortedException("the handshake failed");
        }
        handshake = call.result();
        String key = version == 2 ? "info" : "agentInfo";
        boolean named = handshake.at(key, "name").isString()
                && handshake.at(key, "version").isString();
        findings.judge(Requirement.INITIALIZE_INFO, named ? null : "the answer has no " + key + " with both");
        return new AgentUnderTest(requireNonNull(connection), setup.timeouts(), handshake, version == 2, workspace);
    }

    /** Starts the agent afresh. */
    private CheckCall initialize(int offered) {
        disconnect();
        if (stopped != null) {
            throw new CheckAbortedException(stopped);
        }
        CheckConnection fresh = new CheckConnection(findings, offered, recorder, clock, () -> stopped);
        connection = fresh;
        fresh.open(setup.transport());
        Json offer = JsonRpcMessages.initializeParams(offered, "reins-check", ReinsVersion.get());
        return fresh.call(AcpMethods.INITIALIZE, offer, setup.timeouts().start());
    }

    private void disconnect() {
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }

    private void unknownVersion() {
        CheckCall call = initialize(UNKNOWN_VERSION);
        Json given = call.result().get("protocolVersion");
        long latest = given.integer(0);
        boolean plausible = latest >= version && latest < UNKNOWN_VERSION;
        String complaint = plausible ? null : "offered " + UNKNOWN_VERSION + ", it answered " + quote(given);
        findings.judge(Requirement.INITIALIZE_VERSION, call.failureOr(complaint));
    }

    private void extensions(AgentUnderTest agent) {
        Duration brief = agent.timeouts().brief();
        CheckCall call = agent.connection().call(EXTENSION, Json.object(), brief);
        boolean refused = CheckCall.hasCode(call.error(), JsonRpc.METHOD_NOT_FOUND);
        findings.judge(Requirement.EXTENSION_REQUEST, refused ? null : call.failureOr("it gave a result"));
        int strays = agent.connection().strayReplies();
        agent.connection().sendNotification(EXTENSION, Json.object());
        if (call.isAnswered()) {
            // The answer to a request shows that the notification before it has been read.
            call = agent.connection().call(EXTENSION, Json.object(), brief);
            String stray = agent.connection().strayReplies() > strays ? "it sent a reply" : null;
            findings.judge(
                    Requirement.EXTENSION_NOTIFICATION, call.isAnswered() ? stray : "after it, " + call.failure());
        }
        findings.skip("it did not answer an unknown request", Requirement.EXTENSION_NOTIFICATION);
    }
}
