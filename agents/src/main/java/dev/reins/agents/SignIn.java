package dev.reins.agents;

import dev.reins.client.AcpClient;
import dev.reins.client.confinement.Confinement;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.ClientState;
import dev.reins.client.transport.Transport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Signs a person in to an agent. It is also the client's transport, because some methods start the agent again with
 * other variables.
 *
 * {@snippet :
 * SignIn signIn = new SignIn(Agents.preset("codex"), person);
 * try (var client = AcpClient.builder().agent(signIn).attended().connect()) {
 *     Session session = signIn.whenNeeded(client, () -> client.newSession(Path.of(".")));
 * }
 * }
 *
 * <p>While a method that the agent manages runs, the agent may write an address or a code to its stderr, or ask a
 * question. Those reach the face as the client's events.
 */
public final class SignIn implements Transport {
    /** What Reins does when an agent wants a sign-in. Under each of them a person may still ask for one. */
    public enum Strategy {
        /** Nothing: the agent finds its own credentials. */
        NONE,
        /** Nothing: the agent is set up beforehand, with its own program. */
        PRE_CONFIGURED,
        /** It uses a key in the environment, and asks a person only if there is none. */
        ENVIRONMENT,
        /** A person chooses the method. With no person, or when a call is turned away, a key is tried first. */
        INTERACTIVE
    }

    /** The face's part. Each method is called on the thread that signs in, and may block or throw. */
    public interface Person {
        /** Picks one of the methods, or none to give up. There may be only one. */
        Optional<AuthMethod> choose(List<AuthMethod> methods);

        /** Gives values for the method's variables, which are those that the agent's environment lacks. */
        Map<String, String> enter(AuthMethod.Environment method);

        /** Runs the process on a terminal, and gives its exit status. */
        int run(ProcessBuilder process);
    }

    /**
     * A sign-in that succeeded.
     *
     * @param entered the variables that the person gave, which the agent needs at each later start
     */
    public record Result(AuthMethod method, Map<String, String> entered) {
        /** Leaves the values out. */
        @Override
        public String toString() {
            return method.id() + " " + entered.keySet();
        }
    }

    private final Agent agent;
    private final Person person;
    private volatile Map<String, String> entered = Map.of();

    /** A sign-in to this agent by this person. */
    public SignIn(Agent agent, Person person) {
        this.agent = agent;
        this.person = person;
    }

    /** Starts the agent with the variables that have been entered. */
    @Override
    public Channel open(Receiver receiver) {
        return agent.withEnv(entered).open(receiver);
    }

    /** A sign-in that runs on a terminal stays outside the sandbox, since it may have to open a browser. */
    @Override
    public Transport confinedBy(Confinement sandbox) {
        return new ForwardingTransport(
                this, receiver -> agent.withEnv(entered).confinedBy(sandbox).open(receiver));
    }

    /**
     * Makes a call. If the agent answers with error -32000, signs in as its strategy says and makes the call once more.
     *
     * @throws AgentErrorException the agent's error, if nobody signed in or that did not help
     */
    public <T extends @Nullable Object> T whenNeeded(AcpClient client, Supplier<T> call) {
        try {
            return call.get();
        } catch (AgentErrorException e) {
            boolean ours = agent.strategy() == Strategy.ENVIRONMENT || agent.strategy() == Strategy.INTERACTIVE;
            if (!e.needsSignIn() || !ours) {
                throw e;
            } else if (!agent.withEnv(entered).signInUnattended(client)) {
                List<AuthMethod> methods = methods(client);
                Optional<AuthMethod> chosen = methods.isEmpty() ? Optional.empty() : person.choose(methods);
                use(client, chosen.orElseThrow(() -> e));
            }
            return call.get();
        }
    }

    /** As {@link #whenNeeded}, with no person: only {@link Agent#signInUnattended} is tried, if the transport is an agent. */
    public static <T extends @Nullable Object> T unattended(Transport transport, AcpClient client, Supplier<T> call) {
        try {
            return call.get();
        } catch (AgentErrorException e) {
            if (e.needsSignIn() && transport instanceof Agent agent && agent.signInUnattended(client)) {
                return call.get();
            }
            throw e;
        }
    }

    /**
     * Signs in now, whether or not the agent needs it. A client that is not connected is connected if the method takes
     * that; one that is connected is restarted, with its sessions, if the method takes that.
     *
     * @param methodId null to go by the agent's strategy
     * @return empty if the person gave up
     * @throws NotSupportedException if the agent offers no such method, or none at all
     * @throws AcpException if the method fails
     */
    public Optional<Result> now(AcpClient client, @Nullable String methodId) {
        AuthMethod setup = setup();
        // Such an agent may refuse to speak ACP until it has been set up.
        if (setup != null && (methodId == null || methodId.equals(setup.id()))) {
            return Optional.of(use(client, setup));
        } else if (client.state() == ClientState.DISCONNECTED) {
            client.connect();
        }
        List<AuthMethod> methods = methods(client);
        if (methods.isEmpty()) {
            throw new NotSupportedException("The agent offers no way to sign in that Reins knows. It may need none; "
                    + (agent.variables().isEmpty() ? "" : "it reads " + String.join(", ", agent.variables()) + "; ")
                    + "otherwise sign in with its own program.");
        } else if (methodId != null) {
            return Optional.of(use(client, named(methodId, methods)));
        }
        List<AuthMethod> keyed =
                agent.strategy() == Strategy.ENVIRONMENT ? ApiKeySignIn.usableUnasked(client, agent) : List.of();
        Optional<AuthMethod> chosen = keyed.isEmpty() ? person.choose(methods) : Optional.of(keyed.getFirst());
        return chosen.map(method -> use(client, method));
    }

    private static List<AuthMethod> methods(AcpClient client) {
        return client.agent().authMethods().stream()
                .filter(method -> !(method instanceof AuthMethod.Unknown))
                .toList();
    }

    private static AuthMethod named(String id, List<AuthMethod> methods) {
        List<String> ids = methods.stream().map(AuthMethod::id).toList();
        if (!ids.contains(id)) {
            throw new NotSupportedException("The agent offers no sign-in method \"" + id + "\". Choose one of: "
                    + String.join(", ", ids) + ".");
        }
        return methods.get(ids.indexOf(id));
    }

    private @Nullable AuthMethod setup() {
        Preset preset = agent.preset;
        if (preset == null || preset.setup().isEmpty()) {
            return null;
        }
        String name = preset.name() + "'s own set-up";
        String program = preset.programs().getFirst();
        return new AuthMethod.Terminal("setup", name, null, preset.setup(), Map.of(), true, program);
    }

    private Result use(AcpClient client, AuthMethod method) {
        if (method instanceof AuthMethod.Terminal terminal) {
            int status = person.run(TerminalLogin.process(agent.withEnv(entered), terminal));
            if (status != 0) {
                throw new AcpException(
                        "The sign-in by " + method.id() + " ended with exit status " + status + ". Try it again.");
            } else if (client.state() != ClientState.DISCONNECTED) {
                client.restart();
            }
            return new Result(method, Map.of());
        }
        Map<String, String> given = ask(ApiKeySignIn.missingVariables(method, client.agent(), agent.machineWithEnv()));
        if (!given.isEmpty()) {
            entered = given;
            restart(client, method);
        }
        client.authenticate(method.id());
        return new Result(method, given);
    }

    /** A restart resumes the open sessions, which an agent may refuse until it has been told the method. */
    private static void restart(AcpClient client, AuthMethod method) {
        try {
            client.restart();
        } catch (AgentErrorException e) {
            if (!e.needsSignIn() || client.state() == ClientState.DISCONNECTED) {
                throw e;
            }
            client.authenticate(method.id());
            client.restart();
        }
    }

    private Map<String, String> ask(AuthMethod.Environment lacking) {
        Map<String, String> answers = lacking.variables().isEmpty() ? Map.of() : person.enter(lacking);
        Map<String, String> given = new HashMap<>();
        List<String> missing = new ArrayList<>();
        for (AuthMethod.Variable variable : lacking.variables()) {
            String value = answers.getOrDefault(variable.name(), "");
            if (!value.isBlank()) {
                given.put(variable.name(), value);
            } else if (!variable.optional()) {
                missing.add(variable.name());
            }
        }
        if (!missing.isEmpty()) {
            throw new AcpException("The sign-in by " + lacking.id() + " needs " + String.join(" and ", missing)
                    + ". Enter a value, or set it in the environment.");
        }
        return Map.copyOf(given);
    }

    /** The agent's id, or its command. */
    @Override
    public String toString() {
        return agent.toString();
    }
}
