package dev.reins.server.calls;

import dev.reins.client.json.Json;
import dev.reins.server.gate.Access;
import dev.reins.server.gate.HttpError;
import dev.reins.server.view.PageJson;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The table of the page's calls. Each has a name, a scope that says who may make it, a record for its arguments and one
 * for its result. A call may block, and fails by throwing. Once all are added, any thread may use the table.
 */
public final class Calls {
    /** Who may make a call. All but {@link #OWNER} take a {@code session} besides their own arguments. */
    public enum CallScope {
        OWNER,
        OWNER_SESSION,
        /** The owner, and the guest of that session. */
        SHARED_SESSION
    }

    /** Stands for no arguments, or no result. */
    public record NoFields() {}

    /** One call of the table. */
    public record CallHandler<A extends Record>(
            CallScope scope, Class<A> arguments, Class<?> result, BiFunction<Call, A, ?> action) {
        private Json run(Access access, Json json) {
            if (scope == CallScope.SHARED_SESSION) {
                access.requireSession(json.get("session").string(""));
            } else {
                access.requireOwner();
            }
            String session =
                    scope == CallScope.OWNER ? "" : read(SessionId.class, json).session();
            return PageJson.write(action.apply(new Call(access, session), read(arguments, json)));
        }
    }

    record SessionId(String session) {}

    private final Map<String, CallHandler<?>> handlers = new TreeMap<>();

    /** Every call there is. */
    public static Calls of(Office office) {
        Calls calls = new Calls();
        new ChoiceCalls(office).addTo(calls);
        new StartCalls(office).addTo(calls);
        new SignInCalls(office).addTo(calls);
        new TurnCalls(office).addTo(calls);
        new QuestionCalls(office).addTo(calls);
        new HistoryCalls(office).addTo(calls);
        new ChangeCalls(office).addTo(calls);
        new InspectionCalls(office).addTo(calls);
        new SettingsCalls(office).addTo(calls);
        return calls;
    }

    <A extends Record, R> void add(
            CallScope scope, String name, Class<A> args, Class<R> result, BiFunction<Call, A, R> action) {
        handlers.put(name, new CallHandler<>(scope, args, result, action));
    }

    /** Adds a call that has no arguments. */
    <R> void add(CallScope scope, String name, Class<R> result, Function<Call, R> action) {
        add(scope, name, NoFields.class, result, (call, _) -> action.apply(call));
    }

    /** Adds a call that has no result. */
    <A extends Record> void addAction(CallScope scope, String name, Class<A> args, BiConsumer<Call, A> action) {
        add(scope, name, args, NoFields.class, (call, read) -> {
            action.accept(call, read);
            return new NoFields();
        });
    }

    /** Adds a call that has neither. */
    void addAction(CallScope scope, String name, Consumer<Call> action) {
        addAction(scope, name, NoFields.class, (call, _) -> action.accept(call));
    }

    public Map<String, CallHandler<?>> handlers() {
        return Collections.unmodifiableMap(handlers);
    }

    /**
     * Makes a call.
     *
     * @throws HttpError if there is no such call, none for this caller, or an argument is missing or of the wrong type
     */
    public Json run(String name, Access access, Json args) {
        CallHandler<?> handler = handlers.get(name);
        if (handler == null) {
            access.requireOwner();
            throw new HttpError(404, "There is no such call.");
        }
        return handler.run(access, args);
    }

    private static <A extends Record> A read(Class<A> type, Json args) {
        try {
            return PageJson.read(type, args);
        } catch (IllegalArgumentException e) {
            throw new HttpError(400, e.getMessage() + " Reload the page.");
        }
    }
}
