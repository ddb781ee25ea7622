package dev.reins.store.settings.editor;

import static java.util.Objects.requireNonNullElse;

import dev.reins.store.masking.Masker;
import dev.reins.store.secrets.SettingText;
import dev.reins.store.settings.editor.PendingSecrets.PendingSecret;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A {@code url} as it is written. Its user, password and query values are taken for secrets, which are never shown. */
record CredentialUrl(String text) {
    private record UrlCredential(String label, int from, int to) {}

    private static final Pattern REFERENCE = Pattern.compile("\\$\\{[^}]*}");
    private static final Pattern PARAMETER = Pattern.compile("[?&#](?:([^=&#]*)=)?([^&#]*)");

    /** A password may hold a slash by mistake, and a path may hold an {@code @} rightly. */
    private static final Pattern USER = Pattern.compile("^(?:\\w+://)?+([^/?#]+|[^/?#:\\[]*:(?!\\d+[/?#]).*)@");

    /** What names a seat in a room. */
    private static final Set<String> PUBLIC = Set.of("room", "session", "peer_id", "peer_name", "role", "replay");

    String shown() {
        return replace((_, value) -> value.matches("\\$\\{(env:)?[^}:]*}") ? value : Masker.MASK);
    }

    boolean hasPlaintext() {
        return credentials().stream().anyMatch(each -> isPlaintext(text.substring(each.from(), each.to())));
    }

    /** This URL with the values of an earlier one wherever it has the mask that was shown for them. */
    String unmasked(CredentialUrl earlier) {
        List<UrlCredential> known = earlier.credentials();
        List<UrlCredential> used = new ArrayList<>();
        String whole = replace((label, value) -> {
            if (!value.contains(Masker.MASK)) {
                return value;
            }
            Stream<UrlCredential> fitting = known.stream().filter(each -> each.label.equals(label));
            UrlCredential old = fitting.findFirst().orElse(null);
            if (old == null || !value.equals(Masker.MASK)) {
                throw new FormFieldException("url", "No saved value fits this ***. Type the value in its place.");
            }
            known.remove(old);
            used.add(old);
            return earlier.text.substring(old.from(), old.to());
        });
        for (UrlCredential left : known) {
            if (used.stream().anyMatch(each -> each.label().equals(left.label()))) {
                throw new FormFieldException(
                        "url", "More than one saved value fits this ***. Type the value in its place.");
            }
        }
        return whole;
    }

    /** This URL with references in the place of its plaintext. What {@code earlier} had was not typed just now. */
    String withReferences(String owner, CredentialUrl earlier, PendingSecrets pending) {
        return replace((label, value) -> {
            boolean typed = !earlier.text.contains(value);
            return isPlaintext(value) && (typed || pending.movesPlaintext())
                    ? SettingText.reference(pending.add(owner, "url-" + label, new PendingSecret("url", value, typed)))
                    : value;
        });
    }

    private static boolean isPlaintext(String value) {
        return !REFERENCE.matcher(value).find();
    }

    private String replace(BinaryOperator<String> byLabelAndValue) {
        StringBuilder replaced = new StringBuilder();
        int copied = 0;
        for (UrlCredential each : credentials()) {
            replaced.append(text, copied, each.from())
                    .append(byLabelAndValue.apply(each.label(), text.substring(each.from(), each.to())));
            copied = each.to();
        }
        return replaced.append(text, copied, text.length()).toString();
    }

    private List<UrlCredential> credentials() {
        // The name of a secret may hold the marks that divide a URL.
        Matcher references = REFERENCE.matcher(text);
        String blanked = references.replaceAll(match -> "x".repeat(match.group().length()));
        List<UrlCredential> found = new ArrayList<>();
        Matcher user = USER.matcher(blanked);
        if (user.find()) {
            found.add(new UrlCredential("user", user.start(1), user.end(1)));
        }
        Matcher parameter = PARAMETER.matcher(blanked).region(found.isEmpty() ? 0 : user.end(), blanked.length());
        while (parameter.find()) {
            String name = requireNonNullElse(parameter.group(1), "query");
            if (!PUBLIC.contains(name) && !parameter.group(2).isEmpty()) {
                found.add(new UrlCredential(name, parameter.start(2), parameter.end(2)));
            }
        }
        return found;
    }

    @Override
    public String toString() {
        return shown();
    }
}
