package dev.reins.client;

import dev.reins.client.host.Refusal;
import dev.reins.client.host.TextFiles;
import dev.reins.client.json.Json;
import dev.reins.client.rpc.Inbound;
import java.nio.file.Path;
import java.util.List;

/** Serves {@code fs/*} for one session, on its disk lane. */
final class FileRequests {
    private final Core core;
    private final LiveSession session;

    FileRequests(Core core, LiveSession session) {
        this.core = core;
        this.session = session;
    }

    void read(Inbound request) {
        request.connection().awaitRoom();
        Path file = session.workspace().require(Params.text(request, "path"));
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
        String path = Params.text(request, "path");
        String content = Params.text(request, "content");
        Path file = session.workspace().require(path);
        core.questions.authorize(session, request, new Grants.Deed(file, List.of()), () -> {
            // A person may have taken a while, in which a link could have been moved.
            if (!session.workspace().require(path).equals(file)) {
                throw new Refusal(Refusal.INVALID, path + " no longer leads to the file that was approved");
            }
            TextFiles.write(file, content);
            request.answer(Json.object());
        });
    }
}
