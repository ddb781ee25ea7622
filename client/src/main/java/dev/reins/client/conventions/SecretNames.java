package dev.reins.client.conventions;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Tells from the name of a variable, flag, header or query parameter whether its value is a secret. */
public final class SecretNames {
    private static final Set<String> ANYWHERE =
            Set.of("PASSWD", "PASSPHRASE", "KEY", "APIKEY", "CREDENTIAL", "CREDENTIALS", "AUTHORIZATION");

    /** These mean something else at the start of a name, as in {@code AUTH_METHOD} or {@code PASS_THROUGH}. */
    private static final Set<String> AT_THE_END =
            Set.of("AUTH", "PAT", "PASS", "PWD", "COOKIE", "DSN", "BEARER", "JWT", "SIG", "SIGNATURE");

    /** A name that ends in one of these says where a secret is or how it is used, as {@code TOKEN_TYPE} does. */
    private static final Set<String> ABOUT_A_SECRET = setOf("""
            NAME PATH FILE DIR TYPE URL URI ENDPOINT BACKEND PROVIDER MODE METHOD LIMIT ENV VAR FORMAT PREFIX STORE
            STORAGE SOURCE REGION SCOPE FIELD HEADER ISSUER AUDIENCE ALGORITHM ALIAS EXPIRY EXPIRATION LIFETIME TTL
            TIMEOUT HOST""");

    /** Before {@code KEY}, these make it an identifier. */
    private static final Set<String> OTHER_KEYS =
            Set.of("SORT", "PARTITION", "PRIMARY", "FOREIGN", "PROJECT", "SPACE", "ISSUE", "CACHE", "PUBLIC");

    private SecretNames() {}

    /** The words of a table, which spaces and line breaks divide. */
    public static Set<String> setOf(String table) {
        return Set.of(table.replace('\n', ' ').split(" "));
    }

    public static boolean isSecret(String name) {
        List<String> words = words(name);
        if (words.isEmpty() || words.getFirst().equals("NO") || name.equals("PWD")) {
            return false;
        }
        String last = words.getLast();
        boolean identifier = last.equals("KEY") && words.size() > 1 && OTHER_KEYS.contains(words.get(words.size() - 2));
        return AT_THE_END.contains(last) || (mentionsSecret(words) && !ABOUT_A_SECRET.contains(last) && !identifier);
    }

    /** Whether a variable is worth a closer look. The rest of an environment is full of hashes and ids, which look like tokens. */
    public static boolean mayHoldSecret(String name, String value) {
        return isSecretVariable(name, value) || mentionsSecret(name);
    }

    /** Whether a variable is a secret by its name, or holds a bearer token, a webhook or an address with credentials. */
    public static boolean isSecretVariable(String name, String value) {
        int address = value.indexOf("://");
        return isSecret(name)
                || value.startsWith("Bearer ")
                || (address > 0 && (name.contains("WEBHOOK") || value.indexOf('@', address) > 0));
    }

    /** As in {@code --auth oauth}. A session whose command is masked cannot be started again from its journal. */
    public static boolean isWayToSignIn(String flag, String value) {
        return flag.equals("--auth") && value.matches("oauth2|[a-z-]{1,12}");
    }

    /** Whether the name has a word such as TOKEN at all. The look of the value then settles a doubt. */
    public static boolean mentionsSecret(String name) {
        return mentionsSecret(words(name));
    }

    private static boolean mentionsSecret(List<String> words) {
        for (String word : words) {
            boolean endsAsOne = word.endsWith("TOKEN") || word.endsWith("SECRET") || word.endsWith("PASSWORD");
            if (endsAsOne || ANYWHERE.contains(word)) {
                return true;
            }
        }
        return false;
    }

    /** In capitals. They are parted by {@code _}, {@code -}, a dot, or a capital after a small letter. */
    private static List<String> words(String name) {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= name.length(); at++) {
            boolean mark = at == name.length() || "_-.".indexOf(name.charAt(at)) >= 0;
            boolean afterLower = at > 0 && Character.isLowerCase(name.charAt(at - 1));
            if (mark || (afterLower && Character.isUpperCase(name.charAt(at)))) {
                if (at > start) {
                    words.add(name.substring(start, at).toUpperCase(Locale.ROOT));
                }
                start = mark ? at + 1 : at;
            }
        }
        return words;
    }
}
