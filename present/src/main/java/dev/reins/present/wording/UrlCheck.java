package dev.reins.present.wording;

import static java.util.Objects.requireNonNullElse;

import java.net.IDN;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An address that an agent wants opened.
 *
 * @param host in ASCII, so that a look-alike letter cannot pass for another; null if the address must not be opened
 * @param warnings what a reader could overlook
 */
public record UrlCheck(@Nullable String host, List<String> warnings) {
    private static final UrlCheck REFUSED =
            new UrlCheck(null, List.of("Reins opens only well-formed http and https addresses."));

    public static UrlCheck of(String url) {
        try {
            URI uri = new URI(url);
            String scheme = requireNonNullElse(uri.getScheme(), "").toLowerCase(Locale.ROOT);
            String authority = requireNonNullElse(uri.getRawAuthority(), "");
            String name = authority.substring(authority.lastIndexOf('@') + 1).replaceFirst(":\\d*$", "");
            String host = IDN.toASCII(name).toLowerCase(Locale.ROOT);
            if (!Set.of("http", "https").contains(scheme) || !host.matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]")) {
                return REFUSED;
            }
            List<String> warnings = new ArrayList<>();
            if (authority.contains("@")) {
                warnings.add("What stands before the @ is not the host.");
            }
            if (host.contains("xn--")) {
                warnings.add("The host has international letters, which can look like others.");
            }
            if (scheme.equals("http")) {
                warnings.add("The connection is not encrypted.");
            }
            return new UrlCheck(host, warnings);
        } catch (URISyntaxException | IllegalArgumentException e) {
            return REFUSED;
        }
    }
}
