package dev.reins.agents.web;

import dev.reins.agents.machine.Machine;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the proxy variables. As with curl, the lower-case spelling wins. */
public final class Proxies {
    private Proxies() {}

    /** The proxy for an address; null to go there directly. */
    public static @Nullable URI choose(URI target, Machine machine) throws IOException {
        String name = target.getScheme().toLowerCase(Locale.ROOT) + "_proxy";
        String value = variable(name, machine);
        if (value.isEmpty() || isExempt(target, variable("no_proxy", machine))) {
            return null;
        }
        URI proxy = parse(value.contains("://") ? value : "http://" + value);
        // Another computer's loopback is not ours, and plain HTTP must not leave this one.
        if (DownloadUrls.isLoopback(target) && (proxy == null || !DownloadUrls.isLoopback(proxy))) {
            return null;
        } else if (proxy == null) {
            throw new IOException(name + " must have the form http://HOST:PORT");
        }
        return proxy;
    }

    private static @Nullable URI parse(String value) {
        try {
            URI proxy = new URI(value);
            boolean usable =
                    "http".equalsIgnoreCase(proxy.getScheme()) && proxy.getHost() != null && proxy.getPort() <= 0xFFFF;
            return usable ? proxy : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }

    private static boolean isExempt(URI target, String list) {
        String host = target.getHost().toLowerCase(Locale.ROOT);
        int port = target.getPort() >= 0 ? target.getPort() : "https".equalsIgnoreCase(target.getScheme()) ? 443 : 80;
        for (String item : list.toLowerCase(Locale.ROOT).split("[,\\s]+", -1)) {
            String domain = item.replaceFirst("^\\*?\\.", "");
            for (String spelling : List.of(host, host + ":" + port)) {
                boolean same = spelling.equals(domain) || spelling.equals("[" + domain + "]");
                if (item.equals("*") || same || (!domain.isEmpty() && spelling.endsWith("." + domain))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static String variable(String name, Machine machine) {
        String lower = machine.get(name).strip();
        return lower.isEmpty() ? machine.get(name.toUpperCase(Locale.ROOT)).strip() : lower;
    }
}
