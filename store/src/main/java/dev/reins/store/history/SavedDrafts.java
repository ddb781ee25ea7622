package dev.reins.store.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.FileFormat;
import dev.reins.store.home.ProcessEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what a chat's user has typed and not sent, without its secrets. A session's draft is in its folder. One that has no
 * conversation to belong to is kept under the chat's process id, for the next chat in that workspace. A failure costs a warning.
 */
public record SavedDrafts(ProcessEnvironment environment) {
    private static final FileFormat FORMAT = new FileFormat("reins-draft", 1);

    /** A draft, for a saved {@code session} or for none. */
    public record SavedDraft(@Nullable String session, Path workspace, String text, List<Content> attachments) {
        public boolean isEmpty() {
            return text.isBlank() && attachments.isEmpty();
        }

        public SavedDraft cleared() {
            return new SavedDraft(session, workspace, "", List.of());
        }
    }

    private Path sessionless() {
        return environment.folders().data().resolve("drafts");
    }

    private Path fileOf(String session) {
        return new History(environment).folder(session).path().resolve("draft.json");
    }

    /** An empty one removes what was saved. */
    public void save(SavedDraft draft) {
        String session = draft.session();
        Path file = session != null
                ? fileOf(session)
                : sessionless().resolve(ProcessHandle.current().pid() + ".json");
        try {
            // This throws for the draft of a later Reins, which has to stay.
            FORMAT.readOrEmpty(file);
            if (draft.isEmpty()) {
                Files.deleteIfExists(file);
            } else if (session == null || Files.exists(file.getParent())) {
                Json prompt = SavedQueue.toJson(draft.text(), draft.attachments(), environment.masker());
                Json saved = FORMAT.header()
                        .with("cwd", draft.workspace().toString())
                        .with("prompt", prompt);
                PrivateFiles.createFolders(requireNonNull(file.getParent()));
                PrivateFiles.replace(file, (saved + "\n").getBytes(UTF_8), false);
            }
        } catch (IOException e) {
            environment.warn("The draft is not saved: " + PrivateFiles.cause(e) + ".");
        }
    }

    public @Nullable SavedDraft load(String session, Path workspace) {
        return read(fileOf(session), session, workspace);
    }

    /** Takes over a draft that a chat in this workspace has left behind, if there is one. */
    public @Nullable SavedDraft adopt(Path workspace) {
        for (String name : requireNonNullElse(sessionless().toFile().list(), new String[0])) {
            Path file = sessionless().resolve(name);
            boolean left = name.matches("\\d{1,18}\\.json")
                    && ProcessHandle.of(Long.parseLong(name.replace(".json", "")))
                            .flatMap(chat -> chat.info().command())
                            .isEmpty();
            SavedDraft draft = left ? read(file, null, workspace) : null;
            if (draft != null) {
                save(draft);
                var _ = file.toFile().delete();
                return draft;
            }
        }
        return null;
    }

    private @Nullable SavedDraft read(Path file, @Nullable String session, Path workspace) {
        try {
            Json saved = FORMAT.readOrEmpty(file);
            Json prompt = saved.get("prompt");
            boolean here = session != null
                    || workspace.toString().equals(saved.get("cwd").string());
            return here && prompt.isObject()
                    ? new SavedDraft(session, workspace, prompt.get("text").string(""), SavedQueue.attachments(prompt))
                    : null;
        } catch (FileFormat.TooNew e) {
            environment.warn("The draft is left out: " + e.getMessage() + ".");
            return null;
        }
    }
}
