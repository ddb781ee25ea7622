package dev.reins.sessions;

import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Question;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.testkit.Peer;
import dev.reins.testkit.Script;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;

/** A session planned from a settings file, on an agent that also plays its reviewer or helper. A person declines everything. */
public final class PlannedSession implements AutoCloseable {
    public final SessionFixture fixture;
    public final List<Question.Permission> asked = new CopyOnWriteArrayList<>();

    /** What reviewers and helpers were sent, from the handshake on. */
    public final List<Json> sideMessages = new CopyOnWriteArrayList<>();

    public final SessionHost live;
    public SessionPlan plan;
    public LocalSession session;
    public OpenSession open;

    /** Single quotes in the settings stand for double ones. */
    public PlannedSession(Path home, String settings, boolean attended) {
        try {
            Files.writeString(home.resolve("config.json"), "{" + settings.replace('\'', '"') + "}");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        fixture = new SessionFixture(home);
        live = new SessionHost(
                fixture.workbench,
                attended ? Face.CHAT : Face.HEADLESS,
                builder -> builder.answerWith(question -> {
                    asked.add((Question.Permission) question);
                    return Answer.decline();
                }));
    }

    /** {@code work} plays after the session is named. {@code side} gets each prompt to a reviewer or helper. */
    public PlannedSession open(String template, String approve, Script work, BiConsumer<Peer, String> side) {
        Transport agent = receiver -> ScriptedAgent.playing(peer -> {
                    peer.timeLimit(Duration.ofMinutes(1));
                    Json hello = peer.initialize();
                    if (hello.at("params", "clientCapabilities", "terminal").isTrue()) {
                        peer.newSession();
                        work.play(peer);
                        return;
                    }
                    sideMessages.add(hello);
                    while (true) {
                        sideMessages.add(peer.newSession());
                        Json prompt = peer.awaitPrompt();
                        sideMessages.add(prompt);
                        side.accept(
                                peer,
                                prompt.at("params", "prompt")
                                        .items()
                                        .getFirst()
                                        .get("text")
                                        .string(""));
                    }
                })
                .open(receiver);
        plan = new Planner(fixture.workbench)
                .plan(new SessionRequest(
                        new AgentRef.Resolved(AgentIdentity.named("test"), agent),
                        new SessionRef.Fresh(),
                        CopyMode.NO,
                        null,
                        template,
                        fixture.home,
                        List.of(),
                        Map.of(),
                        approve,
                        null,
                        true,
                        RemoteOptions.DEFAULT));
        session = live.add(plan);
        open = session.openNow();
        return this;
    }

    /** An agent that asks leave to run each prompt as a command, and says what became of that. */
    public static void runsPrompts(Peer peer) {
        while (true) {
            String command = peer.awaitPrompt()
                    .at("params", "prompt")
                    .items()
                    .getFirst()
                    .get("text")
                    .string("");
            Json call = Json.object("toolCallId", "t", "title", command, "kind", "execute")
                    .with("rawInput", Json.object("command", command));
            peer.say(peer.requestPermission(call, "allow_once", "reject_once"));
            peer.end();
        }
    }

    /** Whether the agent of {@link #runsPrompts} was let run a command. */
    public boolean grants(String command) {
        return open.session().prompt(command).await().text().equals("allow_once");
    }

    @Override
    public void close() {
        live.close();
    }
}
