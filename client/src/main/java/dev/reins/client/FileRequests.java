package dev.reins.client;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.host.Grants;
import dev.reins.client.host.TextFiles;
import dev.reins.client.host.WorkspaceRoots;
import dev.reins.client.json.Json;
import dev.reins.client.model.ToolKind;
import dev.reins.client.rpc.InboundRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Serves {@code fs/*} for one session, on its request executor. */
record FileRequests(ClientCore core, LiveSession session) {

    void read(InboundRequest request) {
        authorize(request, ToolKind.READ, file -> send(request, file));
    }

    private void send(InboundRequest request, Path file) {
        request.connection().awaitWritable();
        Long line = request.params().get("line").integer();
        Long limit = request.params().get("limit").integer();
        String content;
        try {
            content = TextFiles.read(file, line, limit, core.sandbox);
        } catch (RpcException refusal) {
            if (refusal.code() != JsonRpc.RESOURCE_NOT_FOUND
                    || !core.locked(() -> core.dialect().quirks().missingFileIsEmpty())) {
                throw refusal;
            }
            content = "";
        }
        request.answer(Json.object("content", content), session.requestExecutor::afterTask);
    }

    void write(InboundRequest request) {
        String content = request.text("content");
        authorize(request, ToolKind.EDIT, file -> {
            Runnable written = session.observers.beforeServing(file);
            try {
                TextFiles.write(file, content, core.sandbox);
            } finally {
                written.run();
            }
            request.answer(Json.object());
        });
    }

    private void authorize(InboundRequest request, ToolKind kind, Consumer<Path> work) {
        String path = request.text("path");
        WorkspaceRoots workspace = session.workspace();
        Path file = workspace.require(path);
        String obstacle = SandboxLimits.obstacle(core.sandbox, kind, file);
        if (obstacle != null) {
            throw RpcException.invalidParams(obstacle);
        }
        if (core.permissions.isFree(session, kind)) {
            work.accept(file);
            return;
        }
        var operation = new Grants.HostOperation(kind, file, List.of(), workspace.cwd());
        core.permissions.authorize(session, request, operation, () -> {
            // A person may have taken a while, in which a link could have been moved.
            if (!workspace.require(path).equals(file)) {
                throw RpcException.invalidParams(path + " no longer leads to the file that was approved");
            }
            work.accept(file);
        });
    }
}
