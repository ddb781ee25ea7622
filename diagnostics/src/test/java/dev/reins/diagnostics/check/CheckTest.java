package dev.reins.diagnostics.check;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.reins.client.Recorder;
import dev.reins.client.json.Json;
import dev.reins.client.transport.StreamChannel;
import dev.reins.client.transport.Transport;
import dev.reins.store.masking.Masker;
import dev.reins.testkit.Peer;
import dev.reins.testkit.Script;
import dev.reins.testkit.ScriptedAgent;
import dev.reins.testkit.demo.DemoAgent;
import dev.reins.testkit.demo.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest {
    private static final Duration AMPLE = Duration.ofSeconds(40);
    private static final Duration SHORT = Duration.ofMillis(300);

    /** What each fault breaks, and nothing else. A mark limits a rule to one version. */
    private static final Map<Fault, String> BREAKS = Map.ofEntries(
            Map.entry(Fault.NOISE, "wire.messages"),
            Map.entry(Fault.BAD_UTF8, "wire.utf8"),
            Map.entry(Fault.NO_JSONRPC, "rpc.form"),
            Map.entry(Fault.DOUBLE_REPLY, "rpc.ids"),
            Map.entry(Fault.ANSWERS_NOTIFICATION, "rpc.ids extension.notification"),
            Map.entry(Fault.IGNORES_UNKNOWN_METHOD, "rpc.answers extension.request"),
            Map.entry(Fault.ACCEPTS_UNKNOWN_METHOD, "extension.request"),
            Map.entry(Fault.ECHOES_VERSION, "initialize.version"),
            Map.entry(Fault.NO_INFO, "initialize.info 2:schema.results"),
            Map.entry(Fault.MALFORMED_RESULT, "schema.results"),
            Map.entry(Fault.MALFORMED_UPDATE, "schema.calls 1:load.replay"),
            Map.entry(Fault.RELATIVE_PATH, "paths.absolute"),
            Map.entry(Fault.UNOFFERED_CALL, "client.capabilities 2:extension.names"),
            Map.entry(Fault.BARE_EXTENSION, "extension.names"),
            Map.entry(Fault.STRAY_UPDATE, "updates.session"),
            Map.entry(Fault.SAME_SESSION_ID, "session.unique 1:updates.session"),
            Map.entry(Fault.HANGS_UP, "prompt.ends 1:rpc.answers"),
            Map.entry(Fault.ENDLESS_TURN, "prompt.ends 1:rpc.answers"),
            Map.entry(Fault.NO_STOP_REASON, "prompt.ends cancel.reason 1:schema.results"),
            Map.entry(Fault.LATE_CONTENT, "cancel.order 1:prompt.order"),
            Map.entry(Fault.REFUSES_LINKS, "prompt.link"),
            Map.entry(Fault.NO_USER_MESSAGE, "2:prompt.accepted 2:load.replay"),
            Map.entry(Fault.NO_RUNNING_STATE, "2:prompt.running"),
            Map.entry(Fault.IGNORES_CANCEL, "cancel.reason 1:rpc.answers"),
            Map.entry(Fault.CANCEL_AS_END_TURN, "cancel.reason"),
            Map.entry(Fault.CANCEL_AS_ERROR, "cancel.reason"),
            Map.entry(Fault.PARTIAL_OPTIONS, "options.set"),
            Map.entry(Fault.FALSE_CAPABILITIES, "list.answer close.answer delete.answer"),
            Map.entry(Fault.UNFILTERED_LIST, "list.empty list.cursor"),
            Map.entry(Fault.NO_REPLAY, "load.replay 2:load.marker"),
            Map.entry(Fault.REPLAY_ON_RESUME, "resume.quiet"),
            Map.entry(Fault.KEEPS_DELETED, "delete.unlisted"));

    @TempDir
    Path folder;

    private static ProtocolCheck check(Transport agent, int protocol, CheckTimeouts timeouts) {
        return new ProtocolCheck(
                new ProtocolCheck.CheckOptions(agent, protocol, false, null, timeouts),
                new Recorder() {},
                Clock.systemUTC(),
                new Masker(Map.of("API_KEY", "hunter2hunter2")));
    }

    private static List<String> broken(CheckReport report) {
        return report.rows().stream()
                .filter(row -> row.result() == CheckReport.CheckResult.BROKEN)
                .map(row -> row.requirement().id())
                .toList();
    }

    private static CheckReport.RequirementRow row(CheckReport report, Requirement requirement) {
        return report.rows().stream()
                .filter(row -> row.requirement() == requirement)
                .findFirst()
                .orElseThrow();
    }

    private static Transport faulty(Path state, Fault fault) {
        return receiver -> {
            try {
                Pipe in = Pipe.open();
                Pipe out = Pipe.open();
                Thread.ofPlatform()
                        .daemon()
                        .start(() -> DemoAgent.serve(
                                state,
                                Channels.newInputStream(in.source()),
                                Channels.newOutputStream(out.sink()),
                                fault));
                return StreamChannel.open(
                        Channels.newInputStream(out.source()), Channels.newOutputStream(in.sink()), receiver);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private static List<String> brokenBy(Fault fault, int protocol) {
        return Stream.of(requireNonNull(BREAKS.get(fault)).split(" "))
                .map(rule -> rule.replace(protocol + ":", ""))
                .filter(rule -> !rule.contains(":"))
                .toList();
    }

    /** The check listens for late content only briefly, so this one does not compete with the checks of all other faults. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void contentAfterTheEndOfATurnIsCaught(int protocol) {
        CheckReport report = check(faulty(folder, Fault.LATE_CONTENT), protocol, CheckTimeouts.of(AMPLE))
                .run();

        assertThat(broken(report)).containsExactlyInAnyOrderElementsOf(brokenBy(Fault.LATE_CONTENT, protocol));
    }

    /** The checks mostly wait, so all run at once. */
    @TestFactory
    List<DynamicTest> eachOtherFaultIsCaughtAndTheSoundAgentPasses() {
        List<DynamicTest> tests = new ArrayList<>();
        for (int protocol = 1; protocol <= 2; protocol++) {
            String mark = protocol + ":";
            Future<CheckReport> sound =
                    start(check(DemoAgent.inProcess(folder.resolve(mark)), protocol, CheckTimeouts.of(AMPLE)));
            tests.add(dynamicTest(
                    mark + "sound",
                    () -> assertThat(sound.get().rows())
                            .allMatch(row -> row.result() == CheckReport.CheckResult.HOLDS)));
            for (Fault fault : EnumSet.complementOf(EnumSet.of(Fault.LATE_CONTENT))) {
                List<String> expected = brokenBy(fault, protocol);
                CheckTimeouts timeouts = new CheckTimeouts(
                        AMPLE,
                        AMPLE,
                        fault == Fault.ENDLESS_TURN ? SHORT : AMPLE,
                        fault == Fault.IGNORES_CANCEL || fault == Fault.IGNORES_UNKNOWN_METHOD ? SHORT : AMPLE);
                Future<CheckReport> report =
                        start(check(faulty(folder.resolve(mark + fault), fault), protocol, timeouts));
                tests.add(dynamicTest(mark + fault, () -> {
                    if (timeouts.equals(CheckTimeouts.of(AMPLE))) {
                        assertThat(broken(report.get())).containsExactlyInAnyOrderElementsOf(expected);
                    } else {
                        // On a busy machine a short wait may also run out where nothing is wrong.
                        assertThat(broken(report.get())).containsAnyElementsOf(expected);
                    }
                }));
            }
        }
        return tests;
    }

    private static Future<CheckReport> start(ProtocolCheck check) {
        return CompletableFuture.supplyAsync(
                check::run, work -> Thread.ofPlatform().start(work));
    }

    private static Transport always(Script script) {
        return receiver -> ScriptedAgent.playing(script).open(receiver);
    }

    /** Speaks v1 whatever is offered, refuses what it does not know, and hands each prompt to the test. */
    private static Transport plain(BiConsumer<Peer, Json> prompts) {
        AtomicInteger sessions = new AtomicInteger();
        return always(peer -> peer.untilClosed(message -> {
            switch (message.get("id").isAbsent() ? "" : message.get("method").string("")) {
                case "" -> {}
                case "initialize" -> peer.answer(message, Json.object("protocolVersion", 1));
                case "session/new" -> peer.answer(message, Json.object("sessionId", "s" + sessions.incrementAndGet()));
                case "session/prompt" -> prompts.accept(peer, message);
                default -> peer.fail(message, -32601, "Method not found");
            }
        }));
    }

    @Test
    void anAgentIsNotBlamedForWhatItDoesNotAdvertiseOrForBeingQuick() {
        Transport agent = plain((peer, prompt) -> peer.answer(prompt, Json.object("stopReason", "end_turn")));
        CheckReport report = check(agent, 2, CheckTimeouts.of(AMPLE)).run();

        assertThat(report.protocol()).isEqualTo(1);
        assertThat(report.broken(Requirement.RequirementLevel.MUST)).isZero();
        assertThat(row(report, Requirement.LOAD_REPLAY).detail()).isEqualTo("not advertised");
        assertThat(row(report, Requirement.CANCEL_REASON).result()).isEqualTo(CheckReport.CheckResult.SKIPPED);
    }

    @Test
    void aSignInIsNoBreachAndASecretIsMaskedEvenWhereAQuoteIsCut() {
        Transport agent =
                plain((peer, prompt) -> peer.fail(prompt, -32000, "x".repeat(225) + "hunter2hunter2 is wrong"));
        CheckReport report = check(agent, 1, CheckTimeouts.of(AMPLE)).run();

        assertThat(report.signIn()).contains("x*** is").doesNotContain("hunter");
        assertThat(report.broken(Requirement.RequirementLevel.MUST)).isZero();
        assertThat(row(report, Requirement.PROMPT_ENDS).detail()).isEqualTo("it needs a sign-in");
        assertThat(report.json().get("ok").isTrue()).isFalse();
    }

    @Test
    void anAgentThatDiesOfAnUnknownNotificationIsStillCheckedForTheRest() {
        Transport agent = receiver -> {
            Transport.Channel channel = DemoAgent.inProcess(folder).open(receiver);
            return new Transport.Channel() {
                @Override
                public void send(String frame) throws IOException {
                    if (frame.contains("\"method\":\"_") && !frame.contains("\"id\"")) {
                        channel.close();
                    }
                    channel.send(frame);
                }

                @Override
                public void close() {
                    channel.close();
                }
            };
        };
        CheckReport report = check(agent, 1, CheckTimeouts.of(AMPLE)).run();

        assertThat(broken(report)).containsExactly("extension.notification", "rpc.answers");
        assertThat(report.count(CheckReport.CheckResult.SKIPPED)).isLessThan(2);
    }

    @Test
    void anAgentThatTalksForEverAndNeverReadsIsGivenUp() {
        Transport agent = always(peer -> {
            peer.stopReading();
            for (int id = 0; id < Integer.MAX_VALUE; id++) {
                peer.ask(id, "_more", Json.object());
            }
        });
        assertThat(broken(check(agent, 1, CheckTimeouts.of(SHORT)).run())).contains("initialize.answer");
    }

    @Test
    void aStopEndsAnyWaitAndBlamesNobody() throws Exception {
        CompletableFuture<Void> prompted = new CompletableFuture<>();
        ProtocolCheck check = check(plain((_, _) -> prompted.complete(null)), 1, CheckTimeouts.of(Duration.ofHours(1)));
        Future<CheckReport> report = start(check);
        prompted.get(40, TimeUnit.SECONDS);
        check.stop("enough");

        assertThat(report.get(40, TimeUnit.SECONDS).broken(Requirement.RequirementLevel.MUST))
                .isZero();
        assertThat(row(report.get(), Requirement.PROMPT_ENDS).detail()).isEqualTo("enough");
    }
}
