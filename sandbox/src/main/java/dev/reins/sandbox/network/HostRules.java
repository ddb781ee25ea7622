package dev.reins.sandbox.network;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The hosts that a sandbox reaches without a question, each with the reason. Any thread may use it. */
public final class HostRules {
    private final Map<HostPattern, String> given = new ConcurrentHashMap<>();
    private final Map<Destination, String> servers = new ConcurrentHashMap<>();
    private final Set<HostPattern> telemetry = ConcurrentHashMap.newKeySet();
    private final Set<HostPattern> granted = ConcurrentHashMap.newKeySet();
    private volatile List<HostPattern> listed = List.of();

    /** Replaces the user's own list. */
    public void list(Collection<String> hosts) {
        listed = hosts.stream().map(HostPattern::parse).toList();
    }

    /** Allows hosts for as long as the sandbox lasts. */
    public void allow(Collection<String> hosts, String reason) {
        hosts.forEach(host -> given.put(HostPattern.parse(host), reason));
    }

    /** Allows a server that the user has set up for the agent. Its name may lead to any address, such as one in their network. */
    public void allowServer(Destination server, String reason) {
        servers.putIfAbsent(server, reason);
    }

    /** Has hosts refused with no question, unless they are allowed too. */
    public void refuseTelemetry(Collection<String> hosts) {
        hosts.forEach(host -> telemetry.add(HostPattern.parse(host)));
    }

    /** Takes a person's yes for the session, and tells whether it is new. */
    boolean grant(String host) {
        // A name with no port has been asked about for the web's two.
        Stream<String> places = HostPattern.parse(host).place().port() == Destination.ANY_PORT
                ? Stream.of(host + ":80", host + ":443")
                : Stream.of(host);
        return granted.addAll(places.map(HostPattern::parse).toList());
    }

    /** The ports of this machine that are allowed by number, which are to be reached also by programs that use no proxy. */
    public Set<Integer> localPorts() {
        return Stream.concat(servers.keySet().stream(), listed.stream().map(HostPattern::place))
                .filter(place -> place.isLocalhost() && place.port() != Destination.ANY_PORT)
                .map(Destination::port)
                .collect(Collectors.toSet());
    }

    /** Why the policy allows a destination; null if it does not. */
    @Nullable
    String reasonFor(Destination asked) {
        String server = serverReason(asked);
        if (server != null || matches(listed, asked)) {
            return server != null ? server : "It is listed in sandbox.hosts.";
        }
        return given.entrySet().stream()
                .filter(each -> each.getKey().matches(asked))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }

    @Nullable
    String serverReason(Destination asked) {
        return servers.entrySet().stream()
                .filter(each -> new HostPattern(each.getKey(), false).matches(asked))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }

    boolean isGranted(Destination asked) {
        return matches(granted, asked);
    }

    boolean isTelemetry(Destination asked) {
        return matches(telemetry, asked);
    }

    private static boolean matches(Collection<HostPattern> patterns, Destination asked) {
        return patterns.stream().anyMatch(pattern -> pattern.matches(asked));
    }
}
