package dev.reins.client.rpc;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** A request from the agent. The first answer counts, and any thread may give it. */
public final class InboundRequest {
    private final RpcConnection connection;
    private final Traffic traffic;
    private volatile Consumer<Traffic> route = reply -> {};
    private Runnable onWithdrawal = () -> {};

    InboundRequest(RpcConnection connection, Traffic traffic) {
        this.connection = connection;
        this.traffic = traffic;
    }

    public Json id() {
        return traffic.json().get("id");
    }

    public String method() {
        return traffic.json().get("method").string("");
    }

    public Json params() {
        return traffic.json().get("params");
    }

    /** A parameter that Reins is to act on. One that is missing or no string is refused, never guessed. */
    public String text(String key) {
        String value = params().get(key).string();
        if (value == null) {
            throw RpcException.invalidParams(method() + " needs \"" + key + "\" as a string");
        }
        return value;
    }

    public Traffic traffic() {
        return traffic;
    }

    public RpcConnection connection() {
        return connection;
    }

    /** Sends the request's record there now, and the answer's when it is given. Needs the lock. */
    public void routeTo(Consumer<Traffic> owner) {
        route = owner;
        owner.accept(traffic);
    }

    /** Runs after the agent has withdrawn the request. Needs the lock. */
    public void onWithdrawal(Runnable action) {
        onWithdrawal = action;
    }

    /** Whether the agent still waits for the answer. Needs the lock. */
    public boolean isOpen() {
        return connection.isOpen(this);
    }

    public void answer(Json result) {
        connection.reply(this, JsonRpc.result(id(), result), route, null);
    }

    /** As {@link #answer(Json)}, but may leave the write, which can block, to {@code later}: to run after this returns. */
    public void answer(Json result, Executor later) {
        connection.reply(this, JsonRpc.result(id(), result), route, later);
    }

    public void fail(int code, String message) {
        fail(new RpcException(code, message));
    }

    public void fail(RpcException refusal) {
        connection.reply(this, JsonRpc.error(id(), refusal.json()), route, null);
    }

    /** Leaves the request without an answer from here, whoever tries to give one later. Needs the lock. */
    public void drop() {
        connection.drop(this);
    }

    void withdraw() {
        fail(RpcException.cancelled());
        onWithdrawal.run();
    }
}
