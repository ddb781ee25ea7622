package dev.reins.sandbox.network;

import dev.reins.client.confinement.HostDecider;
import dev.reins.client.confinement.HostDecider.HostGrant;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides whether a connection may leave the sandbox, and to which addresses. Any thread may use it. */
public final class ConnectionFilter {
    /** Looks a name up. */
    public interface Resolver {
        List<InetAddress> addressesOf(String name) throws UnknownHostException;
    }

    private final HostRules rules;
    private final Resolver resolver;
    private final @Nullable Consumer<String> saver;
    private volatile @Nullable HostDecider decider;

    /** {@code saver} keeps a host for later sessions, if that can be done. */
    public ConnectionFilter(HostRules rules, Resolver resolver, @Nullable Consumer<String> saver) {
        this.rules = rules;
        this.resolver = resolver;
        this.saver = saver;
    }

    /** Until there is a decider, a host that the rules do not allow is refused. */
    public void decideWith(HostDecider next) {
        decider = next;
    }

    /**
     * The addresses to connect to, which are the ones that were checked; none if the name is unknown here. A name is looked up only
     * once it is allowed, since a lookup carries data out too.
     */
    List<InetAddress> admit(Destination asked) throws IOException {
        String reason = rules.reasonFor(asked);
        if (reason == null && !rules.isGranted(asked)) {
            ask(asked);
        }
        List<InetAddress> addresses = addressesOf(asked);
        if (reason != null) {
            tell(asked, true, reason);
        }
        return addresses;
    }

    private void ask(Destination asked) throws ProxyRefusal {
        String host = asked.label();
        if (rules.isTelemetry(asked)) {
            throw refuse(asked, "It takes the agent's telemetry. To allow it, add it to sandbox.hosts.");
        }
        InetAddress address = asked.address();
        AddressKind kind = address == null ? AddressKind.PUBLIC : AddressKind.of(address.getAddress());
        String where = switch (kind) {
            case PUBLIC -> "It is outside the sandbox";
            case LOOPBACK -> "It is a port of this machine, outside the sandbox";
            default -> "It is a " + kind + " address";
        };
        HostDecider person = decider;
        HostGrant grant = person == null
                ? HostGrant.NONE
                : person.decide(host, where + ", and is not in sandbox.hosts.", saver != null);
        if (grant == HostGrant.NONE) {
            String inside = asked.isLocalhost() ? " Nothing listens on that port inside the sandbox." : "";
            throw new ProxyRefusal(
                    403,
                    "Blocked by the Reins sandbox: the user has not allowed " + host + "." + inside
                            + " Do without it, or ask the user to add it to sandbox.hosts.");
        } else if (grant != HostGrant.ONCE) {
            save(host, grant);
        }
    }

    /** Many connections may have waited for the one answer. */
    private synchronized void save(String host, HostGrant grant) {
        if (rules.grant(host) && grant == HostGrant.SAVED && saver != null) {
            saver.accept(host);
        }
    }

    private List<InetAddress> addressesOf(Destination asked) throws IOException {
        InetAddress literal = asked.address();
        if (literal != null) {
            return asked.isLocalhost() ? List.of(literal, InetAddress.getAllByName("::1")[0]) : List.of(literal);
        }
        List<InetAddress> found;
        try {
            found = resolver.addressesOf(asked.host());
        } catch (UnknownHostException unknown) {
            return List.of();
        }
        List<InetAddress> usable = new ArrayList<>();
        for (InetAddress address : found) {
            Destination exact = Destination.of(address, asked.port());
            if (isPublic(address)
                    || rules.serverReason(asked) != null
                    || rules.reasonFor(exact) != null
                    || rules.isGranted(exact)) {
                usable.add(address);
            }
        }
        if (usable.isEmpty() && !found.isEmpty()) {
            AddressKind kind = AddressKind.of(found.getFirst().getAddress());
            throw refuse(
                    asked,
                    "It leads to " + (kind == AddressKind.PUBLIC ? "this machine" : "a " + kind + " address")
                            + ". To allow that, add " + Destination.of(found.getFirst(), asked.port())
                            + " to sandbox.hosts.");
        }
        return usable;
    }

    private static boolean isPublic(InetAddress address) throws IOException {
        return AddressKind.of(address.getAddress()) == AddressKind.PUBLIC
                && NetworkInterface.getByInetAddress(address) == null;
    }

    private ProxyRefusal refuse(Destination asked, String reason) {
        tell(asked, false, reason);
        return new ProxyRefusal(403, "Blocked by the Reins sandbox: " + asked.label() + ". " + reason);
    }

    private void tell(Destination asked, boolean allowed, String reason) {
        HostDecider listener = decider;
        if (listener != null) {
            listener.decided(asked.label(), allowed, reason);
        }
    }
}
