package dev.reins.sessions.confinement;

import dev.reins.client.confinement.HostDecider;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Declines each host that is not listed, where there is nobody to ask, and tells of it once. Any thread may use it. */
public final class RefusedHosts implements HostDecider {
    private final Set<String> told = ConcurrentHashMap.newKeySet();
    private final Consumer<String> listener;

    public RefusedHosts(Consumer<String> listener) {
        this.listener = listener;
    }

    @Override
    public HostGrant decide(String host, String reason, boolean canSave) {
        decided(host, false, "To allow it, add it to sandbox.hosts in the settings.");
        return HostGrant.NONE;
    }

    @Override
    public void decided(String host, boolean allowed, String reason) {
        if (!allowed && told.add(host)) {
            listener.accept("The sandbox refused a connection to " + host + ". " + reason);
        }
    }
}
