package dev.reins.store.masking;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.SecretNames;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Teaches a {@link Masker} the secrets of a client other than Reins, which can be told only from the traffic. One thread owns
 * it.
 */
public final class ClientSecrets {
    private static final Set<String> SIGN_IN =
            Set.of(AcpMethods.AUTHENTICATE, AcpMethods.AUTH_LOGIN, AcpMethods.PROVIDERS_SET);
    private static final Pattern STRING_FIELD =
            Pattern.compile("\"([\\w.-]{1,64})\"\\s*+:\\s*+\"(?:[^\"\\\\]++|\\\\.)*+\"?");

    private final Masker masker;

    /** The secret fields of the forms that are open, by the id of their request. */
    private final Map<Json, List<String>> forms = new HashMap<>();

    public ClientSecrets(Masker masker) {
        this.masker = masker;
    }

    /** Takes each frame of both sides, in order, before it is masked. */
    public void learn(Traffic traffic) {
        Json frame = traffic.json();
        Json params = frame.get("params");
        String method = frame.get("method").string("");
        if (traffic.source() == Traffic.Source.AGENT) {
            noteForm(frame.get("id"), params.at("requestedSchema", "properties"));
        } else if (method.isEmpty()) {
            for (String field : requireNonNullElse(forms.remove(frame.get("id")), List.<String>of())) {
                remember(frame.at("result", "content", field));
            }
        } else {
            named(SIGN_IN.contains(method) || method.startsWith("_") ? params : params.get("_meta"));
        }
    }

    /** A line of the client's that could not be read, without the strings that would have been masked in a frame. */
    public static String withoutValues(String line) {
        return STRING_FIELD.matcher(line).replaceAll(field -> {
            boolean secret = field.group(1).equals("value") || SecretNames.isSecret(field.group(1));
            return secret ? "\"$1\":\"" + Masker.MASK + "\"" : "$0";
        });
    }

    private void noteForm(Json id, Json properties) {
        properties.fields().forEach((name, property) -> {
            if (isMarkedSecret(property.get("_meta"))) {
                forms.computeIfAbsent(id, _ -> new ArrayList<>()).add(name);
            }
        });
    }

    private static boolean isMarkedSecret(Json meta) {
        return meta.fields().keySet().stream()
                .anyMatch(key -> meta.get(key).isTrue() ? SecretNames.isSecret(key) : isMarkedSecret(meta.get(key)));
    }

    private void named(Json json) {
        if (SecretNames.isSecret(json.get("name").string(""))) {
            remember(json.get("value"));
        }
        json.items().forEach(this::named);
        json.fields().forEach((name, value) -> {
            if (SecretNames.isSecret(name)) {
                remember(value);
            }
            named(value);
        });
    }

    private void remember(Json value) {
        if (value.isString()) {
            masker.remember(value.string(""));
        }
    }
}
