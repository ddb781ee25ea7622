package dev.reins.store.secrets;

import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncLocation;
import dev.reins.store.masking.ReferenceNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A text of the settings, such as the value of a variable or header. It may refer to <code>${secret:NAME}</code> and
 * <code>${env:NAME}</code>; <code>$${</code> stands for a plain <code>${</code>. An MCP server's may have further
 * {@link ServerReferenceParser}. What is looked up is not expanded again.
 */
public final class SettingText {
    private static final String SECRET = "${secret:";
    private static final String VARIABLE = "${env:";

    enum PartSource {
        TEXT,
        SECRET,
        VARIABLE,
        /** A variable of the server's own {@code env}, or else of the environment. */
        OWN_OR_VARIABLE,
        WORKSPACE,
        WORKSPACE_NAME,
        HOME,
        UNKNOWN
    }

    /** {@code fallback} stands in for a secret or variable that is missing or empty. */
    record ValuePart(
            PartSource source, String text, @Nullable List<ValuePart> fallback) {
        ValuePart(PartSource source, String text) {
            this(source, text, null);
        }

        static ValuePart of(String text) {
            return new ValuePart(PartSource.TEXT, text);
        }
    }

    /**
     * What references are filled in from.
     *
     * @param own the variables that are set for the program that gets the value
     */
    public record ReferenceScope(Secrets secrets, Path workspace, Map<String, String> own) {
        /** For a value that can refer only to secrets and the environment. */
        public ReferenceScope(Secrets secrets) {
            this(secrets, Path.of(""), Map.of());
        }
    }

    private final JsoncLocation location;
    private final List<ValuePart> parts;

    SettingText(JsoncLocation location, List<ValuePart> parts) {
        this.location = location;
        this.parts = parts;
    }

    /** Reads the references in a text, and looks nothing up. */
    public static SettingText parse(String text, JsoncLocation location, Consumer<String> warnings) {
        List<ValuePart> parts = new ArrayList<>();
        StringBuilder plain = new StringBuilder();
        boolean stray = false;
        int at = 0;
        while (at < text.length()) {
            boolean secret = text.startsWith(SECRET, at);
            if (text.startsWith("$${", at)) {
                plain.append("${");
                at += 3;
            } else if (secret || text.startsWith(VARIABLE, at)) {
                int end = text.indexOf('}', at);
                int start = at + (secret ? SECRET : VARIABLE).length();
                String name = end < 0 ? "" : text.substring(start, end).strip();
                if (name.isEmpty()) {
                    throw location.mistake("has an unfinished reference. Write ${secret:NAME} or ${env:NAME}.");
                }
                parts.add(ValuePart.of(plain.toString()));
                parts.add(new ValuePart(secret ? PartSource.SECRET : PartSource.VARIABLE, name));
                plain.setLength(0);
                at = end + 1;
            } else {
                stray |= text.startsWith("${", at);
                plain.append(text.charAt(at++));
            }
        }
        if (stray) {
            warnings.accept(location.message("has a ${ that is passed on as it is. Write ${env:NAME} for a variable,"
                    + " ${secret:NAME} for a secret, or $${ for plain text."));
        }
        parts.add(ValuePart.of(plain.toString()));
        return new SettingText(location, parts);
    }

    /** The whole value of one secret. */
    public static SettingText secret(String name, JsoncLocation location) {
        return new SettingText(location, List.of(new ValuePart(PartSource.SECRET, name)));
    }

    /** The text that refers to a secret. */
    public static String reference(String name) {
        return SECRET + name + "}";
    }

    /** The value itself; null if it refers to anything. */
    public @Nullable String plain() {
        ValuePart first = parts.getFirst();
        return parts.size() == 1 && first.source() == PartSource.TEXT ? first.text() : null;
    }

    public JsoncLocation location() {
        return location;
    }

    /** The names of the secrets that it refers to. */
    public List<String> secrets() {
        return textsOf(PartSource.SECRET);
    }

    /** The names of the environment variables that it refers to. */
    public List<String> variables() {
        return textsOf(PartSource.VARIABLE, PartSource.OWN_OR_VARIABLE);
    }

    /** Whether the secret or variable of this name has to be there, as nothing can stand in for it. */
    public boolean needs(String name) {
        return parts.stream().anyMatch(part -> part.text().equals(name) && part.fallback() == null);
    }

    /** A reference that nothing can fill in, as a message may show it; null if there is none. */
    public @Nullable String unknownReference() {
        List<String> unknown = parts.size() == 1 ? List.of() : textsOf(PartSource.UNKNOWN);
        return unknown.isEmpty() ? null : unknown.getFirst();
    }

    private List<String> textsOf(PartSource... sources) {
        Stream<ValuePart> wanted = all(parts).filter(part -> List.of(sources).contains(part.source()));
        return wanted.map(ValuePart::text).toList();
    }

    private static Stream<ValuePart> all(List<ValuePart> parts) {
        return parts.stream()
                .flatMap(part -> Stream.concat(
                        Stream.of(part), part.fallback() == null ? Stream.empty() : all(part.fallback())));
    }

    /** The value with an x for each reference, by which its form can be checked. */
    public String outline() {
        StringBuilder outline = new StringBuilder();
        for (ValuePart part : parts) {
            outline.append(part.source() == PartSource.TEXT ? part.text() : "x");
        }
        return outline.toString();
    }

    /** The value with its references looked up. A missing one is a {@link UsageException} that names the field. */
    public String resolve(Secrets secrets) {
        return resolve(new ReferenceScope(secrets));
    }

    /** As {@link #resolve(Secrets)}, for an MCP server's. */
    public String resolve(ReferenceScope scope) {
        return resolve(parts, scope);
    }

    private String resolve(List<ValuePart> some, ReferenceScope scope) {
        StringBuilder value = new StringBuilder();
        for (ValuePart part : some) {
            value.append(
                    switch (part.source()) {
                        case TEXT -> part.text();
                        case SECRET -> fromKeychain(part, scope);
                        case VARIABLE, OWN_OR_VARIABLE -> fromEnvironment(part, scope);
                        case WORKSPACE -> scope.workspace().toString();
                        case WORKSPACE_NAME -> scope.workspace().toFile().getName();
                        case HOME -> scope.secrets().home();
                        case UNKNOWN -> throw location.mistake("has " + part.text() + ", which Reins cannot fill in.");
                    });
        }
        return value.toString();
    }

    private String fromKeychain(ValuePart part, ReferenceScope scope) {
        String name = part.text();
        String value = null;
        try {
            value = scope.secrets().find(name);
        } catch (UsageException e) {
            if (part.fallback() == null) {
                refuseToken(name, "secret");
                throw location.mistake("needs the secret " + name + ". " + e.getMessage());
            }
        }
        if (value == null && part.fallback() != null) {
            return resolve(part.fallback(), scope);
        } else if (value == null) {
            refuseToken(name, "secret");
            throw location.mistake("needs the secret " + name + ", which is not in the keychain. Run `reins secret set "
                    + (name.contains(" ") ? "'" + name + "'" : name) + "`.");
        }
        return value;
    }

    private String fromEnvironment(ValuePart part, ReferenceScope scope) {
        String name = part.text();
        String own = part.source() == PartSource.OWN_OR_VARIABLE ? scope.own().get(name) : null;
        String value = own != null ? own : scope.secrets().variable(name);
        if ((value == null || value.isEmpty()) && part.fallback() != null) {
            return resolve(part.fallback(), scope);
        } else if (value == null) {
            refuseToken(name, "variable");
            throw location.mistake("needs the environment variable " + name
                    + ", which is not set. Export it, or put it in a file named with --env-file.");
        }
        return value;
    }

    /** For a name that was not found, before a message repeats it. */
    private void refuseToken(String name, String kind) {
        if (ReferenceNames.looksLikeToken(name)) {
            throw location.mistake("refers to a " + kind + " that was not found, and whose name looks like a token."
                    + " If it is one, keep it with `reins secret set NAME` and write ${secret:NAME} in its place.");
        }
    }

    @Override
    public String toString() {
        return location.toString();
    }
}
