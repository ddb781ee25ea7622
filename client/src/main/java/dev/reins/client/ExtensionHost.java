package dev.reins.client;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.dialect.Quirks;
import dev.reins.client.failure.MethodException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.McpServer;
import dev.reins.client.rpc.InboundRequest;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs one client's extensions. Their services start and stop off the client's lock, and the rest needs it. */
final class ExtensionHost {
    private static final int MAX_WAITING_NOTIFICATIONS = 100_000;

    private final List<Extension> extensions;
    private final Map<String, ClientMethod> byAcpName = new LinkedHashMap<>();
    private final Queue<Extension.Service> services = new ConcurrentLinkedQueue<>();

    /** The threads of the present connection's handlers, made on first use. */
    private @Nullable ExecutorService requests;

    private @Nullable ExecutorService notifications;

    ExtensionHost(List<Extension> extensions) {
        this.extensions = List.copyOf(extensions);
        for (Extension extension : extensions) {
            for (ClientMethod method : extension.methods()) {
                if (byAcpName.put(method.acpName(), method) != null) {
                    throw new IllegalStateException("The method " + method.name() + " is added twice");
                }
            }
        }
    }

    /** Adds the methods to an offer: as ACP asks, and where agents that predate its rule look for them. */
    Json advertise(Json offer) {
        if (byAcpName.isEmpty()) {
            return offer;
        }
        Map<String, Json> byRule = new LinkedHashMap<>();
        Map<String, Json> asGiven = new LinkedHashMap<>();
        for (ClientMethod method : byAcpName.values()) {
            byRule.put(method.acpName(), method.description());
            asGiven.put(method.name(), method.description());
        }
        String key = offer.get("capabilities").isObject() ? "capabilities" : "clientCapabilities";
        Json meta = offer.at(key, "_meta").with("reins", Json.object("methods", byRule));
        return offer.with(key, offer.get(key).with("_meta", meta).with("experimental", asGiven));
    }

    @Nullable
    ClientMethod find(String name) {
        ClientMethod method = byAcpName.get(name.startsWith("_") ? name : "_" + name);
        return method != null && (name.startsWith("_") || name.equals(method.name())) ? method : null;
    }

    void serve(ClientMethod method, InboundRequest request) {
        if (requests == null) {
            requests = Executors.newThreadPerTaskExecutor(
                    Thread.ofVirtual().name("reins-method").factory());
        }
        Future<?> task = requests.submit(() -> {
            try {
                request.answer(call(method, request.params()));
            } catch (MethodException e) {
                request.fail(new RpcException(e.code(), e.reason(), e.data()));
            } catch (Throwable e) {
                request.fail(JsonRpc.INTERNAL_ERROR, requireNonNullElse(e.getMessage(), e.toString()));
                report(method, e);
            }
        });
        request.onWithdrawal(() -> task.cancel(true));
    }

    void notified(ClientMethod method, Json params) {
        if (notifications == null) {
            var waiting = new ArrayBlockingQueue<Runnable>(MAX_WAITING_NOTIFICATIONS);
            var threads = Thread.ofVirtual().name("reins-method").factory();
            var whenFull = new ThreadPoolExecutor.DiscardOldestPolicy();
            notifications = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, waiting, threads, whenFull);
        }
        notifications.execute(() -> {
            try {
                call(method, params);
            } catch (Throwable e) {
                report(method, e);
            }
        });
    }

    private static Json call(ClientMethod method, Json params) throws Exception {
        Json result = method.handler().handle(params.hasValue() ? params : Json.object());
        return result == null || result.isAbsent() ? Json.object() : result;
    }

    private static void report(ClientMethod method, Throwable fault) {
        if (!(fault instanceof InterruptedException)) {
            ClientCore.logFault("The handler of " + method.name(), fault);
        }
    }

    /** Nobody waits for a reply any more. The notifications that have arrived are still handled. */
    void connectionEnded() {
        if (requests != null) {
            requests.shutdownNow();
        }
        if (notifications != null) {
            notifications.shutdown();
        }
        requests = null;
        notifications = null;
    }

    void start(AgentInfo agent, @Nullable Confinement sandbox) {
        stop();
        for (Extension extension : extensions) {
            Extension.Service service =
                    sandbox == null ? extension.start(forSecrets(agent)) : extension.start(forSecrets(agent), sandbox);
            if (service != null) {
                services.add(service);
            }
        }
        if (sandbox != null) {
            SandboxLimits.admit(sandbox, mcpServers());
        }
    }

    /** Steers a service to stdio where its token would not be safe in a header. */
    private static AgentInfo forSecrets(AgentInfo agent) {
        if (!Quirks.showsMcpHeaders(agent.name()) || !agent.supports(Capability.MCP_STDIO)) {
            return agent;
        }
        Set<Capability> safe = EnumSet.copyOf(agent.capabilities());
        safe.removeAll(Set.of(Capability.MCP_HTTP, Capability.MCP_SSE));
        return new AgentInfo(
                agent.name(),
                agent.title(),
                agent.version(),
                agent.protocol(),
                Set.copyOf(safe),
                agent.authMethods(),
                agent.json());
    }

    List<McpServer> mcpServers() {
        List<McpServer> servers = new ArrayList<>();
        services.forEach(service -> servers.addAll(service.mcpServers()));
        return servers;
    }

    void stop() {
        for (Extension.Service service = services.poll(); service != null; service = services.poll()) {
            try {
                service.close();
            } catch (Throwable e) {
                ClientCore.logFault("An extension's service", e);
            }
        }
    }
}
