package dev.reins.server.calls;

import dev.reins.client.json.Json;
import dev.reins.server.access.Access;
import dev.reins.server.access.HttpError;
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
 * for its result. A call may block, and fails by throwing. Any thread may use the table.
 */
public final class CallTable {
    /** Stands for no arguments, or no result. */
    public record NoFields() {}

    /** One call of the table. */
    public record CallHandler<A>(
            CallScope scope, Class<A> arguments, Class<?> result, BiFunction<PageCall, A, ?> action) {
        private Object run(PageCall call, Json args) {
            return action.apply(call, read(arguments, args));
        }
    }

    private record SessionId(String session) {}

    /** The calls that only the owner may make, about no session. */
    final CallScope owner = new CallScope();

    /** The calls that only the owner may make about a session. */
    final CallScope ownerSession = new CallScope();

    /** The calls about a session that its guest may make too. */
    final CallScope shared = new CallScope();

    private final CallContext context;
    private final Map<String, CallHandler<?>> handlers = new TreeMap<>();

    public CallTable(CallContext context) {
        this.context = context;
        new ChoiceCalls(context).addTo(this);
        new StartCalls(context).addTo(this);
        new TurnCalls(context).addTo(this);
        new QuestionCalls(context).addTo(this);
        new HistoryCalls(context).addTo(this);
        new ChangeCalls(context).addTo(this);
        new CommentCalls(context).addTo(this);
        new CommitCalls(context).addTo(this);
        new RewindCalls(context).addTo(this);
        new WorktreeCalls(context).addTo(this);
        new InspectionCalls(context).addTo(this);
        new SettingsCalls(context).addTo(this);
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
        if (handler.scope().equals(shared)) {
            access.requireSession(args.get("session").string(""));
        } else {
            access.requireOwner();
        }
        String session =
                handler.scope().takesSession() ? read(SessionId.class, args).session() : "";
        return PageJson.write(handler.run(new PageCall(context, access, session), args));
    }

    private static <A> A read(Class<A> type, Json args) {
        try {
            return PageJson.read(type, args);
        } catch (IllegalArgumentException e) {
            throw new HttpError(400, e.getMessage() + " Reload the page.");
        }
    }

    /** Adds the calls that have the same rights. */
    public final class CallScope {
        /** Whether its calls take a {@code session} besides their own arguments. */
        public boolean takesSession() {
            return !equals(owner);
        }

        <A, R> void add(String name, Class<A> args, Class<R> result, BiFunction<PageCall, A, R> action) {
            handlers.put(name, new CallHandler<>(this, args, result, action));
        }

        /** Adds a call that has no arguments. */
        <R> void add(String name, Class<R> result, Function<PageCall, R> action) {
            add(name, NoFields.class, result, (call, _) -> action.apply(call));
        }

        /** Adds a call that has no result. */
        <A> void action(String name, Class<A> args, BiConsumer<PageCall, A> action) {
            add(name, args, NoFields.class, (call, read) -> {
                action.accept(call, read);
                return new NoFields();
            });
        }

        /** Adds a call that has neither. */
        void action(String name, Consumer<PageCall> action) {
            action(name, NoFields.class, (call, _) -> action.accept(call));
        }
    }
}
