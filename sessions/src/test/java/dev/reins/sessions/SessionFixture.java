package dev.reins.sessions;

import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.McpServer;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.SessionState;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.AgentMatch;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.UserContent;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.Masker;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.store.settings.HelperSettings;
import dev.reins.store.settings.ReviewerSettings;
import dev.reins.store.settings.SandboxSettings;
import dev.reins.store.settings.Switches;
import dev.reins.testkit.Script;
import dev.reins.testkit.ScriptedAgent;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A workbench in a scratch home, on which scripted agents hold sessions. */
public final class SessionFixture {
    public static final Json LOADS = Json.object("agentCapabilities", Json.object("loadSession", true));

    public final List<String> warnings = new CopyOnWriteArrayList<>();
    public final Path home;
    public final Workbench workbench;
    public final History history;
    public List<McpServer> servers = List.of();
    public int protocol = 1;

    public SessionFixture(Path home) {
        this(home, Clock.systemUTC());
    }

    public SessionFixture(Path home, Clock clock) {
        this.home = home;
        Map<String, String> env = Map.of("REINS_HOME", home.toString(), "PATH", "");
        workbench = new Workbench(new ProcessEnvironment(
                Folders.of(env, home),
                env,
                Map.of(),
                null,
                List.of(),
                true,
                clock,
                new Masker(Map.of()),
                warnings::add));
        history = workbench.history();
    }

    public static SessionRequest request(AgentRef agent, SessionRef session, CopyMode copy) {
        return new SessionRequest(
                agent, session, copy, null, null, null, List.of(), Map.of(), null, null, true, RemoteOptions.DEFAULT);
    }

    public static Script answering(String... chunks) {
        return peer -> {
            peer.open();
            List.of(chunks).forEach(peer::say);
            peer.end();
        };
    }

    public SessionPlan plan(Script script) {
        return plan(null, CopyMode.NO, AgentMatch.OTHER, script);
    }

    public SessionPlan plan(SavedSession from, CopyMode copy, AgentMatch match, Script script) {
        AgentProcessSpec spec = new AgentProcessSpec(
                AgentIdentity.named("test"),
                null,
                protocol,
                servers,
                List.of(),
                new Switches(true, true, true),
                "all",
                List.of(),
                SandboxSettings.NONE,
                ReviewerSettings.USUAL,
                HelperSettings.OFF,
                null,
                Map.of());
        SessionRef which = from == null ? new SessionRef.Fresh() : new SessionRef.ById(from.id());
        return new SessionPlan(
                request(null, which, copy),
                spec,
                ScriptedAgent.playing(script),
                home,
                List.of(),
                from,
                match,
                Map.of(),
                Set.of(),
                List.of());
    }

    public SessionPlan resuming(SavedSession from, Script script) {
        return plan(from, CopyMode.NO, AgentMatch.SAME, script);
    }

    public SessionHost live() {
        return new SessionHost(workbench, Face.HEADLESS, builder -> builder);
    }

    /** One turn, after which the agent is stopped and all is saved. */
    public OpenSession turn(SessionPlan plan, String prompt) {
        OpenSession open;
        try (SessionHost live = live()) {
            LocalSession session = live.add(plan);
            open = session.openNow();
            session.prompts().runTurn(Prompt.of(prompt), new CompletableFuture<>());
        }
        ((ScriptedAgent) plan.transport()).verify();
        return open;
    }

    public SavedSession save(String prompt, Script script) {
        return history.find(turn(plan(script), prompt).savedId());
    }

    public SavedSession save(String prompt, String answer) {
        return save(prompt, answering(answer));
    }

    public Path file(String id) {
        return home.resolve("data/sessions/" + id + "/journal.jsonl");
    }

    public SessionState state(String id) {
        return history.read(history.find(id)).playback().state();
    }

    /** The text of each message and notice. */
    public List<String> said(String id) {
        return state(id).entries().stream()
                .map(entry -> entry instanceof Entry.Message message
                        ? UserContent.text(message)
                        : entry instanceof Entry.Notice notice ? notice.title() : ((Entry.ToolCall) entry).title())
                .toList();
    }
}
