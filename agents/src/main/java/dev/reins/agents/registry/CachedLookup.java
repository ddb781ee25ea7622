package dev.reins.agents.registry;

import dev.reins.agents.machine.FailureCauses;
import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a JSON value from the network, such as the registry, and caches the last copy. Any thread may use it. One refresh runs at a time, on a thread of its
 * own that does not keep the JVM alive; nothing else touches the network.
 */
public final class CachedLookup {
    /** How long a refresh is waited for when there is something else to go on with. The refresh itself goes on. */
    public static final Duration BRIEF_WAIT = Duration.ofSeconds(4);

    public static final Duration FULL_WAIT = Duration.ofSeconds(12);

    /** Where the content comes from. */
    interface LookupSource {
        /** The latest {@code {content, etag, time}}, given the last one or {@link Json#ABSENT}. */
        Json fetch(Json last) throws IOException;

        boolean isValid(Json content);
    }

    private final JsonCache jsonCache;
    private final String name;
    private final String origin;
    private final LookupSource source;
    private @Nullable Json copy;
    private @Nullable CompletableFuture<Optional<String>> refresh;

    /** {@code origin} is what a copy must have come from. It is stored, so it holds no secret. */
    CachedLookup(JsonCache jsonCache, String name, String origin, LookupSource source) {
        this.jsonCache = jsonCache;
        this.name = name;
        this.origin = origin;
        this.source = source;
    }

    /** The last content; {@link Json#ABSENT} if there is none. */
    public Json content() {
        return copy().get("content");
    }

    public Duration waitLimit() {
        return content().hasValue() ? BRIEF_WAIT : FULL_WAIT;
    }

    /** Whether the source dates its answers, and the last one is younger than this. */
    public boolean isYoungerThan(Duration age) {
        Long time = copy().get("time").integer();
        return time != null && time > Instant.now().minus(age).getEpochSecond();
    }

    private synchronized Json copy() {
        if (copy == null) {
            Json stored = jsonCache.read(name);
            boolean ours = origin.equals(stored.get("origin").string());
            copy = ours && source.isValid(stored.get("content")) ? stored : Json.ABSENT;
        }
        return copy;
    }

    /** Starts a refresh unless one is under way. It ends with the cause of its failure, if it fails. */
    public synchronized CompletableFuture<Optional<String>> refresh() {
        if (refresh == null || refresh.isDone()) {
            refresh = CompletableFuture.supplyAsync(this::fetch, Threads.named("reins-lookup"));
        }
        return refresh;
    }

    /** Waits for a refresh until a time on {@link System#nanoTime}, and gives the cause if it has not succeeded. */
    public static Optional<String> await(CompletableFuture<Optional<String>> refresh, long deadline) {
        try {
            return refresh.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            return Optional.of("no answer came in time");
        } catch (ExecutionException e) {
            return Optional.of(FailureCauses.of(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("it was interrupted");
        }
    }

    /** Whether a wait for the first copy has run out before, in any process. */
    public boolean hasTimedOutBefore() {
        return jsonCache.read(name).get("silent").isTrue();
    }

    /** Notes for later processes that a wait for the first copy ran out. */
    public synchronized void recordTimeout() {
        if (content().isAbsent() && !jsonCache.read(name).get("content").hasValue()) {
            save(Json.object("silent", true));
        }
    }

    private Optional<String> fetch() {
        Json last = copy();
        try {
            Json latest = source.fetch(last).with("origin", origin);
            if (!source.isValid(latest.get("content"))) {
                return Optional.of("the answer is not of the expected form");
            }
            synchronized (this) {
                copy = latest;
                if (!latest.equals(last)) {
                    save(latest);
                }
            }
            return Optional.empty();
        } catch (IOException | IllegalArgumentException e) {
            return Optional.of(FailureCauses.of(e));
        }
    }

    private void save(Json content) {
        try {
            jsonCache.write(name, content);
        } catch (IOException ignored) {
            // A cache that cannot be written costs the next process a request, and this one nothing.
        }
    }
}
