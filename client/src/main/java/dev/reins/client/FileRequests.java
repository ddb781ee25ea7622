package dev.reins.client;

import dev.reins.client.host.Refusal;
import dev.reins.client.host.TextFiles;
import dev.reins.client.host.Workspace;
import dev.reins.client.json.Json;
import dev.reins.client.model.ToolKind;
import dev.reins.client.rpc.Inbound;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Serves {@code fs/*} for one session, on its disk lane. */
final class FileRequests {
    private final Core core;
    private final LiveSession session;

    FileRequests(Core core, LiveSession session) {
        this.core = core;
        this.session = session;
    }

    void read(Inbound request) {
        authorize(request, ToolKind.READ, file -> send(request, file));
    }

    private void send(Inbound request, Path file) {
        request.connection().awaitRoom();
        String content;
        try {
            content = TextFiles.read(file, Params.count(request, "line"), Params.count(request, "limit"));
        } catch (Refusal refusal) {
            if (refusal.code() != Refusal.NOT_FOUND
                    || !core.locked(() -> core.dialect().quirks().missingFileIsEmpty())) {
                throw refusal;
            }
            content = "";
        }
        request.answer(Json.object("content", content), session.disk::afterTask);
    }

    void write(Inbound request) {
        String content = Params.text(request, "content");
        authorize(request, ToolKind.EDIT, file -> {
            TextFiles.write(file, content);
            request.answer(Json.object());
        });
    }

    private void authorize(Inbound request, ToolKind kind, Consumer<Path> work) {
        String path = Params.text(request, "path");
        Workspace workspace = session.workspace();
        Path file = workspace.require(path);
        if (core.permissions.isFree(session, kind)) {
            work.accept(file);
            return;
        }
        var deed = new Grants.Deed(kind, file, List.of(), workspace.cwd());
        core.permissions.authorize(session, request, deed, () -> {
            // A person may have taken a while, in which a link could have been moved.
            if (!workspace.require(path).equals(file)) {
                throw new Refusal(Refusal.INVALID, path + " no longer leads to the file that was approved");
            }
            work.accept(file);
        });
    }
}
