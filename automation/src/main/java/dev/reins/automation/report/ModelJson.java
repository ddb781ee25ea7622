package dev.reins.automation.report;

import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.client.model.Status;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.ToolKind;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes any value of the session model by one rule, so that the JSON and the Java API are one contract.
 *
 * <p>A record is an object with its components' names in snake case, and a case of a union also has its own name under
 * {@code type}. An enum is its name in lower case. A word of the agent's, such as a status, is a plain string.
 */
public final class ModelJson {
    private record TypeLayout(@Nullable String type, Map<String, Method> accessors) {}

    private static final ClassValue<TypeLayout> SHAPES = new ClassValue<>() {
        @Override
        protected TypeLayout computeValue(Class<?> record) {
            Map<String, Method> accessors = new LinkedHashMap<>();
            for (RecordComponent component : record.getRecordComponents()) {
                accessors.put(snakeCase(component.getName()), component.getAccessor());
            }
            return new TypeLayout(
                    record.getInterfaces().length > 0 ? snakeCase(record.getSimpleName()) : null, accessors);
        }
    };

    private ModelJson() {}

    @SuppressWarnings("IfChainToSwitch") // Linking a pattern switch shows in the time of a short run.
    public static Json of(@Nullable Object value) {
        if (value instanceof Status || value instanceof ToolKind || value instanceof StopReason) {
            return Json.of(value.toString());
        } else if (value instanceof Instant time) {
            return Json.of(TimeText.iso(time));
        } else if (value instanceof Record record) {
            return fields(record);
        } else if (value instanceof Enum<?> constant) {
            return Json.of(Words.of(constant));
        } else if (value instanceof Collection<?> items) {
            return Json.of(items.stream().map(ModelJson::of).toList());
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, Json> converted = new LinkedHashMap<>();
            map.forEach((key, item) -> converted.put(key, of(item)));
            return Json.of(converted);
        } else if (value instanceof Double number && !Double.isFinite(number)) {
            return Json.NULL;
        }
        return Json.of(value);
    }

    private static Json fields(Record record) {
        TypeLayout shape = SHAPES.get(record.getClass());
        Map<String, Json> fields = new LinkedHashMap<>();
        if (shape.type() != null) {
            fields.put("type", Json.of(shape.type()));
        }
        try {
            for (Map.Entry<String, Method> component : shape.accessors().entrySet()) {
                fields.put(component.getKey(), of(component.getValue().invoke(record)));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(record.getClass() + " is no part of the session model", e);
        }
        return Json.of(fields);
    }

    private static String snakeCase(String name) {
        StringBuilder snake = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char next = name.charAt(i);
            snake.append(i > 0 && Character.isUpperCase(next) ? "_" : "").append(Character.toLowerCase(next));
        }
        return snake.toString();
    }
}
