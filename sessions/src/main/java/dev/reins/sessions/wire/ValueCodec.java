package dev.reins.sessions.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes plain values as bytes, and reads them back: records, the cases of sealed interfaces, enums, collections and scalars. The
 * declared type decides what is read, so the bytes can name no class.
 *
 * <p>Each value is written against an earlier one that both sides hold. A part that is the same object costs one byte, and a text
 * that has only grown costs its new end. The reader gets its earlier objects back for such parts, so what it has cached by
 * identity stays valid.
 */
public final class ValueCodec {
    private static final int NULL = 0;
    private static final int SAME = 1;
    private static final int NEW = 2;
    private static final int LONGER = 3;

    private static final int SHORT_TEXT = 16;

    private record RecordLayout(Constructor<?> constructor, List<Method> accessors, List<Type> types) {}

    private static final ClassValue<RecordLayout> LAYOUTS = new ClassValue<>() {
        @Override
        protected RecordLayout computeValue(Class<?> record) {
            List<Method> accessors = new ArrayList<>();
            List<Type> types = new ArrayList<>();
            List<Class<?>> raw = new ArrayList<>();
            for (RecordComponent component : record.getRecordComponents()) {
                accessors.add(component.getAccessor());
                types.add(component.getGenericType());
                raw.add(component.getType());
            }
            try {
                return new RecordLayout(record.getConstructor(raw.toArray(new Class<?>[0])), accessors, types);
            } catch (NoSuchMethodException e) {
                throw new IllegalArgumentException(record + " is not public", e);
            }
        }
    };

    private static final ClassValue<List<Class<?>>> CASES = new ClassValue<>() {
        @Override
        protected List<Class<?>> computeValue(Class<?> union) {
            return List.of(union.getPermittedSubclasses());
        }
    };

    private ValueCodec() {}

    @SuppressWarnings("ReferenceEquality") // Comparing content would cost as much as writing it.
    public static void write(DataOutput out, Type type, @Nullable Object value, @Nullable Object earlier)
            throws IOException {
        if (value == null || value == earlier) {
            out.write(value == null ? NULL : SAME);
        } else if (value instanceof String text && earlier instanceof String start && text.startsWith(start)) {
            out.write(LONGER);
            writeText(out, text.substring(start.length()));
        } else {
            out.write(NEW);
            try {
                writeNew(out, type, value, earlier);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("Cannot write a " + type, e);
            }
        }
    }

    private static void writeNew(DataOutput out, Type type, Object value, @Nullable Object earlier)
            throws IOException, ReflectiveOperationException {
        Class<?> raw = rawClass(type);
        if (raw == List.class || raw == Set.class) {
            out.writeInt(((Collection<?>) value).size());
            int index = 0;
            for (Object item : (Collection<?>) value) {
                write(out, argument(type, 0), item, itemOf(earlier, index++));
            }
        } else if (raw == Map.class) {
            out.writeInt(((Map<?, ?>) value).size());
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                writeText(out, (String) entry.getKey());
                write(out, argument(type, 1), entry.getValue(), valueOf(earlier, entry.getKey()));
            }
        } else if (raw.isRecord()) {
            RecordLayout layout = LAYOUTS.get(raw);
            for (int i = 0; i < layout.types().size(); i++) {
                Method accessor = layout.accessors().get(i);
                write(
                        out,
                        layout.types().get(i),
                        accessor.invoke(value),
                        raw.isInstance(earlier) ? accessor.invoke(earlier) : null);
            }
        } else if (raw.isInterface() && raw.isSealed()) {
            List<Class<?>> cases = CASES.get(raw);
            int index = 0;
            while (!cases.get(index).isInstance(value)) {
                index++;
            }
            out.write(index);
            writeNew(out, cases.get(index), value, earlier);
        } else {
            writeText(out, scalarText(raw, value));
        }
    }

    private static String scalarText(Class<?> raw, Object value) {
        if (raw == Json.class) {
            Json json = Json.of(value);
            return json.isAbsent() ? "" : json.toString();
        } else if (value instanceof Instant time) {
            return time.getEpochSecond() + " " + time.getNano();
        } else if (value instanceof Duration time) {
            return time.getSeconds() + " " + time.getNano();
        }
        return value instanceof Enum<?> constant ? constant.name() : value.toString();
    }

    public static @Nullable Object read(DataInput in, Type type, @Nullable Object earlier) throws IOException {
        int tag = in.readByte();
        if (tag == NULL || tag == SAME) {
            return tag == NULL ? null : earlier;
        } else if (tag == LONGER) {
            return ((String) requireNonNull(earlier)).concat(readText(in));
        }
        try {
            return readNew(in, type, earlier);
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw new IOException("a " + type.getTypeName() + " cannot be read", e);
        }
    }

    /** For a value that is not null, and has no earlier one. */
    public static <T> T read(DataInput in, Class<T> type) throws IOException {
        return type.cast(requireNonNull(read(in, type, null)));
    }

    private static Object readNew(DataInput in, Type type, @Nullable Object earlier)
            throws IOException, ReflectiveOperationException {
        Class<?> raw = rawClass(type);
        if (raw == List.class || raw == Set.class) {
            List<Object> items = new ArrayList<>();
            for (int size = in.readInt(); items.size() < size; ) {
                items.add(requireNonNull(read(in, argument(type, 0), itemOf(earlier, items.size()))));
            }
            return raw == Set.class ? Collections.unmodifiableSet(new LinkedHashSet<>(items)) : List.copyOf(items);
        } else if (raw == Map.class) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            for (int left = in.readInt(); left > 0; left--) {
                String key = readText(in);
                entries.put(key, read(in, argument(type, 1), valueOf(earlier, key)));
            }
            return Collections.unmodifiableMap(entries);
        } else if (raw.isRecord()) {
            RecordLayout layout = LAYOUTS.get(raw);
            @Nullable Object[] parts = new Object[layout.types().size()];
            for (int i = 0; i < parts.length; i++) {
                Object before =
                        raw.isInstance(earlier) ? layout.accessors().get(i).invoke(earlier) : null;
                parts[i] = read(in, layout.types().get(i), before);
            }
            return layout.constructor().newInstance(parts);
        } else if (raw.isInterface() && raw.isSealed()) {
            return readNew(in, CASES.get(raw).get(in.readByte()), earlier);
        }
        return scalar(raw, readText(in));
    }

    private static Object scalar(Class<?> raw, String text) throws ReflectiveOperationException {
        if (raw.isEnum()) {
            for (Object constant : raw.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(text)) {
                    return constant;
                }
            }
        }
        int space = raw == String.class ? -1 : text.indexOf(' ');
        return switch (raw.getSimpleName()) {
            // Ids, statuses and kinds come again and again, and a window keeps them for every entry.
            case "String" -> text.length() <= SHORT_TEXT ? text.intern() : text;
            case "boolean", "Boolean" -> Boolean.valueOf(text);
            case "int", "Integer" -> Integer.valueOf(text);
            case "long", "Long" -> Long.valueOf(text);
            case "double", "Double" -> Double.valueOf(text);
            case "Json" -> text.isEmpty() ? Json.ABSENT : Json.parse(text, Integer.MAX_VALUE);
            case "Path" -> Path.of(text);
            case "URI" -> URI.create(text);
            case "Instant" ->
                Instant.ofEpochSecond(
                        Long.parseLong(text.substring(0, space)), Long.parseLong(text.substring(space + 1)));
            case "Duration" ->
                Duration.ofSeconds(Long.parseLong(text.substring(0, space)), Long.parseLong(text.substring(space + 1)));
            default -> throw new InstantiationException(raw + " is no plain value");
        };
    }

    /** A value of any type, as in a form's answer, crosses as JSON. */
    private static Class<?> rawClass(Type type) {
        if (type instanceof ParameterizedType generic) {
            return (Class<?>) generic.getRawType();
        }
        return type instanceof Class<?> plain ? plain : Json.class;
    }

    private static Type argument(Type type, int index) {
        return ((ParameterizedType) type).getActualTypeArguments()[index];
    }

    private static @Nullable Object itemOf(@Nullable Object earlier, int index) {
        return earlier instanceof List<?> items && index < items.size() ? items.get(index) : null;
    }

    private static @Nullable Object valueOf(@Nullable Object earlier, Object key) {
        return earlier instanceof Map<?, ?> entries ? entries.get(key) : null;
    }

    private static void writeText(DataOutput out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readText(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }
}
