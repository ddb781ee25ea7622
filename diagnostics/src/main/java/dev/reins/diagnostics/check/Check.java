package dev.reins.diagnostics.check;

import static dev.reins.diagnostics.check.Findings.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Recorder;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.ReinsVersion;
import dev.reins.client.json.Json;
import dev.reins.client.transport.Transport;
import dev.reins.store.masking.Masker;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One run of the protocol check. One thread runs it, and any may {@link #stop} it. */
public final class Check {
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
    public record Setup(
            Transport transport,
            int protocol,
            boolean remote,
            @Nullable Path workspace,
            Patience patience) {}

    private final Setup setup;
    private final Recorder recorder;
    private final Clock clock;
    private final Masker masker;
    private final Findings findings = new Findings();
    private final Admission admission;
    private volatile @Nullable String stopped;
    private @Nullable Probe probe;
    private int version;
    private Json handshake = Json.ABSENT;
    private @Nullable String firstCut;

    public Check(Setup setup, Recorder recorder, Clock clock, Masker masker) {
        this.setup = setup;
        this.recorder = recorder;
        this.clock = clock;
        this.masker = masker;
        this.version = setup.protocol();
        this.admission = new Admission(setup.transport());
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
    public Report run() {
        try (Scratch scratch = new Scratch()) {
            try {
                attempt(() -> examine(scratch));
            } finally {
                disconnect();
            }
        }
        findings.skip(requireNonNullElse(firstCut, "nothing of the kind came"), Requirement.values());
        Json info = handshake.get(version == 2 ? "info" : "agentInfo");
        String refusal = admission.refusal();
        return new Report(
                info.get("name").string(),
                info.get("version").string(),
                version,
                refusal == null ? null : Findings.render(refusal, masker),
                stopped,
                findings.rows(version, masker));
    }

    /** What most often kills an agent or leaves it stuck comes late, so that it hides little. */
    private void examine(Scratch scratch) {
        Path workspace = requireNonNullElse(setup.workspace(), scratch.workspace());
        Subject agent = shakeHands(workspace);
        Tour tour = new Tour(findings, admission);
        attempt(() -> tour.walk(agent, setup.remote() ? null : scratch));
        attempt(() -> extensions(agent));
        attempt(() -> tour.finish(agent, () -> shakeHands(workspace)));
        unknownVersion();
    }

    private void attempt(Runnable part) {
        try {
            part.run();
        } catch (Cut cut) {
            firstCut = firstCut != null ? firstCut : cut.getMessage();
        }
    }

    private Subject shakeHands(Path workspace) {
        Call call = initialize(version);
        Long answered = call.result().get("protocolVersion").integer();
        int other = 3 - version;
        // The offer is shaped by its version, so the other one is spoken on a fresh connection.
        if (Long.valueOf(other).equals(answered) || Call.hasCode(call.error(), UNSUPPORTED_VERSION)) {
            version = other;
            call = initialize(version);
            answered = call.result().get("protocolVersion").integer();
        }
        String complaint = call.failure();
        if (complaint == null && !Long.valueOf(version).equals(answered)) {
            Json given = call.result().get("protocolVersion");
            complaint = "offered " + version + ", it answered " + (given.isAbsent() ? "no version" : quote(given));
        }
        if (Call.hasCode(call.error(), Call.SIGN_IN)) {
            throw admission.refused(call.error());
        } else if (!findings.judge(Requirement.INITIALIZE_ANSWER, complaint)) {
            throw new Cut("the handshake failed");
        }
        handshake = call.result();
        String key = version == 2 ? "info" : "agentInfo";
        boolean named = handshake.at(key, "name").isString()
                && handshake.at(key, "version").isString();
        findings.judge(Requirement.INITIALIZE_INFO, named ? null : "the answer has no " + key + " with both");
        return new Subject(requireNonNull(probe), setup.patience(), handshake, version, workspace);
    }

    /** Starts the agent afresh. */
    private Call initialize(int offered) {
        disconnect();
        if (stopped != null) {
            throw new Cut(stopped);
        }
        Probe fresh = new Probe(findings, offered, recorder, clock, () -> stopped);
        probe = fresh;
        fresh.open(setup.transport());
        Json info = Json.object("name", "reins-check", "version", ReinsVersion.get());
        Json offer = Json.object("protocolVersion", offered);
        if (offered != 2) {
            offer = offer.with("clientInfo", info).with("clientCapabilities", Json.object());
        }
        if (offered != 1) {
            offer = offer.with("info", info).with("capabilities", Json.object());
        }
        return fresh.call(AcpMethods.INITIALIZE, offer, setup.patience().start());
    }

    private void disconnect() {
        if (probe != null) {
            probe.close();
            probe = null;
        }
    }

    private void unknownVersion() {
        Call call = initialize(UNKNOWN_VERSION);
        Json given = call.result().get("protocolVersion");
        long latest = requireNonNullElse(given.integer(), 0L);
        String complaint = latest >= version && latest < UNKNOWN_VERSION
                ? null
                : "offered " + UNKNOWN_VERSION + ", it answered " + quote(given);
        findings.judge(Requirement.INITIALIZE_VERSION, call.failure() != null ? call.failure() : complaint);
    }

    private void extensions(Subject agent) {
        Duration brief = agent.patience.brief();
        Call call = agent.probe.call(EXTENSION, Json.object(), brief);
        findings.judge(
                Requirement.EXTENSION_REQUEST,
                Call.hasCode(call.error(), Call.METHOD_NOT_FOUND)
                        ? null
                        : requireNonNullElse(call.failure(), "it gave a result"));
        int strays = agent.probe.strayReplies();
        agent.probe.tell(EXTENSION, Json.object());
        if (call.isAnswered()) {
            // The answer to a request shows that the notification before it has been read.
            call = agent.probe.call(EXTENSION, Json.object(), brief);
            findings.judge(
                    Requirement.EXTENSION_NOTIFICATION,
                    !call.isAnswered()
                            ? "after it, " + call.failure()
                            : agent.probe.strayReplies() > strays ? "it sent a reply" : null);
        }
        findings.skip("it did not answer an unknown request", Requirement.EXTENSION_NOTIFICATION);
    }
}
