package dev.reins.store.settings;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.reins.client.json.Json;
import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.SecretsFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An editor that goes by the schema marks what the loader marks. */
class SchemaTest {
    private static final List<Json> TYPES = List.of(
            Json.of(true), Json.of(-1.5), Json.of("text"), Json.array(Json.array()), Json.object("odd", Json.array()));

    private SecretsFixture home;
    private String text;

    @BeforeEach
    void writeSchema(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
        text = Files.readString(SettingsSchema.write(home.environment));
    }

    @Test
    void schemaAndLoaderHaveTheSameKeysInTheSameSpellings() {
        for (ObjectType shape : ObjectType.values()) {
            String name = shape.name().toLowerCase(Locale.ROOT);
            Json definition = Json.parse(text).at("definitions", name);
            Map<String, String> spellings = new HashMap<>();
            definition.get("properties").fields().keySet().forEach(key -> spellings.put(key, key));
            definition.get("patternProperties").fields().forEach((pattern, target) -> {
                String key = target.get("$ref").string("").replace("#/definitions/" + name + "/properties/", "");
                if (!key.isEmpty()) {
                    Pattern.compile("\\w+")
                            .matcher(pattern)
                            .results()
                            .forEach(word -> spellings.put(word.group(), key));
                }
            });

            Map<String, String> accepted = new HashMap<>();
            shape.keysBySpelling()
                    .forEach((spelling, key) ->
                            accepted.put(spelling, key.spellings().getFirst()));
            assertThat(spellings).as(name).isEqualTo(accepted);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"own", "session-block", "desktop", "desktop-camel", "zed"})
    void schemaAndLoaderAgreeOnAFileAndOnEachValueOfAnotherType(String name) throws IOException {
        Schema schema =
                SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(text);
        Json sample = Json.parse(ClientSpellingsTest.sample(name));
        assertThat(schema.validate(sample.toString(), InputFormat.JSON)).isEmpty();

        for (Json changed : changes(sample)) {
            String objection = objection(changed);
            // A schema cannot follow a name to its definition.
            if (!objection.contains("is not defined")) {
                assertThat(schema.validate(changed.toString(), InputFormat.JSON).isEmpty())
                        .as("%s%nloader: %s", changed, objection)
                        .isEqualTo(objection.isEmpty());
            }
        }
    }

    private String objection(Json file) throws IOException {
        home.warnings.clear();
        try {
            for (McpSettings server : home.load(file.toString()).mcpServers()) {
                if (server instanceof McpSettings.RefusedServer entry
                        && !entry.refusal().contains("Reins cannot use")) {
                    return entry.refusal();
                }
            }
            return String.join("\n", home.warnings);
        } catch (UsageException e) {
            return e.getMessage();
        }
    }

    /** Each way of putting something else in the place of one value. */
    private static List<Json> changes(Json json) {
        List<Json> changes = new ArrayList<>(TYPES);
        json.fields().forEach((key, field) -> changes(field).forEach(change -> changes.add(json.with(key, change))));
        for (int i = 0; i < json.items().size(); i++) {
            for (Json change : changes(json.items().get(i))) {
                List<Json> items = new ArrayList<>(json.items());
                items.set(i, change);
                changes.add(Json.of(items));
            }
        }
        return changes;
    }
}
