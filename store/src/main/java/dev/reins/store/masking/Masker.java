package dev.reins.store.masking;

import dev.reins.client.conventions.SecretNames;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import dev.reins.client.model.Traffic;
import dev.reins.store.masking.KnownSecrets.SecretMatch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Replaces secrets with {@value #MASK}. A value is a secret by its source, such as the keychain, by its name or by its look.
 * Those are remembered, and masked wherever they turn up. Text that comes in chunks needs a {@link StreamMasker} around this.
 * Any thread may use it.
 */
public final class Masker {
    public static final String MASK = "***";

    /** A server's harmless value, such as a folder, may well occur in these variables. */
    private static final Set<String> SET_UP = Set.of("PATH", "HOME", "REINS_HOME", "REINS_CONFIG");

    /** Defaults and switches. Under any name they protect nothing, and a conversation needs them as words. */
    private static final Set<String> PLAIN_WORDS = SecretNames.setOf("""
            password postgres changeme placeholder anonymous authorization disabled required optional production
            development localhost oauth2""");

    /** What gives a command line its structure. */
    private static final String SHELL_SYNTAX = ";|&$`()<> \t\r\n";

    private final KnownSecrets known;
    private final FrameMasker frames;

    /** Starts with the variables whose names say that they are secret, and the credentials in addresses and headers. */
    public Masker(Map<String, String> env) {
        known = new KnownSecrets(env.getOrDefault("REINS_TOKEN", ""));
        frames = new FrameMasker(this, known);
        for (Map.Entry<String, String> variable : env.entrySet()) {
            if (SecretNames.mayHoldSecret(variable.getKey(), variable.getValue())) {
                rememberIfSecret(variable.getKey(), variable.getValue());
            }
        }
    }

    /** Masks this value from now on, in each of its {@link SecretEncodings}. It is for one whose source makes it a secret. */
    public void remember(String value) {
        known.add(value);
    }

    public SharedSecrets share() {
        return known.share();
    }

    public void learn(SharedSecrets secrets) {
        known.learn(secrets);
    }

    /** Remembers a variable or header if its name says that it is secret, and else the parts of it that look so. */
    public void rememberIfSecret(String name, String value) {
        if (SecretNames.isSecret(name)) {
            rememberByName(value);
        }
        if (!value.isEmpty() && (!SecretNames.isSecret(name) || value.indexOf(':') > 0)) {
            rememberParts(value, SecretParts.in(value));
        }
    }

    /** Does {@link #rememberIfSecret} for each. */
    public void rememberSecretsAmong(Map<String, String> variables) {
        variables.forEach(this::rememberIfSecret);
    }

    /** Remembers the variables whose names say that they are secret. */
    public void rememberNamed(Map<String, String> variables) {
        variables.forEach((name, value) -> {
            if (SecretNames.isSecret(name)) {
                rememberByName(value);
            }
        });
    }

    void rememberByName(String value) {
        if (PLAIN_WORDS.contains(value.toLowerCase(Locale.ROOT))) {
            known.addUnhunted(value);
        } else {
            known.add(value);
        }
    }

    /** Of a URL's {@code user:password}, the password may turn up alone. A lone name there is no secret unless it looks so. */
    private void rememberParts(String value, BitSet parts) {
        for (int from = parts.nextSetBit(0); from >= 0; from = parts.nextSetBit(parts.nextClearBit(from))) {
            String part = value.substring(from, parts.nextClearBit(from));
            if (!value.startsWith("://", from - 3)) {
                rememberByName(part);
            } else if (part.contains(":")) {
                rememberByName(part.substring(part.indexOf(':') + 1));
            } else {
                rememberIfSecret("", part);
            }
        }
    }

    /** Remembers what is about to be answered to the secret fields of a form. */
    public void rememberAnswer(Question question, Answer answer) {
        if (question instanceof Question.Form form && answer instanceof Answer.Accept accepted) {
            for (Field field : form.fields()) {
                String value = Json.of(accepted.values().get(field.name())).string();
                if (field.secret() && value != null) {
                    remember(value);
                }
            }
        }
    }

    /** A command line without the values of flags, variables and headers such as {@code --api-key}, which it remembers. */
    public List<String> arguments(List<String> argv) {
        List<String> masked = new ArrayList<>();
        String previous = "";
        for (String word : argv) {
            boolean isValue = previous.startsWith("-") && isName(previous) && SecretNames.isSecret(previous);
            int value = isValue && !word.startsWith("--") ? 0 : startOfSecretValue(word);
            String flag = value > 0 ? word.substring(0, value - 1) : previous;
            String given = value > 0 ? word.substring(value) : word;
            if (value < 0 || standsForSecret(given) || SecretNames.isWayToSignIn(flag, given)) {
                masked.add(text(word));
            } else {
                rememberByName(given);
                masked.add(word.substring(0, value) + MASK);
            }
            previous = word;
        }
        return masked;
    }

    /** As {@link #arguments}, and without what looks like a secret anywhere in a word. It is for an MCP server's. */
    public List<String> serverArguments(List<String> argv) {
        List<String> masked = arguments(argv);
        for (int i = 0; i < argv.size(); i++) {
            rememberIfSecret("", argv.get(i));
            String word = masked.get(i);
            masked.set(i, !word.isEmpty() && known.contains(word) ? MASK : hide(word, SecretParts.in(word)));
        }
        return masked;
    }

    /** For {@code NAME=value}, {@code Name: value} or either after {@code --flag=}, if the name is a secret's; else -1. */
    private static int startOfSecretValue(String word) {
        int start = 0;
        for (int at = 0; at < word.length() && !word.startsWith("://", at); at++) {
            char next = word.charAt(at);
            if (next == '=' || next == ':') {
                if (SecretNames.isSecret(word.substring(start, at))) {
                    return word.startsWith(" ", at + 1) ? at + 2 : at + 1;
                } else if (!word.startsWith("-", start)) {
                    return -1;
                }
                start = at + 1;
            } else if (next == ' ' || next == '/') {
                return -1;
            }
        }
        return -1;
    }

    private static boolean isName(String word) {
        return word.indexOf('=') < 0 && word.indexOf(':') < 0 && word.indexOf(' ') < 0 && word.indexOf('/') < 0;
    }

    /** Nothing but a reference, as in <code>Bearer ${TOKEN}</code>. */
    private static boolean standsForSecret(String value) {
        return value.endsWith("}") && value.matches("(?:[A-Za-z]++ )?\\$\\{(?:(?!:-)[^}])*+}");
    }

    /** The text without known secrets and URL credentials; the same object if it held none. */
    public String text(String text) {
        return UrlCredentials.mask(known.mask(text));
    }

    /** As {@link #text}, for one that may have been cut off inside a secret. */
    public String cutShort(String text) {
        return cutShort(text, SecretMatch.MOST);
    }

    String cutShort(String text, SecretMatch match) {
        String masked = text(text);
        int cut = known.startOfUnfinished(masked, match);
        return cut == masked.length() ? masked : masked.substring(0, cut) + MASK;
    }

    /** As {@link #text}, for one that is still being written. It lacks an end that may be the start of a secret. */
    public String growing(String text) {
        String masked = text(text);
        int user = UrlCredentials.startOfPossibleUser(masked);
        boolean hasPassword = masked.indexOf(':', user) > 0 && !UrlCredentials.looksLikeHost(masked.substring(user));
        int unfinished = known.startOfUnfinished(masked, SecretMatch.VISIBLE);
        return masked.substring(0, hasPassword ? Math.min(unfinished, user) : unfinished);
    }

    /**
     * As {@link #text}, for what a person is asked to approve. An agent can choose what is masked, by putting it in a URL or
     * a variable, so the shell's syntax stays, and no mask hides that there is a second command.
     */
    public String forApproval(String text) {
        BitSet secret = new BitSet();
        mark(text, secret);
        for (int at = secret.nextSetBit(0); at >= 0; at = secret.nextSetBit(at + 1)) {
            secret.set(at, SHELL_SYNTAX.indexOf(text.charAt(at)) < 0);
        }
        return hide(text, secret);
    }

    /** Does {@link #forApproval(String)} for each string in the value. */
    public Json forApproval(Json json) {
        if (json.isArray()) {
            return Json.of(json.items().stream().map(this::forApproval).toList());
        } else if (!json.isObject()) {
            return json.isString() ? Json.of(forApproval(json.string(""))) : json;
        }
        Map<String, Json> fields = new LinkedHashMap<>();
        json.fields().forEach((key, value) -> fields.put(key, forApproval(value)));
        return Json.of(fields);
    }

    /** The value without known secrets and URL credentials, at any depth. */
    public Json json(Json json) {
        return frames.everywhere(json, false, false);
    }

    /** As {@link #json}, for a value that is no part of the protocol, so that its keys and ids are masked too. */
    Json data(Json json) {
        return frames.everywhere(json, true, true);
    }

    /** The record without its secrets; the same object if it held none. */
    public Traffic traffic(Traffic traffic) {
        return frames.traffic(traffic);
    }

    /** Whether a variable is a secret by its name, or holds one under a name that is no part of a system's set-up. */
    public boolean isSecret(String name, String value) {
        return SecretNames.isSecret(name)
                || (!SET_UP.contains(name) && !text(value).equals(value));
    }

    KnownSecrets known() {
        return known;
    }

    /** Sets the bits of the characters that {@link #text} hides. */
    void mark(String text, BitSet secret) {
        known.mark(text, secret);
        UrlCredentials.mark(text, secret);
    }

    /** The text with one mask for each run of marked characters; the same object if there is none. */
    static String hide(String text, BitSet secret) {
        if (secret.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (int from = secret.nextSetBit(0); from >= 0; from = secret.nextSetBit(copied)) {
            masked.append(text, copied, from).append(MASK);
            copied = secret.nextClearBit(from);
        }
        return masked.append(text, copied, text.length()).toString();
    }
}
