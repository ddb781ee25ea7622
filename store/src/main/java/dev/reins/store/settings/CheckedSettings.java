package dev.reins.store.settings;

import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.secrets.SettingText;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The settings that a document gives, with what the editor and the secret migration need to know of its values.
 *
 * @param values each text that may refer to secrets
 * @param ownVariables for an argument of an MCP server, the names in that server's {@code env}, to which it may refer
 * @param serverMistakes those in MCP servers that are not disabled. The file loads all the same
 */
public record CheckedSettings(
        Settings settings,
        List<SettingText> values,
        Map<SettingText, Set<String>> ownVariables,
        List<PlaintextVariable> plaintexts,
        List<InvalidValueException> serverMistakes) {

    /** A string in an {@code env} or {@code headers} that refers to nothing, of the agent or server {@code owner}. */
    public record PlaintextVariable(String owner, SettingNode node, String value) {
        @Override
        public String toString() {
            return node.toString();
        }
    }

    /** Reads a document. A mistake in it is a {@link UsageException}. */
    public static CheckedSettings of(
            JsoncDocument document, ProcessEnvironment environment, Consumer<String> warnings) {
        return SettingsReader.read(document, environment, warnings);
    }

    /** Reads a document, and drops its warnings. */
    public static CheckedSettings of(JsoncDocument document, ProcessEnvironment environment) {
        return of(document, environment, _ -> {});
    }
}
