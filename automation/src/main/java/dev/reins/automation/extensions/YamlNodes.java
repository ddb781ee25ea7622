package dev.reins.automation.extensions;

import static dev.reins.automation.extensions.DescriptionNode.problem;

import dev.reins.client.json.Json;
import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.constructor.StandardConstructor;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads YAML with its lines. No other class touches the YAML library, which may be absent. */
final class YamlNodes {
    /** Aliases let a small file stand for any number of values. */
    private static final int MAX_VALUES = 500_000;

    private final LoadSettings settings = LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setMaxAliasesForCollections(10_000)
            .build();
    private final StandardConstructor scalars = new StandardConstructor(settings);
    private final String file;
    private int values;

    private YamlNodes(String file) {
        this.file = file;
    }

    static DescriptionNode read(String file, byte[] bytes) {
        try {
            return new YamlNodes(file).document(bytes);
        } catch (MarkedYamlEngineException e) {
            String context = e.getContext() == null || e.getContext().isEmpty() ? "" : e.getContext() + ", ";
            throw problem(file, line(e.getProblemMark()), "This is not YAML: " + context + e.getProblem());
        } catch (YamlEngineException e) {
            boolean encoding = e.getCause() instanceof CharacterCodingException;
            throw problem(file, 0, encoding ? "The file is not UTF-8" : "This is not YAML: " + e.getMessage());
        } catch (StackOverflowError e) {
            // The library sets no limit on depth.
            throw DescriptionNode.tooDeep(file, 0);
        }
    }

    private DescriptionNode document(byte[] bytes) {
        DescriptionNode root = DescriptionNode.scalar(file, 0, Json.ABSENT);
        var text = new StreamReader(settings, new YamlUnicodeReader(new ByteArrayInputStream(bytes)));
        var documents = new Composer(settings, new ParserImpl(settings, text));
        while (documents.hasNext()) {
            DescriptionNode next = value(documents.next(), 0);
            if (next.json().hasValue() && root.json().hasValue()) {
                throw next.problem("A second document begins here: put all methods in one list");
            }
            root = next.json().hasValue() ? next : root;
        }
        return root;
    }

    private DescriptionNode value(org.snakeyaml.engine.v2.nodes.Node node, int depth) {
        int line = line(node.getStartMark());
        if (depth > DescriptionNode.MAX_DEPTH) {
            throw DescriptionNode.tooDeep(file, line);
        } else if (++values > MAX_VALUES) {
            throw problem(file, line, "With its aliases, the file has more than " + MAX_VALUES + " values");
        } else if (node instanceof SequenceNode sequence) {
            List<DescriptionNode> items = new ArrayList<>();
            sequence.getValue().forEach(item -> items.add(value(item, depth + 1)));
            return DescriptionNode.list(file, line, items);
        } else if (node instanceof MappingNode mapping) {
            Map<String, DescriptionNode> fields = new LinkedHashMap<>();
            for (NodeTuple field : mapping.getValue()) {
                int keyLine = line(field.getKeyNode().getStartMark());
                if (!(field.getKeyNode() instanceof ScalarNode key)) {
                    throw problem(file, keyLine, "A key must be a string");
                } else if (fields.put(key.getValue(), value(field.getValueNode(), depth + 1)) != null) {
                    throw problem(file, keyLine, "The key " + Json.of(key.getValue()) + " is there twice");
                }
            }
            return DescriptionNode.object(file, line, fields);
        }
        return DescriptionNode.scalar(file, line, scalar((ScalarNode) node, line));
    }

    private Json scalar(ScalarNode node, int line) {
        if (!List.of(Tag.NULL, Tag.BOOL, Tag.INT, Tag.FLOAT).contains(node.getTag())) {
            return Json.of(node.getValue());
        }
        try {
            return Json.of(scalars.constructSingleDocument(Optional.of(node)));
        } catch (IllegalArgumentException | YamlEngineException e) {
            throw problem(file, line, "JSON has no form for " + node.getValue());
        }
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(found -> found.getLine() + 1).orElse(0);
    }
}
