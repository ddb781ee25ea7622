package dev.reins.server.calls;

import dev.reins.client.json.Json;
import dev.reins.server.gate.HttpError;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The calls by their names. Each says who may make it when it is added. A call may block, and tells of a failure by
 * throwing. Once they are all added, any thread may use it.
 */
public final class Calls {
    private final Map<String, Function<Call, Json>> all = new HashMap<>();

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

    /** A call that has no answer. */
    public static Function<Call, Json> doing(Consumer<Call> action) {
        return call -> {
            action.accept(call);
            return Json.object();
        };
    }

    public void forOwner(String name, Function<Call, Json> action) {
        all.put(name, call -> {
            call.access().requireOwner();
            return action.apply(call);
        });
    }

    /** For the owner, and for the guest of {@link Call#session}. */
    public void forSession(String name, Function<Call, Json> action) {
        all.put(name, call -> {
            call.access().requireSession(call.args().get("session").string(""));
            return action.apply(call);
        });
    }

    /**
     * Makes a call.
     *
     * @throws HttpError if there is no such call, or none for this caller
     */
    public Json run(String name, Call call) {
        Function<Call, Json> action = all.get(name);
        if (action == null) {
            call.access().requireOwner();
            throw new HttpError(404, "There is no such call.");
        }
        return action.apply(call);
    }
}
