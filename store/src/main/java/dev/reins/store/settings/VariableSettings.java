package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncLocation;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.secrets.SettingText;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The variables of an {@code env} or a {@code headers}, before their secrets are looked up. */
public final class VariableSettings {

    private final Map<String, SettingText> values;

    private VariableSettings(Map<String, SettingText> values) {
        this.values = values;
    }

    /** Reads the {@code env} or the {@code headers} of an object. {@code ownerName} is what its secrets are named after. */
    static VariableSettings read(String ownerName, SettingNode owner, String setting, ReadContext context) {
        owner.requireAgreement(setting);
        Map<String, SettingNode> nodes = new HashMap<>();
        Map<String, SettingText> values = new LinkedHashMap<>();
        for (SettingNode node : owner.members(setting)) {
            SettingNode earlier = nodes.putIfAbsent(node.name(), node);
            SettingNode.agreed(earlier, node);
            if (node.namesSecret()) {
                context.values.add(SettingText.secret(node.nonBlank(), node.location()));
                values.put(checkedName(node), context.values.getLast());
            } else if (earlier == null) {
                SettingText value = context.value(node.scalarText(), node, owner.type == ObjectType.MCP_SERVER);
                values.put(checkedName(node), value);
                String plain = value.plain();
                if (plain != null && !plain.isEmpty() && node.json().isString()) {
                    context.plaintexts.add(new CheckedSettings.PlaintextVariable(ownerName, node, plain));
                }
            }
        }
        return new VariableSettings(values);
    }

    private static String checkedName(SettingNode variable) {
        for (char c : variable.name().toCharArray()) {
            if (c == '=' || c <= ' ') {
                throw variable.entry.mistake("has a space or an = in its name. Give the name and the value apart.");
            }
        }
        return variable.name();
    }

    /** The values, looked up. A missing secret is a {@link UsageException}. */
    public Map<String, String> resolve(Secrets secrets) {
        return resolve(new SettingText.ReferenceScope(secrets));
    }

    Map<String, String> resolve(SettingText.ReferenceScope scope) {
        Map<String, String> resolved = new LinkedHashMap<>();
        for (Map.Entry<String, SettingText> entry : values.entrySet()) {
            resolved.put(entry.getKey(), entry.getValue().resolve(scope));
        }
        return resolved;
    }

    JsoncLocation locationOf(String name) {
        return requireNonNull(values.get(name)).location();
    }

    Set<String> names() {
        return values.keySet();
    }

    /** Those that stand in the file as they are. */
    Map<String, String> plain() {
        Map<String, String> plain = new LinkedHashMap<>();
        values.forEach((name, value) -> plain.put(name, requireNonNullElse(value.plain(), "")));
        return plain;
    }

    @Override
    public String toString() {
        return values.keySet().toString();
    }
}
