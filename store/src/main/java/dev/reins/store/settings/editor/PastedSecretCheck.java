package dev.reins.store.settings.editor;

import dev.reins.client.json.Json;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.ReferenceNames;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Refuses a secret that was pasted where a form wants a name, since names are saved and shown in clear. */
final class PastedSecretCheck {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(secret|env):([^{}]+)}");

    /** One part of a name such as OAUTH2_CLIENT_ID or K8S_TOKEN. A key in capitals is longer, or has more numbers. */
    private static final Pattern USUAL_PART = Pattern.compile("(?=.{0,16}$)[A-Z]*(\\d{1,4}[A-Z]*)?");

    private PastedSecretCheck() {}

    /** Throws a {@link FormFieldException}, which never repeats what was typed. */
    static void refuseIn(Json changes, ProcessEnvironment environment) {
        changes.fields().forEach((id, change) -> {
            boolean inFile = change.get("source").string("").equals("file");
            if (id.matches("(env|headers)\\..*") && change.get("value").isString() && !inFile) {
                check(id, change, environment);
            }
        });
    }

    private static void check(String id, Json change, ProcessEnvironment environment) {
        if (ReferenceNames.looksLikeToken(id.substring(id.indexOf('.') + 1))) {
            throw new FormFieldException(id, "This name may be the secret itself. Put that in the field beside it.");
        }
        String typed = change.get("value").string("").strip();
        Matcher reference = REFERENCE.matcher(typed);
        boolean refused;
        if (typed.matches(VariableFields.REFERENCE) && reference.find()) {
            refused = ReferenceNames.looksLikeToken(reference.group(2).strip())
                    || (reference.group(1).equals("env") && !isVariable(reference.group(2), environment));
        } else {
            refused = change.get("source").string("").equals("env") && !isVariable(typed.replace("$", ""), environment);
        }
        if (refused) {
            throw new FormFieldException(
                    id,
                    "This may be the secret itself, and would be saved in clear. Enter the name of a variable that holds it,"
                            + " such as API_TOKEN, or choose Keychain. An unusual name has to be set where Reins runs.");
        }
    }

    private static boolean isVariable(String name, ProcessEnvironment environment) {
        return environment.env().containsKey(name.strip())
                || Stream.of(name.strip().split("_", -1)).allMatch(USUAL_PART.asMatchPredicate());
    }
}
