package dev.reins.sandbox.network;

import java.net.InetAddress;

/**
 * One entry of a list of hosts: a name, an address, {@code *.name} for all names below one, or {@code *} for every name. With no
 * port it is about every port.
 */
public record HostPattern(Destination place, boolean wildcard) {
    public static final String ADVICE =
            "Write a name, *.name or an address, with a :port up to 65535 if need be, and with no scheme and no path.";

    /** Reads an entry. What is wrong with it is an {@link IllegalArgumentException}. */
    public static HostPattern parse(String text) {
        String entry = text.strip();
        if (entry.equals("*")) {
            return new HostPattern(new Destination("", Destination.ANY_PORT), true);
        }
        boolean wildcard = entry.startsWith("*.");
        Destination place = Destination.parse(wildcard ? entry.substring(2) : entry, Destination.ANY_PORT);
        if (place == null || (wildcard && place.address() != null)) {
            throw new IllegalArgumentException("\"" + text + "\" is no host. " + ADVICE);
        }
        return new HostPattern(place, wildcard);
    }

    boolean matches(Destination asked) {
        InetAddress address = asked.address();
        if (place.port() != Destination.ANY_PORT && place.port() != asked.port()) {
            return false;
        } else if (wildcard) {
            return address == null && (place.host().isEmpty() || asked.host().endsWith("." + place.host()));
        }
        return address == null ? asked.host().equals(place.host()) : address.equals(place.address());
    }
}
