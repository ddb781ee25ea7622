package dev.reins.client;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.UpdateKinds;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.rpc.RpcConnection;
import dev.reins.client.system.Threads;
import dev.reins.client.timeline.Annotations;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A client's output interceptors. They run on a thread of each connection's own while its reader waits, so frames keep their
 * order, the agent is held back by its pipe, and a close can free the reader from one that is stuck.
 */
final class OutputChain {
    /** How long an interceptor may hold up a connection that is closing: from this to twice this. */
    private static final long CLOSE_GRACE_MILLIS = 500;

    private final List<OutputInterceptor> interceptors;

    /** The tool calls' records as they came, by those that stand in for them. The client's lock guards it. */
    private final Map<Traffic, Traffic> originals = new WeakHashMap<>();

    private long replaced;
    private volatile @Nullable Thread thread;

    OutputChain(List<OutputInterceptor> interceptors) {
        this.interceptors = List.copyOf(interceptors);
    }

    boolean isCaller() {
        return Thread.currentThread().equals(thread);
    }

    /** A record as it came, for a timeline that only has to know the tool calls; null if that can do without it. */
    @Nullable
    Traffic forTools(Traffic traffic) {
        Json params = traffic.json().get("params");
        Traffic original = params.at("_meta", "reins", "intercepted").hasValue() ? originals.remove(traffic) : null;
        return original != null ? original : kindOf(traffic).startsWith("agent_") ? null : traffic;
    }

    private static String kindOf(Traffic traffic) {
        return traffic.json().at("params", "update", "sessionUpdate").string("");
    }

    RpcConnection.FrameFilter newFilter() {
        return new InterceptingFilter();
    }

    private Json pass(String sessionId, Json given) {
        thread = Thread.currentThread();
        Json update = given;
        try {
            for (OutputInterceptor interceptor : interceptors) {
                update = interceptor.intercept(sessionId, update);
                if (update == null) {
                    return Annotations.DROPPED_UPDATE;
                } else if (!UpdateKinds.isOutput(update)) {
                    throw new IllegalArgumentException("It returned what is no update of the agent's output");
                }
            }
            return update;
        } catch (Throwable e) {
            ClientCore.logFault("An output interceptor", e);
            return Annotations.DROPPED_UPDATE;
        }
    }

    private final class InterceptingFilter implements RpcConnection.FrameFilter {
        private final ExecutorService runner = Executors.newSingleThreadExecutor(Threads.factory("reins-interceptor"));
        private volatile boolean closing;

        @Override
        public @Nullable Json change(Json message) {
            Json params = message.get("params");
            Json update = params.get("update");
            if (!message.get("method").string("").equals(AcpMethods.SESSION_UPDATE) || !UpdateKinds.isOutput(update)) {
                return null;
            }
            String sessionId = Objects.requireNonNullElse(FieldReader.SILENT.id(params, "sessionId"), "");
            Json changed;
            try {
                changed = await(runner.submit(() -> pass(sessionId, update)));
            } catch (RejectedExecutionException | ExecutionException | TimeoutException givenUp) {
                ended();
                changed = Annotations.DROPPED_UPDATE;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                changed = Annotations.DROPPED_UPDATE;
            }
            return changed.equals(update) ? null : message.with("params", params.with("update", changed));
        }

        private Json await(Future<Json> result) throws InterruptedException, ExecutionException, TimeoutException {
            while (true) {
                boolean lastChance = closing;
                try {
                    return result.get(CLOSE_GRACE_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException e) {
                    if (lastChance) {
                        throw e;
                    }
                }
            }
        }

        /** The count tells two records apart that are otherwise the same. */
        @Override
        public Traffic replace(Traffic original, Json changed) {
            Json params = changed.get("params");
            Json meta = params.get("_meta").isObject() ? params.get("_meta") : Json.object();
            meta = meta.with("reins", Json.object("intercepted", ++replaced));
            Json marked = changed.with("params", params.with("_meta", meta));
            Traffic traffic = new Traffic(original.time(), original.source(), marked.toString(), marked);
            if (kindOf(original).startsWith("tool_call") || kindOf(traffic).startsWith("tool_call")) {
                originals.put(traffic, original);
            }
            return traffic;
        }

        @Override
        public void closing() {
            closing = true;
        }

        @Override
        public void ended() {
            closing = true;
            runner.shutdownNow();
        }
    }
}
