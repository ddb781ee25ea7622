package dev.reins.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.dialect.ServedMethods;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.process.Waits;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Describes an {@link AcpClient}. Only the agent is required. */
public final class AcpClientBuilder {
    final List<Recorder> recorders = new ArrayList<>();
    private final List<Consumer<AcpClient>> listeners = new ArrayList<>();
    final List<Extension> extensions = new ArrayList<>();
    final List<Hook> hooks = new ArrayList<>();
    final List<OutputInterceptor> outputInterceptors = new ArrayList<>();
    final Map<String, PermissionInterceptor> permissionInterceptors = new LinkedHashMap<>();

    @Nullable
    Transport transport;

    @Nullable
    Function<Question, Answer> answerer;

    @Nullable
    Confinement sandbox;

    boolean attended;
    int protocol = 1;
    Policy policy = Policy.ask();
    private @Nullable Boolean reads;
    private @Nullable Boolean writes;
    private @Nullable Boolean terminals;
    Map<String, String> terminalEnv = Map.of();
    Duration reconnectFor = Duration.ofMinutes(1);
    Duration startTimeout = Duration.ofMinutes(10);
    Clock clock = Clock.systemUTC();

    AcpClientBuilder() {}

    /** How to reach the agent, such as an {@link AgentCommand} or a {@link RemoteAgent}. */
    public AcpClientBuilder agent(Transport agent) {
        if (transport != null) {
            throw new IllegalStateException("The agent is already set to " + transport);
        }
        transport = requireNonNull(agent);
        return this;
    }

    /** The version of ACP to offer: 1, the default, or 2. An agent without v2 is started again for v1. */
    public AcpClientBuilder protocol(int version) {
        if (version != 1 && version != 2) {
            throw new IllegalArgumentException("The protocol version must be 1 or 2, not " + version);
        }
        protocol = version;
        return this;
    }

    /** What is granted without asking. The default is {@link Policy#ask()}. */
    public AcpClientBuilder permissions(Policy permissions) {
        policy = requireNonNull(permissions);
        return this;
    }

    /**
     * Runs the agent and its terminals in a sandbox, such as a {@code dev.reins.sandbox.Sandbox}, and serves only the files that
     * this lets it use. A connection to a new host is a question. The sandbox stays the caller's to close, after the client.
     */
    public AcpClientBuilder sandbox(Confinement confinement) {
        sandbox = requireNonNull(confinement);
        return this;
    }

    /**
     * Whether to read and to write files for the agent, as is the default for all but a {@link RemoteAgent}. Most agents
     * otherwise do it by themselves. Where neither files nor terminals are served, a workspace need not exist here.
     */
    public AcpClientBuilder serveFiles(boolean reads, boolean writes) {
        this.reads = reads;
        this.writes = writes;
        return this;
    }

    /** Whether to run commands for the agent, as is the default for all but a {@link RemoteAgent}. Most agents run their own. */
    public AcpClientBuilder serveTerminals(boolean terminals) {
        this.terminals = terminals;
        return this;
    }

    /** Variables for each command that is run for the agent, beside those it inherits. Those that the agent names itself win. */
    public AcpClientBuilder terminalEnv(Map<String, String> variables) {
        terminalEnv = Map.copyOf(variables);
        return this;
    }

    /**
     * Says that a person will answer questions through {@link AcpClient#answer}, after {@link Event.QuestionAsked}.
     * Without this or {@link #answerWith}, the answer to whatever the policy does not grant is no.
     */
    public AcpClientBuilder attended() {
        attended = true;
        return this;
    }

    /**
     * Puts each question to a function, one at a time for each session. It may block, and is interrupted if the question
     * is resolved meanwhile. If it throws, or its answer does not fit, the answer is no.
     */
    public AcpClientBuilder answerWith(Function<Question, Answer> person) {
        if (answerer != null) {
            throw new IllegalStateException("A function that answers questions is already set");
        }
        answerer = requireNonNull(person);
        return attended();
    }

    /** Adds a listener before the agent starts, as {@link AcpClient#on} does later. */
    public <E extends Event> AcpClientBuilder on(Class<E> type, Consumer<? super E> listener) {
        listeners.add(client -> client.on(type, listener));
        return this;
    }

    /** Adds a hook for the connection and for every session, after those that were added before it. */
    public AcpClientBuilder hook(Hook hook) {
        hooks.add(requireNonNull(hook));
        return this;
    }

    /** Adds an interceptor of the agent's output, after those that were added before it. */
    public AcpClientBuilder interceptOutput(OutputInterceptor interceptor) {
        outputInterceptors.add(requireNonNull(interceptor));
        return this;
    }

    /**
     * Adds an interceptor of requests for permission, after those that were added before it.
     *
     * @param name what the record of its decisions calls it
     * @throws IllegalArgumentException if the name is blank or taken
     */
    public AcpClientBuilder interceptPermissions(String name, PermissionInterceptor interceptor) {
        if (name.isBlank() || permissionInterceptors.putIfAbsent(name, requireNonNull(interceptor)) != null) {
            throw new IllegalArgumentException("An interceptor needs a name of its own, which \"" + name + "\" is not");
        }
        return this;
    }

    /** Adds a keeper of the traffic, such as a journal. */
    public AcpClientBuilder recorder(Recorder recorder) {
        recorders.add(requireNonNull(recorder));
        return this;
    }

    /** Adds methods of the application's own for the agent to call. */
    public AcpClientBuilder extension(Extension extension) {
        extensions.add(requireNonNull(extension));
        return this;
    }

    /** How long the agent may take to answer the handshake. The default of 10 minutes allows for a first download. */
    public AcpClientBuilder startTimeout(Duration limit) {
        if (!limit.isPositive()) {
            throw new IllegalArgumentException("The time-out must be positive, not " + limit);
        }
        startTimeout = Waits.bounded(limit);
        return this;
    }

    /**
     * How long to try to get a lost connection back and resume its sessions: a minute by default, and with zero not at all.
     * Meanwhile the state is {@code INITIALIZING} and new prompts wait. A turn that was running fails and is not sent
     * again, except in a room, where it goes on and the session catches up with it.
     */
    public AcpClientBuilder reconnectFor(Duration limit) {
        if (limit.isNegative()) {
            throw new IllegalArgumentException("The time to reconnect cannot be negative, as " + limit + " is");
        }
        reconnectFor = Waits.bounded(limit);
        return this;
    }

    /** The clock that dates traffic and measures silence. */
    public AcpClientBuilder clock(Clock source) {
        clock = requireNonNull(source);
        return this;
    }

    /** A client that has not started its agent yet. */
    public AcpClient build() {
        if (transport == null) {
            throw new IllegalStateException("No agent is set: call agent(AgentCommand.of(...)) first");
        }
        AcpClient client = new AcpClient(this);
        listeners.forEach(listener -> listener.accept(client));
        return client;
    }

    /** A client that has started its agent and shaken hands with it. If that fails, nothing is left running. */
    public AcpClient connect() {
        AcpClient client = build();
        client.connect();
        return client;
    }

    ServedMethods served() {
        boolean local = !(transport instanceof RemoteAgent);
        return new ServedMethods(
                requireNonNullElse(reads, local),
                requireNonNullElse(writes, local),
                requireNonNullElse(terminals, local));
    }
}
