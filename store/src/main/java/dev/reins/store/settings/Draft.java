package dev.reins.store.settings;

import dev.reins.client.json.Json;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A document that loads, on its way to another. It finds settings by our spelling wherever the file has them. */
final class Draft {
    /** The keys that a file with {@code agent_servers} alone gets in the spelling of the client that it comes from. */
    private static final Set<String> RESPELLED =
            Set.of("default_agent", "templates", "default_template", "agent", "effort");

    private final Map<ObjectType, Map<String, String>> spellings = new HashMap<>();
    private final boolean foreign;
    private final List<UndoableRemoval.RemovedMember> removed = new ArrayList<>();
    private JsoncDocument document;

    Draft(JsoncDocument document) {
        this.document = document;
        Json top = at(List.of()).value();
        this.foreign = !top.get("agents").hasValue()
                && (top.get("agent_servers").hasValue()
                        || top.get("agentServers").hasValue());
    }

    JsoncDocument document() {
        return document;
    }

    void edit(UnaryOperator<JsoncDocument> edit) {
        document = edit.apply(document);
    }

    /** Removes a member that a person has asked to delete, and so may want back. */
    void delete(List<Object> path) {
        removed.add(new UndoableRemoval.RemovedMember(document, path));
        document = document.remove(path);
    }

    List<UndoableRemoval.RemovedMember> removed() {
        return List.copyOf(removed);
    }

    /** An entry stands more than once where two spellings of its collection both have it. */
    Map<String, List<Entry>> entries(SettingsForm form) {
        if (form == SettingsForm.GENERAL) {
            return Map.of("", List.of(general()));
        } else if (form == SettingsForm.HOOKS) {
            return HookEntries.of(this);
        }
        Map<String, List<Entry>> entries = new LinkedHashMap<>();
        for (Spot collection : general().present(form.collections())) {
            for (Spot member : collection.members()) {
                entries.computeIfAbsent(member.name(), _ -> new ArrayList<>())
                        .add(new Entry(form, member.name(), member.path(), ""));
            }
        }
        return entries;
    }

    /** {@code place} tells the entry from others of the same content, where its name does not. */
    Entry entry(SettingsForm form, String name, Spot spot, String place) {
        return new Entry(form, name, spot.path(), place);
    }

    Entry general() {
        return new Entry(SettingsForm.GENERAL, "", List.of(), "");
    }

    private Spot at(List<Object> path) {
        JsoncNode node = document.at(path);
        return Spot.at(path, node == null ? Json.object() : node.json());
    }

    private void put(Spot spot, Json value) {
        writeOut(spot);
        document = document.put(spot.path(), value);
    }

    private void writeOut(Spot spot) {
        Spot shorthand = spot.shorthand();
        if (shorthand != null) {
            document = document.put(shorthand.path(), shorthand.value());
        }
    }

    /** One object of the file that has a form. Its path holds until an entry is added, renamed or removed. */
    final class Entry {
        final SettingsForm form;
        final String name;
        final List<Object> path;
        private final String place;

        private Entry(SettingsForm form, String name, List<Object> path, String place) {
            this.form = form;
            this.name = name;
            this.path = path;
            this.place = place;
        }

        Draft draft() {
            return Draft.this;
        }

        Json json() {
            return at(path).value();
        }

        /** The stamp of the whole entry. No two hooks have the same. */
        String stamp(StampHasher stamps) {
            return stamps.of(Json.array(place, json()));
        }

        /** The spots that hold a value, in the order of the routes. */
        List<Spot> present(List<String> routes) {
            return spots(routes).stream().filter(Spot::exists).toList();
        }

        Json get(String route) {
            return get(List.of(route));
        }

        Json get(List<String> routes) {
            return present(routes).stream().map(Spot::value).findFirst().orElse(Json.ABSENT);
        }

        /**
         * Where a value belongs: wherever it is, or else where the fewest keys are missing. Two equal objects that set the
         * same thing have to stay equal.
         */
        List<Spot> homes(List<String> routes) {
            List<Spot> spots = spots(routes);
            Spot best = Collections.min(spots, Comparator.comparingInt(Spot::missing));
            return spots.stream()
                    .filter(spot -> spot.missing() == best.missing()
                            && (spot.exists() || spot.nearest().equals(best.nearest())))
                    .toList();
        }

        void set(String route, Json value) {
            set(List.of(route), value);
        }

        /** No value removes the key. */
        void set(List<String> routes, Json value) {
            for (Spot spot : value.hasValue() ? homes(routes) : present(routes)) {
                if (!value.hasValue()) {
                    writeOut(spot);
                    document = document.remove(spot.path());
                } else if (spot.value().isArray() && value.isArray()) {
                    document = document.putItems(spot.path(), value.items());
                } else if (!spot.value().equals(value)) {
                    put(spot, value);
                }
            }
        }

        /** Adds to an array, which is made if it is missing. */
        void add(Spot array, Json item) {
            if (!array.exists()) {
                put(array, Json.array());
            }
            document = document.add(array.path(), item);
        }

        private List<Spot> spots(List<String> routes) {
            List<Spot> spots = new ArrayList<>();
            for (String route : routes) {
                follow(at(path), form.shape, List.of(nested(route).split("\\.", -1)), spots);
            }
            return spots;
        }

        /** Zed used to have a server's program, arguments and variables in one object under {@code command}. */
        private String nested(String route) {
            if (form != SettingsForm.SERVERS || !json().get("command").isObject()) {
                return route;
            }
            return switch (route) {
                case "command" -> "command.path";
                case "args", "env" -> json().get(route).hasValue() ? route : "command." + route;
                default -> route;
            };
        }

        private void follow(Spot from, ObjectType shape, List<String> keys, List<Spot> found) {
            String key = keys.getFirst();
            Spot object = from.asObject(shape);
            List<String> words = spellings.computeIfAbsent(shape, ObjectType::spellings).entrySet().stream()
                    .filter(spelling -> spelling.getValue().equals(key))
                    .map(Map.Entry::getKey)
                    .toList();
            List<Spot> spelled =
                    words.stream().map(object::member).filter(Spot::exists).toList();
            for (Spot spot : spelled.isEmpty() ? List.of(object.member(newSpelling(key, words))) : spelled) {
                if (keys.size() == 1) {
                    found.add(spot);
                } else {
                    follow(spot, ObjectType.under(key), keys.subList(1, keys.size()), found);
                }
            }
        }

        private String newSpelling(String key, List<String> words) {
            return words.stream()
                    .filter(word -> foreign && RESPELLED.contains(key) && word.contains("_") && !word.equals(key))
                    .findFirst()
                    .orElse(key);
        }
    }
}
