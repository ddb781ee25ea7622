package dev.reins.workbench.masking;

import java.util.StringJoiner;

/** Finds the credentials in the URLs of a text, in one pass. */
final class Addresses {
    private static final String NOT_IN_A_URL = "\"'`<>";

    private Addresses() {}

    /** Masks what stands before a host's {@code @}, and the values of query parameters such as {@code token}. */
    static String mask(String text) {
        StringBuilder masked = null;
        int copied = 0;
        for (int colon = text.indexOf(':'); colon >= 0; ) {
            int end = colon + 1;
            if (text.startsWith("//", end)) {
                end = endOfUrl(text, end);
                String rest = text.substring(colon + 3, end);
                boolean ssh = text.startsWith("ssh", colon - 3);
                String safe = maskQuery(maskUser(rest, ssh));
                if (!safe.equals(rest)) {
                    masked = (masked != null ? masked : new StringBuilder())
                            .append(text, copied, colon + 3)
                            .append(safe);
                    copied = end;
                }
            }
            colon = text.indexOf(':', end);
        }
        return masked == null
                ? text
                : masked.append(text, copied, text.length()).toString();
    }

    /** Another URL may follow with no space between, as in a list. */
    private static int endOfUrl(String text, int from) {
        int end = from;
        while (end < text.length()
                && text.charAt(end) > ' '
                && NOT_IN_A_URL.indexOf(text.charAt(end)) < 0
                && !text.startsWith("://", end)) {
            end++;
        }
        return end;
    }

    /** A lone name may be a token, except in {@code ssh://git@host}. */
    private static String maskUser(String rest, boolean ssh) {
        int hostEnd = 0;
        while (hostEnd < rest.length() && "/?#".indexOf(rest.charAt(hostEnd)) < 0) {
            hostEnd++;
        }
        int at = rest.lastIndexOf('@', hostEnd - 1);
        return at <= 0 || (ssh && rest.lastIndexOf(':', at) < 0) ? rest : Masker.MASK + rest.substring(at);
    }

    private static String maskQuery(String rest) {
        int query = rest.indexOf('?') + 1;
        if (query == 0) {
            return rest;
        }
        StringJoiner masked = new StringJoiner("&", rest.substring(0, query), "");
        for (String parameter : rest.substring(query).split("&", -1)) {
            int value = parameter.indexOf('=') + 1;
            boolean secret = value > 0 && Masker.isSecretName(parameter.substring(0, value - 1));
            masked.add(secret ? parameter.substring(0, value) + Masker.MASK : parameter);
        }
        return masked.toString();
    }
}
