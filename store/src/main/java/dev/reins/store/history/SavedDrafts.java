package dev.reins.store.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.FileFormat;
import dev.reins.store.home.ProcessEnvironment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what a chat's user has typed and not sent, without its secrets. Each chat has a file of its own, in its session's folder or,
 * with no conversation to belong to, in a common one. The next chat takes over those whose process has ended. A failure costs a warning.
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

    private Path folderOf(@Nullable String session) {
        return (session == null
                        ? environment.folders().data()
                        : new History(environment).folder(session).path())
                .resolve("drafts");
    }

    /** Process ids are used again, so the name has the start time too. */
    private static String fileName(ProcessHandle chat) {
        return chat.pid() + "-"
                + chat.info().startInstant().orElse(Instant.EPOCH).getEpochSecond() + ".json";
    }

    /** An empty one removes what was saved. It tells whether that worked. */
    public boolean save(SavedDraft draft) {
        Path folder = folderOf(draft.session());
        Path file = folder.resolve(fileName(ProcessHandle.current()));
        try {
            if (draft.isEmpty()) {
                Files.deleteIfExists(file);
            } else if (draft.session() == null || Files.exists(folder.getParent())) {
                Json prompt = SavedQueue.toJson(draft.text(), draft.attachments(), environment.masker());
                Json saved = FORMAT.header()
                        .with("cwd", draft.workspace().toString())
                        .with("prompt", prompt);
                PrivateFiles.createFolders(folder);
                PrivateFiles.replace(file, (saved + "\n").getBytes(UTF_8), false);
            }
            return true;
        } catch (IOException e) {
            environment.warn("The draft is not saved: " + PrivateFiles.cause(e) + ".");
            return false;
        }
    }

    /** Takes over what has been left for a session, or with null in a workspace. Several drafts become the paragraphs of one. */
    public SavedDraft adopt(@Nullable String session, Path workspace) {
        Path folder = folderOf(session);
        StringJoiner text = new StringJoiner("\n\n");
        List<Content> attachments = new ArrayList<>();
        List<File> taken = new ArrayList<>();
        for (File file : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            Json saved = isLeft(file.getName()) ? read(file) : Json.ABSENT;
            Json prompt = saved.get("prompt");
            if (prompt.isObject()
                    && (session != null
                            || workspace.toString().equals(saved.get("cwd").string()))) {
                text.add(prompt.get("text").string(""));
                attachments.addAll(SavedQueue.attachments(prompt));
                taken.add(file);
            }
        }
        SavedDraft draft = new SavedDraft(session, workspace, text.toString(), attachments);
        if (!taken.isEmpty() && save(draft)) {
            taken.stream()
                    .filter(file -> !file.getName().equals(fileName(ProcessHandle.current())))
                    .forEach(File::delete);
        }
        return draft;
    }

    /** This chat's own counts too, as after it has closed the session. One that has ended and is not reaped has no command. */
    private static boolean isLeft(String name) {
        return name.matches("\\d{1,18}-\\d+\\.json")
                && ProcessHandle.of(Long.parseLong(name.substring(0, name.indexOf('-'))))
                        .filter(chat -> !chat.equals(ProcessHandle.current()))
                        .filter(chat -> chat.info().command().isPresent()
                                && fileName(chat).equals(name))
                        .isEmpty();
    }

    private Json read(File file) {
        try {
            return FORMAT.readOrEmpty(file.toPath());
        } catch (FileFormat.TooNew e) {
            environment.warn("A draft is left out: " + e.getMessage() + ".");
            return Json.ABSENT;
        }
    }
}
