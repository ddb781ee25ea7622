package dev.reins.server.room;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.server.room.RoomPeer.PeerCall;
import dev.reins.sessions.host.PendingPrompt;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A peer's prompt, from its place in the session's queue to the end of its turn. */
final class PeerPrompt {
    final RoomPeer peer;
    final Prompt prompt;

    /** The {@code session/prompt} that waits for the agent's response; null for one that was queued or steered. */
    final @Nullable PeerCall call;

    /** Its {@code queueItemId}, or the {@code supersedesTurnId} of a steer. */
    private final Json labels;

    /** The room's lock guards these. */
    @Nullable
    PendingPrompt pending;

    boolean cancelled;

    PeerPrompt(RoomPeer peer, Prompt prompt, @Nullable PeerCall call, Json labels) {
        this.peer = peer;
        this.prompt = prompt;
        this.call = call;
        this.labels = labels;
    }

    Json item() {
        return labels.get("queueItemId");
    }

    /** The fields with which the start of its turn names it and its peer. */
    Json driver() {
        return peer.identity().with("queueItemId", item()).with("supersedesTurnId", labels.get("supersedesTurnId"));
    }

    boolean isSteer() {
        return labels.get("supersedesTurnId").hasValue();
    }

    PendingPrompt pending() {
        return requireNonNull(pending);
    }

    /**
     * Whether this is its prompt, to which hooks may have added. Two peers may send the same words, so it goes by
     * identity.
     */
    @SuppressWarnings("ReferenceEquality")
    boolean isIn(Prompt outgoing) {
        return outgoing.content().stream()
                .anyMatch(piece -> piece == prompt.content().getLast());
    }

    /** Blocks go to the agent as they came. */
    static Prompt promptOf(Json blocks) {
        if (blocks.items().isEmpty() || !blocks.items().stream().allMatch(Json::isObject)) {
            throw RpcException.invalidParams("A prompt is an array of content blocks.");
        }
        return new Prompt(blocks.items().stream()
                .<Content>map(block -> isText(block) && block.fields().size() == 2
                        ? new Content.Text(block.get("text").string(""))
                        : new Content.Unknown(block))
                .toList());
    }

    /** The words of a call that queues or steers. */
    static String textOf(Json params) {
        List<Json> blocks = params.get("prompt").items();
        String text = params.get("text").string("");
        if (!params.get("text").hasValue() && blocks.stream().allMatch(PeerPrompt::isText)) {
            text = blocks.stream().map(block -> block.get("text").string("")).collect(Collectors.joining("\n"));
        }
        if (text.isBlank()) {
            throw RpcException.invalidParams("Give a text, or a prompt of text alone, that is not blank.");
        }
        return text;
    }

    private static boolean isText(Json block) {
        return block.get("type").string("").equals("text") && block.get("text").isString();
    }
}
