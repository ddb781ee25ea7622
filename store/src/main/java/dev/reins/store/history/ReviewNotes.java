package dev.reins.store.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.FileFormat;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * The comments that wait in a saved session, and the marks on what the user has read, in {@code review.json}. Secrets are masked in it.
 * Any thread of any process may use it.
 */
public final class ReviewNotes {
    private static final FileFormat FORMAT = new FileFormat("reins-review", 1);

    /** The oldest marks go first. They are of changes that no diff shows any longer. */
    private static final int MAX_MARKS = 20_000;

    private final SessionFolder folder;
    private final Masker masker;

    ReviewNotes(SessionFolder folder, Masker masker) {
        this.folder = folder;
        this.masker = masker;
    }

    /** In the order in which they were made. */
    public List<ReviewComment> comments() {
        return comments(read());
    }

    public Set<String> marks() {
        return Set.copyOf(JournalHeader.texts(read().get("marks")));
    }

    public void changeComments(Consumer<List<ReviewComment>> change) {
        update(stored -> {
            List<ReviewComment> comments = new ArrayList<>(comments(stored));
            change.accept(comments);
            return stored.with("comments", comments.stream().map(this::toJson).toList());
        });
    }

    public void setMarks(Collection<String> marks, boolean set) {
        update(stored -> {
            Set<String> all = new LinkedHashSet<>(JournalHeader.texts(stored.get("marks")));
            marks.forEach(all::remove);
            all.addAll(set ? marks : List.of());
            return stored.with(
                    "marks",
                    all.stream().skip(Math.max(0, all.size() - MAX_MARKS)).toList());
        });
    }

    private Path file() {
        return folder.path().resolve("review.json");
    }

    private Json read() {
        return History.attempt("reviewed", folder.id(), () -> {
            try {
                return FORMAT.read(file());
            } catch (IllegalArgumentException e) {
                throw new IOException(file() + " is damaged; mend it or remove it", e);
            }
        });
    }

    private void update(UnaryOperator<Json> change) {
        History.attempt(
                "reviewed",
                folder.id(),
                () -> LockFile.locked(folder.path().resolve("review.lock"), () -> {
                    PrivateFiles.replace(file(), (change.apply(read()) + "\n").getBytes(UTF_8));
                    return true;
                }));
    }

    private static List<ReviewComment> comments(Json stored) {
        return stored.get("comments").items().stream()
                .map(each -> new ReviewComment(
                        each.get("id").string(""),
                        each.get("path").string(""),
                        (int) each.get("line").integer(0),
                        JournalHeader.texts(each.get("code")),
                        each.get("text").string(""),
                        each.get("reviewer").string(),
                        each.get("kept").isTrue()))
                .toList();
    }

    private Json toJson(ReviewComment comment) {
        return Json.object("id", comment.id(), "path", comment.path(), "line", comment.line())
                .with("code", comment.code().stream().map(masker::text).toList())
                .with("text", masker.text(comment.text()))
                .with("reviewer", comment.reviewer())
                .with("kept", comment.kept());
    }
}
