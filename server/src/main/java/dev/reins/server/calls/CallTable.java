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
public final class CallTable {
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
            CallScope scope, Class<A> arguments, Class<?> result, BiFunction<Caller, A, ?> action) {
        private Json run(Access access, Json json) {
            if (scope == CallScope.SHARED_SESSION) {
                access.requireSession(json.get("session").string(""));
            } else {
                access.requireOwner();
            }
            String session =
                    scope == CallScope.OWNER ? "" : read(SessionId.class, json).session();
            return PageJson.write(action.apply(new Caller(access, session), read(arguments, json)));
        }
    }

    record SessionId(String session) {}

    private final Map<String, CallHandler<?>> handlers = new TreeMap<>();

    /** Every call there is. */
    public static CallTable of(CallContext context) {
        CallTable calls = new CallTable();
        new ChoiceCalls(context).addTo(calls);
        new StartCalls(context).addTo(calls);
        new SignInCalls(context).addTo(calls);
        new TurnCalls(context).addTo(calls);
        new QuestionCalls(context).addTo(calls);
        new HistoryCalls(context).addTo(calls);
        new ChangeCalls(context).addTo(calls);
        new InspectionCalls(context).addTo(calls);
        new SettingsCalls(context).addTo(calls);
        return calls;
    }

    <A extends Record, R> void add(
            CallScope scope, String name, Class<A> args, Class<R> result, BiFunction<Caller, A, R> action) {
        handlers.put(name, new CallHandler<>(scope, args, result, action));
    }

    /** Adds a call that has no arguments. */
    <R> void add(CallScope scope, String name, Class<R> result, Function<Caller, R> action) {
        add(scope, name, NoFields.class, result, (caller, _) -> action.apply(caller));
    }

    /** Adds a call that has no result. */
    <A extends Record> void addAction(CallScope scope, String name, Class<A> args, BiConsumer<Caller, A> action) {
        add(scope, name, args, NoFields.class, (caller, read) -> {
            action.accept(caller, read);
            return new NoFields();
        });
    }

    /** Adds a call that has neither. */
    void addAction(CallScope scope, String name, Consumer<Caller> action) {
        addAction(scope, name, NoFields.class, (caller, _) -> action.accept(caller));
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
