package dev.reins.sessions.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A window and an owner that give the same protocol number have to read the same bytes alike. */
class WireShapeTest {
    private static final Set<String> SCALARS =
            Set.of("String boolean Boolean int Integer long Long double Double Json Path URI Instant Duration void"
                    .split(" "));
    /** What a {@code RemoteSession} makes itself, what is answered with no value, and a transport, which stays in its process. */
    private static final Set<String> NEVER_SENT =
            Set.of("PromptCommands ApprovalCommands SignInCommands Share Listener Ledger CompletableFuture Transport"
                    .split(" "));

    private final Map<String, String> shapes = new TreeMap<>();

    private String describe(Type type) {
        if (type instanceof ParameterizedType generic && generic.getRawType() != CompletableFuture.class) {
            Type[] arguments = generic.getActualTypeArguments();
            assertThat(generic.getRawType()).isIn(List.class, Set.class, Map.class);
            assertThat(arguments.length == 1 || arguments[0] == String.class)
                    .as("the keys of %s", type)
                    .isTrue();
            return generic.getRawType()
                    + Stream.of(arguments).map(this::describe).toList().toString();
        }
        if (!(type instanceof Class<?> named)) {
            return "any";
        } else if (SCALARS.contains(named.getSimpleName()) || NEVER_SENT.contains(named.getSimpleName())) {
            return named.getSimpleName();
        } else if (shapes.putIfAbsent(named.getName(), "") == null) {
            shapes.put(named.getName(), shapeOf(named));
        }
        return named.getName();
    }

    private String shapeOf(Class<?> type) {
        assertThat(Modifier.isPublic(type.getModifiers()))
                .as("%s is public", type)
                .isTrue();
        if (type.isEnum()) {
            return Arrays.toString(type.getEnumConstants());
        } else if (type.isRecord()) {
            return Stream.of(type.getRecordComponents())
                    .map(part -> part.getName() + " " + describe(part.getGenericType()))
                    .toList()
                    .toString();
        }
        assertThat(type.isInterface() && type.isSealed())
                .as("%s is a plain value", type)
                .isTrue();
        return Stream.of(type.getPermittedSubclasses())
                .map(this::describe)
                .toList()
                .toString();
    }

    @Test
    void everyCallTakesAndGivesPlainValuesWhoseShapeIsThatOfTheProtocolNumber() {
        for (Class<?> commands : RemoteMethods.INTERFACES) {
            for (Method method : commands.getDeclaredMethods()) {
                List<String> types = Stream.concat(
                                Stream.of(method.getGenericParameterTypes()),
                                Stream.of(RemoteMethods.resultType(method)))
                        .map(this::describe)
                        .toList();
                assertThat(shapes.put(RemoteMethods.nameOf(method), types.toString()))
                        .as("a second %s", method)
                        .isNull();
            }
        }
        Stream.of(SessionSnapshot.class, OpenRequest.class, RemoteFailure.class, WindowChannel.MessageKind.class)
                .forEach(this::describe);

        assertThat(Map.of(WindowChannel.PROTOCOL, shapes.toString().hashCode()))
                .as("What crosses the socket has changed. Raise WindowChannel.PROTOCOL, and put both numbers here")
                .isEqualTo(Map.of(3, 1021988463));
    }
}
