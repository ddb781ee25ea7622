package dev.reins.agents.web;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;

/** Decides which URLs Reins may fetch from, and shows them without their secrets. */
public final class DownloadUrls {
    private DownloadUrls() {}

    /** Whether nobody on the network can change what comes from there. */
    public static boolean isSafe(URI address) {
        String scheme = address.getScheme();
        boolean trusted = "https".equalsIgnoreCase(scheme) || ("http".equalsIgnoreCase(scheme) && isLoopback(address));
        return trusted && address.getHost() != null && address.getPort() <= 0xFFFF;
    }

    /** Goes by the spelling alone, because what a name resolves to can change. */
    public static boolean isLoopback(URI address) {
        return requireNonNullElse(address.getHost(), "")
                .matches("(?i)localhost|127(\\.(1?\\d?\\d|2[0-4]\\d|25[0-5])){3}|\\[::1]");
    }

    /** The address without its credentials and query, either of which may be secret. */
    public static String shown(URI address) {
        return address.toASCIIString().replaceFirst("[?#].*", "").replaceFirst("//[^/]*@", "//");
    }
}
