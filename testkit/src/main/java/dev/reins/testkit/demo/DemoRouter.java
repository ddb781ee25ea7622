package dev.reins.testkit.demo;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import dev.reins.testkit.Peer;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Routes one connection's messages, on the script's thread. It never waits for a turn, so a cancel always gets in. */
final class DemoRouter {
    private final Peer peer;
    private final DemoStore store;
    private final Map<String, DemoSession> open = new HashMap<>();
    private final List<DemoSession> closing = new ArrayList<>();
    private @Nullable DemoClient client;

    DemoRouter(Peer peer, DemoStore store) {
        this.peer = peer;
        this.store = store;
    }

    void run() throws InterruptedException {
        try {
            peer.untilClosed(this::receive);
        } catch (UncheckedIOException clientLeft) {
            // The same as the end of the input.
        } finally {
            List.copyOf(open.keySet()).forEach(id -> close(id, () -> {}));
        }
        for (DemoSession session : closing) {
            session.awaitClosed();
        }
    }

    private void receive(Json message) {
        String method = message.get("method").string();
        if (!message.isObject()) {
            peer.fail(Json.object("id", Json.NULL), JsonRpc.PARSE_ERROR, "Each line must be one JSON-RPC message");
        } else if (method == null) {
            if (client != null) {
                client.settle(message);
            }
        } else if (message.get("id").isAbsent()) {
            notification(method, message.get("params"));
        } else {
            try {
                request(method, message);
            } catch (RpcException refusal) {
                peer.fail(
                        message,
                        refusal.code(),
                        refusal.getMessage(),
                        refusal.json().get("data"));
            }
        }
    }

    private void notification(String method, Json params) {
        DemoSession session = open.get(params.get("sessionId").string(""));
        if (method.equals(AcpMethods.SESSION_CANCEL) && session != null) {
            session.cancel();
        } else if (method.equals(AcpMethods.CANCEL_REQUEST)) {
            open.values().forEach(each -> each.cancelRequest(params.get("requestId")));
        }
    }

    private void request(String method, Json request) {
        if (method.equals(AcpMethods.INITIALIZE)) {
            if (client != null) {
                throw new RpcException(JsonRpc.INVALID_REQUEST, "This connection is initialized already");
            }
            client = new DemoClient(peer, request);
            return;
        }
        boolean v2 = client().isV2();
        if (v2 && (method.equals(AcpMethods.SESSION_LOAD) || method.equals(AcpMethods.SET_MODE))) {
            throw unknownMethod(method);
        }
        Json params = request.get("params");
        String id = params.get("sessionId").string("");
        Runnable done = () -> peer.answer(request, Json.object());
        switch (method) {
            case AcpMethods.SESSION_NEW -> create(request, List.of());
            case AcpMethods.SESSION_FORK -> create(request, inherited(store.read(id)));
            case AcpMethods.SESSION_LOAD -> resume(request, id, true);
            case AcpMethods.SESSION_RESUME -> resume(request, id, v2 && wantsReplay(params.get("replayFrom")));
            case AcpMethods.SESSION_LIST -> peer.answer(request, Json.object("sessions", list(params)));
            case AcpMethods.SESSION_CLOSE -> close(id, done);
            case AcpMethods.SESSION_DELETE -> {
                store.delete(id);
                close(id, done);
            }
            case AcpMethods.SESSION_PROMPT -> session(id).prompt(request, prompt(params));
            case AcpMethods.SESSION_STEERING -> session(id).steer(request, prompt(params));
            case AcpMethods.SET_MODE -> {
                session(id).set(DemoOption.MODE, params.get("modeId"));
                client().update(id, "config_option_update", session(id).configOptions());
                done.run();
            }
            case AcpMethods.SET_CONFIG_OPTION -> {
                session(id).set(DemoOption.named(params.get("configId").string("")), params.get("value"));
                peer.answer(request, session(id).configOptions());
            }
            default -> throw unknownMethod(method);
        }
    }

    private void create(Json request, List<Json> inherited) {
        List<Json> records = new ArrayList<>(inherited);
        records.add(roots(request.get("params")));
        DemoStore.StoredSession saved = store.create(records);
        introduce(request, activate(saved), Json.of(saved.id()));
    }

    private void resume(Json request, String id, boolean replay) {
        Json roots = roots(request.get("params"));
        DemoStore.StoredSession saved = store.read(id);
        if (!roots.fields().entrySet().stream().allMatch(root -> root.getValue().equals(saved.latest(root.getKey())))) {
            store.append(id, roots);
        }
        DemoSession session = activate(saved);
        session.cwd = roots.get("cwd").string("");
        if (replay) {
            session.replay();
        }
        introduce(request, session, Json.ABSENT);
    }

    private DemoSession activate(DemoStore.StoredSession saved) {
        return open.computeIfAbsent(saved.id(), id -> new DemoSession(client(), store, saved));
    }

    private void introduce(Json request, DemoSession session, Json newId) {
        Json result = session.configOptions().with("sessionId", newId);
        List<Json> commands = DemoCommand.describeAll(client().isV2());
        if (client().isV2()) {
            peer.answer(request, result.with("availableCommands", commands));
        } else {
            Json modes = Json.object("currentModeId", session.get(DemoOption.MODE))
                    .with("availableModes", DemoOption.MODE.describeChoices("id"));
            peer.answer(request, result.with("modes", modes));
            client().update(session.id, "available_commands_update", Json.object("availableCommands", commands));
        }
    }

    private List<Json> list(Json params) {
        if (params.get("cursor").hasValue()) {
            throw RpcException.invalidParams("The demo agent lists all sessions at once, and has given no cursor");
        }
        Json cwd = params.get("cwd");
        return store.list().stream()
                .filter(saved -> saved.latest("cwd").isString())
                .filter(saved -> !cwd.hasValue() || cwd.equals(saved.latest("cwd")))
                .map(saved -> Json.object("sessionId", saved.id(), "cwd", saved.latest("cwd"))
                        .with("additionalDirectories", saved.latest("additionalDirectories"))
                        .with("title", saved.latest("title"))
                        .with("updatedAt", saved.updatedAt().toString()))
                .toList();
    }

    private void close(String id, Runnable then) {
        DemoSession session = open.remove(id);
        if (session == null) {
            then.run();
        } else {
            closing.removeIf(DemoSession::isClosed);
            closing.add(session);
            session.close(then);
        }
    }

    private DemoClient client() {
        if (client == null) {
            throw new RpcException(JsonRpc.INVALID_REQUEST, "Send initialize first");
        }
        return client;
    }

    private DemoSession session(String id) {
        DemoSession session = open.get(id);
        if (session == null) {
            throw DemoStore.unknownSession(id);
        }
        return session;
    }

    /** A child session has one parent, so a fork takes the conversation without the children. */
    private static List<Json> inherited(DemoStore.StoredSession original) {
        List<String> aboutChildren = List.of("subagent_update", "session_message");
        return original.records().stream()
                .filter(record -> record.get("child").isAbsent())
                .filter(record -> !aboutChildren.contains(record.get("kind").string("")))
                .toList();
    }

    private static boolean wantsReplay(Json cursor) {
        if (cursor.hasValue() && !cursor.get("type").string("").equals("start")) {
            throw RpcException.invalidParams("The demo agent replays only from the start");
        }
        return cursor.hasValue();
    }

    private static DemoPrompt prompt(Json params) {
        if (!params.get("prompt").isArray()) {
            throw RpcException.invalidParams("The prompt must be an array of content blocks");
        }
        return new DemoPrompt(params.get("prompt").items());
    }

    private static Json roots(Json params) {
        String cwd = params.get("cwd").string("");
        try {
            if (Path.of(cwd).isAbsolute()) {
                List<Json> more = params.get("additionalDirectories").items();
                return Json.object("cwd", cwd, "additionalDirectories", more);
            }
        } catch (InvalidPathException e) {
            throw RpcException.invalidParams("The cwd is no path: " + e.getReason());
        }
        throw RpcException.invalidParams("The cwd must be an absolute path");
    }

    private static RpcException unknownMethod(String method) {
        return new RpcException(JsonRpc.METHOD_NOT_FOUND, "The demo agent has no method " + method);
    }
}
