package dev.reins.store.history;

import dev.reins.client.json.Json;
import dev.reins.store.masking.Masker;
import dev.reins.store.outcome.WorkFailure;
import org.jspecify.annotations.Nullable;

/** What an owner notes in a session's {@code meta.json} for the commands that come after it, since the journal does not tell it. */
public final class WorkNotes {
    private final SessionFolder folder;
    private final Masker masker;

    WorkNotes(SessionFolder folder, Masker masker) {
        this.folder = folder;
        this.masker = masker;
    }

    /** The approval mode that the session last had in a host, if the user chose that. */
    public @Nullable String approval() {
        return read("approval").string();
    }

    public void setApproval(@Nullable String mode) {
        write("approval", mode);
    }

    /** The failure that was noted while this was the session's latest turn, such as that it was cancelled for a time limit. */
    public @Nullable WorkFailure failure(int turn) {
        Json failure = read("failure");
        return failure.get("turn").integer(-1) == turn ? WorkFailure.read(failure) : null;
    }

    public void setFailure(int turn, WorkFailure failure) {
        write("failure", masker.json(failure.toJson().with("turn", turn)));
    }

    private Json read(String key) {
        return History.attempt(
                "read",
                folder.id(),
                () -> SessionMetadata.read(folder.metadata()).json().get(key));
    }

    private void write(String key, @Nullable Object value) {
        History.attempt("changed", folder.id(), () -> {
            folder.setMetadata(key, value);
            return key;
        });
    }
}
