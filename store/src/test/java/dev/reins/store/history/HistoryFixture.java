package dev.reins.store.history;

import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Policy;
import dev.reins.client.Recorder;
import dev.reins.client.Session;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.McpServer;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.SessionState;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.Masker;
import dev.reins.store.search.Search;
import dev.reins.testkit.Script;
import dev.reins.testkit.ScriptedAgent;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A history in a scratch home, into which a client saves its sessions with scripted agents. */
public final class HistoryFixture {
    public static final Json LOADS = Json.object("agentCapabilities", Json.object("loadSession", true));

    public final List<String> warnings = new CopyOnWriteArrayList<>();
    public final Path home;
    public final ProcessEnvironment environment;
    public final History history;
    public List<McpServer> servers = List.of();
    public int protocol = 1;
    public boolean attended;

    /** A live session and its journal. */
    public record Recorded(Session session, Journal journal) {
        /** Null unless the session is saved. */
        public String savedId() {
            return journal.isSaved() ? journal.id() : null;
        }
    }

    /** One run of an agent. Closing it stops the agent, and waits until all is saved. */
    public final class Connection implements Recorder, AutoCloseable {
        public final AcpClient client;
        private final List<Journal> journals = new ArrayList<>();

        private Connection(ScriptedAgent agent) {
            AcpClientBuilder builder = AcpClient.builder();
            client = (attended ? builder.attended() : builder)
                    .agent(agent)
                    .protocol(protocol)
                    .permissions(Policy.all())
                    .clock(environment.clock())
                    .recorder(this)
                    .connect();
        }

        public Recorded open() {
            journals.add(history.newJournal(header(), null));
            return new Recorded(client.newSession(setup()), journals.getLast());
        }

        public Recorded resume(SavedSession saved) {
            journals.add(history.reopen(saved, header()));
            return new Recorded(client.resumeSession(history.read(saved).playback(), setup()), journals.getLast());
        }

        public Recorded copy(SavedSession saved) {
            RestoredSession past = history.read(saved);
            journals.add(history.newJournal(header(), past));
            return new Recorded(client.newSession(past.playback(), setup()), journals.getLast());
        }

        @Override
        public Sink session(String sessionId, SessionSetup setup) {
            return journals.getLast().start(sessionId);
        }

        @Override
        public void close() {
            client.close();
            journals.forEach(Journal::close);
        }
    }

    public HistoryFixture(Path home) {
        this(home, Clock.systemUTC());
    }

    public HistoryFixture(Path home, Clock clock) {
        this.home = home;
        Map<String, String> env = Map.of("REINS_HOME", home.toString(), "PATH", "");
        environment = new ProcessEnvironment(
                Folders.of(env, home),
                env,
                Map.of(),
                null,
                List.of(),
                true,
                clock,
                new Masker(Map.of()),
                warnings::add);
        history = new History(environment);
    }

    public static Script answering(String... chunks) {
        return peer -> {
            peer.open();
            List.of(chunks).forEach(peer::say);
            peer.end();
        };
    }

    JournalHeader header() {
        return new JournalHeader(
                AgentIdentity.named("test"), protocol, "", home.toString(), List.of(), null, null, null, false);
    }

    private SessionSetup setup() {
        return new SessionSetup(home, List.of(), servers, null);
    }

    public Connection connect(Script script) {
        return new Connection(ScriptedAgent.playing(script));
    }

    /** One turn of a new session, or of a saved one, after which the agent is stopped and all is saved. */
    public Recorded turn(SavedSession saved, String prompt, Script script) {
        ScriptedAgent agent = ScriptedAgent.playing(script);
        Recorded open;
        try (Connection connection = new Connection(agent)) {
            open = saved == null ? connection.open() : connection.resume(saved);
            open.session().prompt(prompt).await();
        }
        agent.verify();
        return open;
    }

    public SavedSession save(String prompt, Script script) {
        return history.find(turn(null, prompt, script).savedId());
    }

    public SavedSession save(String prompt, String answer) {
        return save(prompt, answering(answer));
    }

    public Search search() {
        return new Search(history, environment.folders());
    }

    public Path file(String id) {
        return history.journal(id);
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
