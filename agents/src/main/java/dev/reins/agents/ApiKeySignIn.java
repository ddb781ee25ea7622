package dev.reins.agents;

import dev.reins.agents.machine.Machine;
import dev.reins.client.AcpClient;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.AuthMethod.Environment;
import dev.reins.client.model.AuthMethod.Variable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Signs in by those of an agent's methods that need nothing but environment variables, such as an API key. */
final class ApiKeySignIn {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    /** Agents call these methods managed, but they ask nobody and read one of the variables. */
    private static final Map<String, List<String>> BY_METHOD = Map.of(
            "gemini-api-key", List.of("GEMINI_API_KEY"),
            "vertex-ai", List.of("GOOGLE_API_KEY"),
            "anthropic-api-key", List.of("ANTHROPIC_API_KEY"),
            "openai-api-key", List.of("OPENAI_API_KEY"),
            "codex-api-key", List.of("CODEX_API_KEY"),
            "moonshot-api-key", List.of("MOONSHOT_API_KEY"),
            "codebuddy-api-key", List.of("CODEBUDDY_API_KEY"));

    /** The same, for a method that names its vendor in {@code _meta["api-key"].provider}. */
    private static final Map<String, List<String>> BY_PROVIDER = Map.of(
            "openai", List.of("OPENAI_API_KEY", "CODEX_API_KEY"),
            "anthropic", List.of("ANTHROPIC_API_KEY"),
            "google", List.of("GEMINI_API_KEY"));

    /** The methods of Gemini CLI, which its forks and its versions without a name offer too. */
    private static final Set<String> GEMINI_METHODS = Set.of("oauth-personal", "gemini-api-key", "vertex-ai");

    private ApiKeySignIn() {}

    /** Tries each method that has its variables, until the agent accepts one. */
    static boolean signIn(AcpClient client, Agent agent) {
        return usableUnasked(client, agent).stream().anyMatch(method -> accepts(client, method));
    }

    /** The methods that Reins may choose by itself: they have their variables, and replace no stored sign-in. */
    static List<AuthMethod> usableUnasked(AcpClient client, Agent agent) {
        AgentInfo info = client.agent();
        List<AuthMethod> offered = wouldReplaceSignIn(client, agent.preset) ? List.of() : info.authMethods();
        Machine env = agent.machineWithEnv();
        return offered.stream().filter(method -> isReady(method, info, env)).toList();
    }

    /**
     * Gemini and Qwen delete their stored account and rewrite the user's settings on {@code authenticate}, and read their
     * keys without it. Codex writes the key over its stored sign-in, which it has if it has opened a session: a refusal
     * after that means that the sign-in has expired, not that the user wants to pay by the key from now on.
     */
    private static boolean wouldReplaceSignIn(AcpClient client, @Nullable Preset preset) {
        AgentInfo info = client.agent();
        // A wrapper hides the command, so the agent's own name counts too.
        Preset named = Presets.named(info.name().substring(info.name().lastIndexOf('/') + 1));
        Stream<Preset> presets = Stream.of(preset, named).filter(Objects::nonNull);
        List<String> ids = presets.map(Preset::id).toList();
        return ids.contains("gemini")
                || ids.contains("qwen")
                || (ids.contains("codex") && !client.sessions().isEmpty())
                || info.authMethods().stream().anyMatch(method -> GEMINI_METHODS.contains(method.id()));
    }

    /** Whether a method has its variables. */
    private static boolean isReady(AuthMethod method, AgentInfo agent, Machine env) {
        if (method instanceof Environment wanted) {
            return wanted.variables().stream().anyMatch(each -> isSet(each.name(), env))
                    && wanted.variables().stream().allMatch(each -> each.optional() || isSet(each.name(), env));
        }
        return readBy(method, agent).stream().anyMatch(name -> isSet(name, env));
    }

    /** What a person is to be asked for. The key of a managed method is optional, since the agent may have stored one. */
    static Environment missingVariables(AuthMethod method, AgentInfo agent, Machine env) {
        if (method instanceof Environment wanted) {
            List<Variable> needed = isReady(method, agent, env) ? List.of() : wanted.variables();
            List<Variable> unset =
                    needed.stream().filter(each -> !isSet(each.name(), env)).toList();
            return new Environment(wanted.id(), wanted.name(), wanted.description(), unset, wanted.link());
        }
        List<String> names = readBy(method, agent);
        List<Variable> key = List.of();
        if (!names.isEmpty() && names.stream().noneMatch(name -> isSet(name, env))) {
            String name = names.getFirst();
            key = List.of(new Variable(name, name, name.endsWith("_KEY"), true));
        }
        return new Environment(method.id(), method.name(), null, key, null);
    }

    /** The variables of which a managed method reads one; none if it is not known to. */
    private static List<String> readBy(AuthMethod method, AgentInfo agent) {
        if (!(method instanceof AuthMethod.Managed)) {
            return List.of();
        }
        String provider =
                offer(method, agent).at("_meta", "api-key", "provider").string("");
        return BY_PROVIDER.getOrDefault(provider, BY_METHOD.getOrDefault(method.id(), List.of()));
    }

    /** The method as the agent spelled it. */
    private static Json offer(AuthMethod method, AgentInfo agent) {
        for (Json offer : agent.json().get("authMethods").items()) {
            if (method.id().equals(offer.get("methodId").string(offer.get("id").string("")))) {
                return offer;
            }
        }
        return Json.ABSENT;
    }

    private static boolean isSet(String name, Machine env) {
        return !env.get(name).isBlank();
    }

    private static boolean accepts(AcpClient client, AuthMethod method) {
        CompletableFuture<Void> answer = client.authenticateAsync(method.id());
        try {
            answer.get(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
            return true;
        } catch (ExecutionException | TimeoutException refusedOrSilent) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            answer.cancel(true);
        }
    }
}
