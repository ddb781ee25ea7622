package dev.reins.store.settings;

import dev.reins.store.input.Spelling;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
import dev.reins.store.settings.SettingKey.ValueLayout;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Maps a settings document, in any client's spellings, to a tree of {@link SettingNode}s in one pass. It warns of unknown keys
 * and throws nothing: a node keeps its mistake until it is read, so one MCP server's costs the others nothing, and the editor
 * can still show that server.
 */
final class SettingsTreeBuilder {
    private final Map<ObjectType, Map<String, SettingKey>> spellings = new HashMap<>();
    private final Consumer<String> warnings;

    private SettingsTreeBuilder(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    static SettingNode build(JsoncDocument document, Consumer<String> warnings) {
        return new SettingsTreeBuilder(warnings).single(document.top(), SettingKey.key("", ObjectType.TOP), "");
    }

    private SettingNode single(JsoncNode source, SettingKey key, String name) {
        SettingNode node = new SettingNode(source, key, key.type(), name);
        String shorthand = node.shorthand();
        if (shorthand != null) {
            node.add(shorthand, single(source, SettingKey.key(shorthand), ""));
        } else if (key.type() != null && source.json().isObject()) {
            try {
                addFields(node, key.type());
            } catch (InvalidValueException mistake) {
                node.defer(mistake);
            }
        }
        return node;
    }

    private void addFields(SettingNode object, ObjectType type) {
        Map<String, SettingKey> known = spellings.get(type);
        if (known == null) {
            known = type.keysBySpelling();
            spellings.put(type, known);
        }
        Map<JsoncNode, SettingKey> relocated = new LinkedHashMap<>();
        for (Map.Entry<String, JsoncNode> field : object.source.fields().entrySet()) {
            SettingKey key = known.get(field.getKey());
            JsoncNode value = field.getValue();
            if (key == null) {
                reportUnknown(object, field.getKey(), value, known.keySet());
            } else if (value.json().isNull()) {
                if (type == ObjectType.RULE) {
                    throw value.location().mistake("is null. Fill it in, or leave it out to match anything.");
                }
            } else if (key.isRelocated()) {
                relocated.put(value, key);
            } else {
                boolean single = key.layout() == ValueLayout.SINGLE;
                object.add(key.name(), single ? single(value, key, "") : collection(value, key));
            }
        }
        // What stands in its own place comes first, and the rest follows in the order of the table.
        for (SettingKey key : type.keys) {
            for (Map.Entry<JsoncNode, SettingKey> field : relocated.entrySet()) {
                if (field.getValue().spellings().equals(key.spellings())) {
                    relocate(field.getKey(), key, object);
                }
            }
        }
        if (type == ObjectType.AGENT) {
            liftReviewer(object);
        }
    }

    /** To pass over a key among the rules could widen a rule or drop it, one of the sandbox could leave that off, and a warning is too easily missed. */
    private void reportUnknown(SettingNode object, String key, JsoncNode value, Set<String> known) {
        if (JsoncDocument.isCommentKey(key)) {
            return;
        }
        String lower = key.strip().toLowerCase(Locale.ROOT).replace('-', '_');
        String hint = known.contains(lower) ? "" : Spelling.hint(key, known);
        hint = hint.isEmpty() ? Spelling.hint(lower, known) : hint;
        if (object.type == ObjectType.RULE || object.type == ObjectType.TRUST_RULE) {
            throw value.location().mistake(("is an unknown key in a rule. " + hint).strip());
        } else if (object.type == ObjectType.SANDBOX) {
            throw value.location().mistake(("is an unknown key of the sandbox. " + hint).strip());
        } else if (object.type == ObjectType.PERMISSIONS
                && !value.json().items().isEmpty()) {
            throw value.location()
                    .mistake("is an unknown key, and may hold rules. " + hint + "Rules go under allow, ask or deny.");
        }
        warnings.accept(value.location().message(("is an unknown key, and is ignored. " + hint).strip()));
    }

    private SettingNode collection(JsoncNode source, SettingKey key) {
        SettingNode collection = new SettingNode(source, key, null, "");
        ValueLayout layout = key.layout();
        boolean array = source.json().isArray();
        boolean keyed = layout == ValueLayout.MAP
                || layout == ValueLayout.SECRET_NAMES
                || (layout == ValueLayout.VARIABLES && !array)
                || (layout == ValueLayout.MAP_OR_LIST && source.json().isObject());
        if (layout == ValueLayout.SINGLE_OR_LIST && !array) {
            collection.members.add(single(source, key, ""));
        } else if (keyed ? !source.json().isObject() : !array) {
            collection.defer(source.expected(keyed ? JsoncNode.OBJECT : "an array, in [ ]"));
        } else if (keyed) {
            addKeyed(collection);
        } else if (layout == ValueLayout.VARIABLES) {
            addPairs(collection);
        } else {
            for (JsoncNode item : source.items()) {
                collection.members.add(single(item, key, item.json().get("name").string("")));
            }
        }
        return collection;
    }

    private void addKeyed(SettingNode collection) {
        for (Map.Entry<String, JsoncNode> field : collection.source.fields().entrySet()) {
            if (field.getKey().isBlank()) {
                collection.defer(collection.mistake("has an entry with an empty name. Give it one."));
            }
            if (!field.getValue().json().isNull() && !JsoncDocument.isCommentKey(field.getKey())) {
                collection.members.add(single(field.getValue(), collection.key, field.getKey()));
            }
        }
    }

    private void addPairs(SettingNode collection) {
        Map<String, SettingNode> byName = new HashMap<>();
        for (JsoncNode item : collection.source.items()) {
            SettingNode pair = single(item, SettingKey.key("", ObjectType.PAIR), "");
            for (SettingNode value : pair.all("value")) {
                SettingNode variable = single(
                        value.source, collection.key, item.json().get("name").string(""));
                variable.entry = item.location();
                collection.members.add(variable);
            }
            try {
                SettingNode name = pair.get("name");
                SettingNode value = pair.get("value");
                if (name == null || value == null) {
                    throw pair.mistake("needs both a name and a value. Add the one that is missing.");
                }
                SettingNode earlier = byName.put(name.nonBlank(), value);
                if (earlier != null) {
                    throw name.mistake(
                            "repeats the name on line " + earlier.location().line() + ". Keep one of the two.");
                }
            } catch (InvalidValueException mistake) {
                collection.defer(mistake);
            }
        }
    }

    private void relocate(JsoncNode source, SettingKey key, SettingNode object) {
        if (key.layout() == ValueLayout.SECRET_NAMES) {
            object.add(key.name(), collection(source, key));
        } else if (key.layout() == ValueLayout.TRUST_RULES) {
            for (SettingNode rule : collection(source, key).members()) {
                SettingNode list = new SettingNode(source, key, null, "");
                list.members.add(rule);
                object.add(decisionOf(rule), list);
            }
        } else if (source.json().isObject()) {
            SettingNode wrapper = single(source, key, "");
            for (Map.Entry<String, List<SettingNode>> setting : wrapper.fields.entrySet()) {
                for (SettingNode value : setting.getValue()) {
                    object.add(setting.getKey(), value);
                }
            }
            if (key.layout() == ValueLayout.SINGLE_OR_WRAPPER) {
                object.wrapper = wrapper;
            }
        } else if (key.layout() == ValueLayout.SINGLE_OR_WRAPPER) {
            object.add(key.name(), new SettingNode(source, key, null, ""));
        } else {
            throw source.expected(JsoncNode.OBJECT);
        }
    }

    private static String decisionOf(SettingNode trustRule) {
        if (!trustRule.json().isObject()) {
            throw trustRule.expected("a rule such as {\"tool_name\": \"grep\", \"decision\": \"allow\"}");
        }
        SettingNode decision = trustRule.get("decision");
        if (trustRule.get("tool") == null || decision == null) {
            throw trustRule.mistake("needs a tool_name and a decision.");
        } else if (trustRule.text("kind") == null) {
            trustRule.fields.remove("kind");
        }
        return decision.oneOf(List.of("allow", "ask", "deny"), "allow, ask or deny");
    }

    /** An agent's reviewer may also stand in its {@code permissions}. The two need not agree: the agent's own key wins. */
    private static void liftReviewer(SettingNode agent) {
        agent.requireAgreement("review_agent");
        SettingNode permissions = agent.object("permissions");
        permissions.requireAgreement("review_agent");
        for (SettingNode reviewer : permissions.all("review_agent")) {
            agent.add("review_agent", reviewer);
        }
        permissions.fields.remove("review_agent");
    }
}
