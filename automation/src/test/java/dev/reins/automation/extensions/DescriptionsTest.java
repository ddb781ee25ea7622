package dev.reins.automation.extensions;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.ClientMethod;
import dev.reins.client.failure.MethodException;
import dev.reins.client.json.Json;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescriptionsTest {
    private static final String YAML = """
            methods:
              - name: "custom/greet"
                description: "Grüße"
                params:
                  name: "string"
                  style: string
            """;
    private static final String LIST = """
            [{"name": "custom/greet", "description": "Grüße", "params": {"name": "string", "style": "string"}}]
            """;

    private static ExtensionsBuilder load(String file, byte[] content) {
        return Extensions.builder().load(file, new ByteArrayInputStream(content));
    }

    private static ExtensionsBuilder load(String file, String content) {
        return load(file, content.getBytes(UTF_8));
    }

    private static ClientMethod only(ExtensionsBuilder builder) {
        return builder.handle("custom/greet", params -> params)
                .build()
                .methods()
                .getFirst();
    }

    private static void assertRefused(String file, String content, String start) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> load(file, content))
                .withMessageStartingWith(start);
    }

    @Test
    void everyWayToWriteADescriptionGivesTheSameMethod() {
        Json params = Json.object("name", "string", "style", "string");
        assertThat(List.of(
                        load("e.yaml", YAML),
                        load("e.yml", "\uFEFF---\r\n" + YAML.replace("\n", "\r\n\r\n") + "---"),
                        load("e.yaml", YAML.getBytes(UTF_16)),
                        load("e.json", LIST),
                        load("E.JSON", "\uFEFF// Ours\r\n{\"methods\":\t" + LIST + ",}"),
                        Extensions.builder().describe("custom/greet", "Grüße", params)))
                .map(DescriptionsTest::only)
                .map(method -> method.description().with("name", method.name()))
                .containsOnly(Json.object("description", "Grüße", "params", params, "name", "custom/greet"));
    }

    @Test
    void aFaultIsNamedWithItsLine() {
        assertRefused(
                "e.yaml",
                YAML.replace("style: string", "style: text"),
                "e.yaml:6: The parameter style has the unknown type \"text\"");
        assertRefused("e.yaml", YAML.replace("style:", "name:"), "e.yaml:6: The key \"name\" is there twice");
        assertRefused("e.yaml", YAML.replace("      style", "\tstyle"), "e.yaml:6: This is not YAML");
        assertRefused("e.yaml", YAML.replace("description", "about"), "e.yaml:3: A method has name, description");
        assertRefused("e.yaml", YAML.replace("Grüße", " "), "e.yaml:3: The method custom/greet needs a description");
        assertRefused("e.yaml", YAML.replace("custom/", "fs/"), "e.yaml:2: The name fs/greet is reserved");
        assertRefused("e.yaml", YAML + "---\n" + YAML, "e.yaml:8: A second document");
        assertRefused(
                "e.yaml",
                YAML + "  - {name: _custom/greet, description: Again}",
                "e.yaml:7: The method _custom/greet is described already, in e.yaml:2");
        assertRefused(
                "e.yaml",
                YAML + "      age: {type: integer, minimum: '1'}",
                "e.yaml:7: For the parameter age, minimum must be a number");
        assertRefused("e.yaml", "", "e.yaml: Expected a list");
        assertRefused("e.json", "[\n{\"name\" \"a\"}]", "e.json:2: This is not JSON");
        assertRefused("e.json", "[\n{", "e.json:2: This is not JSON");
        assertRefused("e.json", LIST + LIST, "e.json:2: The file goes on");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> load("e.yaml", YAML.getBytes(ISO_8859_1)))
                .withMessage("e.yaml: The file is not UTF-8");
    }

    @Test
    void aFilePastALimitIsRefused() {
        assertRefused("e.yaml", "#".repeat(2 << 20), "e.yaml: The file is larger");
        assertRefused("e.json", "[".repeat(100_000), "e.json:1: The file is nested");
        assertRefused("e.yaml", "&a [*a]", "e.yaml:1: The file is nested");
        StringBuilder doubling = new StringBuilder("- &a0 [x]\n");
        for (int i = 1; i < 40; i++) {
            doubling.append("- &a%d [*a%d, *a%d]\n".formatted(i, i - 1, i - 1));
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> load("e.yaml", doubling.toString()))
                .withMessageContaining("With its aliases");
    }

    @Test
    void aMissingFileIsNamed(@TempDir Path folder) {
        assertThatThrownBy(() -> Extensions.builder().load(folder.resolve("e.yaml")))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageEndingWith("e.yaml: there is no such file");
    }

    @Test
    void descriptionsAndHandlersMustPairUp() {
        ExtensionsBuilder builder = load("e.yaml", YAML).handle("custom/gret", params -> null);
        assertThatIllegalStateException()
                .isThrownBy(builder::build)
                .withMessageContaining("custom/greet, described in e.yaml:2, has no handler")
                .withMessageContaining("custom/gret has a handler and no description");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.handle("_custom/gret", params -> null))
                .withMessageContaining("has a handler already");
    }

    @Test
    void twoMethodsCannotBeOneTool() {
        ExtensionsBuilder builder = Extensions.builder();
        for (String name : List.of("a/b", "a.b")) {
            builder.describe(name, "Any", Json.object()).handle(name, params -> null);
        }
        assertThatIllegalStateException().isThrownBy(builder::build).withMessageContaining("the MCP tool a_b");
        assertThat(builder.serveMcp(false).build().methods()).hasSize(2);
    }

    @Test
    void aHandlerGetsOnlyParametersThatFit() throws Exception {
        ClientMethod.Handler handler = only(load("e.yaml", """
                - name: custom/greet
                  description: Greets
                  params:
                    times: {type: integer, required: true, enum: [1, 2]}
                    names: string[]
                """)).handler();
        Json good = Json.parse("{\"times\":2.0,\"names\":null,\"sessionId\":\"s1\"}");
        assertThat(handler.handle(good)).isEqualTo(good);
        for (String bad : List.of("{}", "[]", "{\"times\":3}", "{\"times\":\"1\"}", "{\"times\":1,\"names\":[1]}")) {
            assertThatThrownBy(() -> handler.handle(Json.parse(bad)), bad)
                    .isInstanceOfSatisfying(
                            MethodException.class, e -> assertThat(e.code()).isEqualTo(-32602));
        }
    }

    @Test
    void onlyYamlNeedsTheYamlLibrary() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.contains("snakeyaml")) {
                path.add(Path.of(entry).toUri().toURL());
            }
        }
        try (var loader = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Object builder = loader.loadClass(Extensions.class.getName())
                    .getMethod("builder")
                    .invoke(null);
            var load = builder.getClass().getMethod("load", String.class, InputStream.class);
            load.invoke(builder, "e.json", new ByteArrayInputStream(LIST.getBytes(UTF_8)));
            assertThatThrownBy(() -> load.invoke(builder, "e.yaml", InputStream.nullInputStream()))
                    .cause()
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("add the dependency org.snakeyaml:snakeyaml-engine");
        }
    }

    @Test
    void aWholeSchemaInPlaceOfTheParametersIsNamedAsSuch() {
        String method = "- name: custom/greet\n  description: Greets\n  params: {type: object, properties: %s}";
        assertRefused(
                "e.yaml", method.formatted("{name: {type: string}}"), "e.yaml:3: The params of custom/greet are one");
        assertThat(only(load("e.yaml", method.formatted("{type: array}"))).name())
                .isEqualTo("custom/greet");
    }
}
