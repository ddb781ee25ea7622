package dev.reins.automation.extensions;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;

/** Reads a file of descriptions: a list of methods, by itself or under {@code methods}. */
final class DescriptionFile {
    private static final int MAX_BYTES = 1 << 20;

    private DescriptionFile() {}

    static List<MethodDescription> read(String file, InputStream content) throws IOException {
        byte[] bytes = content.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw DescriptionNode.problem(file, 0, "The file is larger than the limit of 1 MiB");
        }
        DescriptionNode root =
                file.toLowerCase(Locale.ROOT).endsWith(".json") ? JsonNodes.read(file, bytes) : yaml(file, bytes);
        DescriptionNode methods = root.json().isObject() ? root.get("methods") : root;
        if (!methods.json().isArray()) {
            throw methods.problem("Expected a list under \"methods\", each item with name, description and params");
        }
        return methods.items().stream().map(MethodDescription::read).toList();
    }

    private static DescriptionNode yaml(String file, byte[] bytes) {
        try {
            return YamlNodes.read(file, bytes);
        } catch (NoClassDefFoundError e) {
            throw new IllegalStateException(
                    "Reading " + file + " needs a YAML library: add the dependency org.snakeyaml:snakeyaml-engine:3.0.1"
                            + " (on the module path, require org.snakeyaml.engine), or describe the methods in JSON",
                    e);
        }
    }
}
