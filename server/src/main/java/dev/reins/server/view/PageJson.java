package dev.reins.server.view;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Maps records to and from the JSON of the page. {@code link/types.mjs} is generated from the same records.
 *
 * <p>A record is an object with its components' names, less those that are null. A case of a sealed interface also has
 * a {@link #kind}. An enum constant is its name in lower case, and a {@link Json} stays as it is.
 */
public final class PageJson {
    /** Marks a component whose fields stand among those of its record. A later field replaces an earlier one. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Inline {}

    /** Marks a record that is written as an array, because a view holds thousands of it. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Tuple {}

    /** A {@code T} that was written as JSON so that a masker could go through all its strings. */
    @SuppressWarnings("UnusedTypeParameter") // It gives the page's type.
    public record MaskedJson<T>(Json json) {
        public static <T> MaskedJson<T> of(T value, UnaryOperator<Json> masker) {
            return new MaskedJson<>(masker.apply(write(value)));
        }
    }

    private record Property(String name, Method accessor, boolean inline) {}

    private record RecordLayout(@Nullable String kind, boolean tuple, List<Property> properties) {}

    private static final ClassValue<RecordLayout> LAYOUTS = new ClassValue<>() {
        @Override
        protected RecordLayout computeValue(Class<?> type) {
            List<Property> properties = Arrays.stream(type.getRecordComponents())
                    .map(each ->
                            new Property(each.getName(), each.getAccessor(), each.isAnnotationPresent(Inline.class)))
                    .toList();
            properties.forEach(property -> property.accessor().setAccessible(true));
            return new RecordLayout(kind(type), type.isAnnotationPresent(Tuple.class), properties);
        }
    };

    private PageJson() {}

    /** The name in snake case, less a last word shared with the interface: {@code tool} for a {@code ToolRow}. */
    public static @Nullable String kind(Class<?> type) {
        for (Class<?> union : type.getInterfaces()) {
            if (union.isSealed()) {
                String lastWord = union.getSimpleName().replaceFirst(".*(?=[A-Z])", "");
                String name = type.getSimpleName().replaceFirst(lastWord + "$", "");
                return name.replaceAll("\\B(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
            }
        }
        return null;
    }

    public static Json write(@Nullable Object value) {
        return value instanceof Json json
                ? json
                : switch (outerLevel(value)) {
                    case Map<?, ?> fields -> {
                        Map<Object, Json> written = new LinkedHashMap<>();
                        fields.forEach((key, field) -> written.put(key, write(field)));
                        yield Json.of(written);
                    }
                    case List<?> items ->
                        Json.of(items.stream().map(PageJson::write).toList());
                    case Object scalar -> Json.of(scalar);
                };
    }

    /** Converts one level only: to a map or a list whose values are still to be written, or to a scalar Json. */
    static Object outerLevel(@Nullable Object value) {
        return switch (value) {
            case null -> Json.ABSENT;
            case Json json -> json.isObject() ? json.fields() : json.isArray() ? json.items() : json;
            case Map<?, ?> _, List<?> _ -> value;
            case MaskedJson<?> masked -> outerLevel(masked.json());
            case Record record -> components(record);
            case Enum<?> constant -> Json.of(Words.of(constant));
            case Double number when !Double.isFinite(number) -> Json.ABSENT;
            case Path _, Instant _ -> Json.of(value.toString());
            default -> Json.of(value);
        };
    }

    private static Object components(Record record) {
        RecordLayout layout = LAYOUTS.get(record.getClass());
        Map<Object, @Nullable Object> fields = new LinkedHashMap<>();
        if (layout.kind() != null) {
            fields.put("kind", layout.kind());
        }
        try {
            for (Property property : layout.properties()) {
                Object value = property.accessor().invoke(record);
                if (!property.inline()) {
                    fields.put(property.name(), value);
                } else if (outerLevel(value) instanceof Map<?, ?> inlined) {
                    fields.putAll(inlined);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot write a " + record.getClass(), e);
        }
        return layout.tuple() ? new ArrayList<>(fields.values()) : fields;
    }

    /**
     * Reads a record, and ignores the fields that it does not have. A {@code boolean} that is missing is false. A
     * nullable component that is missing or an empty string is null. Every other component is required.
     * @throws IllegalArgumentException if a field is missing or of another type. The message names it, but not its
     *     value
     */
    public static <T> T read(Class<T> type, Json json) {
        RecordComponent[] components = type.getRecordComponents();
        @Nullable Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            RecordComponent component = components[i];
            Json value = component.isAnnotationPresent(Inline.class) ? json : json.get(component.getName());
            if (component.getType() == boolean.class && !value.hasValue()) {
                values[i] = false;
            } else if (!isNullable(component) || (value.hasValue() && !"".equals(value.string()))) {
                values[i] = read(component.getGenericType(), value, component.getName());
            }
        }
        try {
            Constructor<T> constructor = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot read a " + type, e);
        }
    }

    public static boolean isNullable(RecordComponent component) {
        return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    private static Object read(Type type, Json json, String name) {
        if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
            return expect(json.isArray(), "an array", json, name).items().stream()
                    .map(item -> read(list.getActualTypeArguments()[0], item, name + "[]"))
                    .toList();
        } else if (type instanceof ParameterizedType map) {
            Map<String, Object> values = new LinkedHashMap<>();
            expect(json.isObject(), "an object", json, name);
            Type valueType = map.getActualTypeArguments()[1];
            json.fields().forEach((key, value) -> values.put(key, read(valueType, value, name + "." + key)));
            return values;
        } else if (type instanceof Class<?> choices && choices.isEnum()) {
            Object[] constants = choices.getEnumConstants();
            List<Json> names = Arrays.stream(constants).map(PageJson::write).toList();
            return constants[names.indexOf(expect(names.contains(json), "one of " + names, json, name))];
        } else if (type instanceof Class<?> nested && nested.isRecord()) {
            return read(nested, expect(json.isObject(), "an object", json, name));
        } else if (type == int.class || type == Integer.class) {
            Long number =
                    expect(json.integer() != null, "a whole number", json, name).integer();
            return Math.clamp(requireNonNull(number), Integer.MIN_VALUE, Integer.MAX_VALUE);
        } else if (type == boolean.class || type == Boolean.class) {
            return expect(json.isBoolean(), "true or false", json, name).isTrue();
        }
        return type == String.class
                ? expect(json.isString(), "a string", json, name).string("")
                : json;
    }

    private static Json expect(boolean holds, String expected, Json json, String name) {
        if (!holds) {
            throw new IllegalArgumentException(
                    "The argument \"" + name + (json.hasValue() ? "\" must be " + expected + "." : "\" is missing."));
        }
        return json;
    }
}
