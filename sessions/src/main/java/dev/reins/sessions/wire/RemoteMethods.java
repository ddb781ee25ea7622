package dev.reins.sessions.wire;

import static java.util.Objects.requireNonNull;

import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.share.Share;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The methods that can be called across the socket, by name. */
public final class RemoteMethods {
    static final List<Class<?>> INTERFACES = List.of(
            SessionController.class,
            SessionController.Listener.class,
            SessionController.PromptCommands.class,
            SessionController.ApprovalCommands.class,
            SessionController.SignInCommands.class,
            Share.class,
            WindowCommands.class);

    private static final Map<String, Method> METHODS = new HashMap<>();
    private static final Map<Method, String> NAMES = new HashMap<>();

    static {
        for (Class<?> type : INTERFACES) {
            for (Method method : type.getDeclaredMethods()) {
                String name = type.getSimpleName() + "." + method.getName() + "/" + method.getParameterCount();
                METHODS.put(name, method);
                NAMES.put(method, name);
            }
        }
    }

    private RemoteMethods() {}

    static String nameOf(Method method) {
        return requireNonNull(NAMES.get(method));
    }

    static Method named(String name) throws IOException {
        Method method = METHODS.get(name);
        if (method == null) {
            throw new IOException("there is no call " + name);
        }
        return method;
    }

    /** An object that gives each call of an interface to a function, with its arguments. */
    public static <T> T proxy(Class<T> type, BiFunction<Method, List<@Nullable Object>, @Nullable Object> calls) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return method.getName().equals("equals") ? identical(proxy, arguments[0]) : method.invoke(calls);
            }
            return calls.apply(method, arguments == null ? List.of() : Arrays.asList(arguments));
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean identical(Object proxy, @Nullable Object other) {
        return proxy == other;
    }

    /** The type of what an answer carries, which is nothing for a future. */
    public static Type resultType(Method method) {
        return method.getReturnType() == CompletableFuture.class ? void.class : method.getGenericReturnType();
    }
}
