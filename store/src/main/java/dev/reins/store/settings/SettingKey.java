package dev.reins.store.settings;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One row of {@link ObjectType}: a key's spellings, the setting that it stands for, and how its value is laid out.
 *
 * @param name the canonical name, by which readers and the editor know the setting
 * @param spellings each may also be written in camelCase
 * @param type of the value, or of each of its members; null for strings, numbers and booleans
 */
record SettingKey(
        String name,
        List<String> spellings,
        ValueLayout layout,
        @Nullable ObjectType type) {
    /** How a key's value holds what it sets. */
    enum ValueLayout {
        SINGLE,
        LIST,
        SINGLE_OR_LIST,
        /** An object keyed by name. */
        MAP,
        /** An object keyed by name, or an array of objects that have a {@code name}. */
        MAP_OR_LIST,
        /** An object keyed by name, or an array of {@code name} and {@code value}. */
        VARIABLES,
        /** Further variables, each with the bare name of a secret as its value. */
        SECRET_NAMES,
        /** Further rules, each of which joins the list that its {@code decision} names. */
        TRUST_RULES,
        /** An object whose keys count as those of the object around it. */
        WRAPPER,
        SINGLE_OR_WRAPPER
    }

    /** The keys that are added to another client's file in that client's spelling, which is the second. */
    private static final Set<String> RESPELLED =
            Set.of("default_agent", "templates", "default_template", "agent", "effort");

    /** {@code spellings} are divided by {@code |}, and the first is the canonical name. */
    static SettingKey key(String spellings, ValueLayout layout, @Nullable ObjectType type) {
        List<String> words = List.of(spellings.split("\\|", -1));
        return new SettingKey(words.getFirst(), words, layout, type);
    }

    static SettingKey key(String spellings, ValueLayout layout) {
        return key(spellings, layout, null);
    }

    static SettingKey key(String spellings, ObjectType type) {
        return key(spellings, ValueLayout.SINGLE, type);
    }

    static SettingKey key(String spellings) {
        return key(spellings, ValueLayout.SINGLE, null);
    }

    /** This key as another client's way to a setting of ours. */
    SettingKey as(String canonicalName) {
        return new SettingKey(canonicalName, spellings, layout, type);
    }

    /** Whether its members only add to a setting, in a form in which Reins writes none. */
    boolean isSupplement() {
        return layout == ValueLayout.SECRET_NAMES || layout == ValueLayout.TRUST_RULES;
    }

    /** Whether what it holds belongs under other keys. */
    boolean isRelocated() {
        return isSupplement() || layout == ValueLayout.WRAPPER || layout == ValueLayout.SINGLE_OR_WRAPPER;
    }

    String spellingToWrite(boolean inOtherClientsFile) {
        return spellings.get(inOtherClientsFile && RESPELLED.contains(name) ? 1 : 0);
    }
}
