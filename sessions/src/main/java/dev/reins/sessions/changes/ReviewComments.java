package dev.reins.sessions.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.ReviewLine;
import dev.reins.present.markdown.CodeFence;
import dev.reins.sessions.host.SessionController;
import dev.reins.store.history.ReviewComment;
import dev.reins.store.history.ReviewNotes;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The comments on a session's changes, which gather until they go to the agent as one prompt. Every method may block. */
public record ReviewComments(SessionChanges session) {
    private static final int MAX_LINES = 400;
    static final int MAX_TEXT_CHARS = 20_000;
    private static final long MAX_FILE_BYTES = 8 << 20;
    private static final String LEAD = "I have reviewed your work. Please address what follows.";

    private ReviewNotes notes() {
        return session.workbench().history().reviewNotes(session.saved());
    }

    /** By file and line. */
    public List<LocatedComment> all() {
        return locate(notes().comments());
    }

    List<LocatedComment> on(String path) {
        return locate(notes().comments().stream()
                .filter(each -> each.path().equals(path))
                .toList());
    }

    private List<LocatedComment> locate(List<ReviewComment> comments) {
        Map<String, List<String>> files = new HashMap<>();
        return comments.stream()
                .map(each -> LocatedComment.in(
                        each.code().isEmpty() ? List.of() : files.computeIfAbsent(each.path(), this::linesOf), each))
                .sorted(Comparator.comparing(
                                (LocatedComment each) -> each.comment().path())
                        .thenComparingInt(LocatedComment::line))
                .toList();
    }

    /** Masked, as a comment's code is. A file that cannot be read has none. */
    private List<String> linesOf(String path) {
        try {
            Path file = session.ledger().locate(path);
            if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || Files.size(file) > MAX_FILE_BYTES) {
                return List.of();
            }
            String text = new String(Files.readAllBytes(file), UTF_8);
            return Stream.of(text.replaceFirst("\r?\n\\z", "").split("\r?\n", -1))
                    .map(session.workbench().masker()::text)
                    .toList();
        } catch (IOException | InvalidPathException gone) {
            return List.of();
        }
    }

    /** Comments on a file's lines from {@code first} to {@code last}; on the file as a whole if it has none. */
    public void add(ReviewedFile file, int first, int last, String text) {
        List<ReviewLine> lines =
                file.lines().isEmpty() ? List.of() : file.lines().subList(first, last + 1);
        if (lines.size() > MAX_LINES) {
            throw new UsageException("A comment can be on " + MAX_LINES + " lines at most.");
        } else if (IntStream.range(first + 1, first + lines.size()).anyMatch(file::followsGap)) {
            throw new UsageException("A comment is on lines that follow each other. Make one for each place.");
        }
        // Each gets the sign that it has in the file now, where a reverted addition is not and a reverted removal is.
        List<String> code = lines.stream()
                .map(line -> (!line.isChanged()
                                ? " "
                                : line.isAdded() == line.reverted() ? "-" : line.reverted() ? " " : "+")
                        + line.text())
                .toList();
        int start = lines.stream().mapToInt(ReviewLine::diskNumber).min().orElse(0);
        addAll(List.of(ReviewComment.of(file.change().path(), start, code, checked(text), null)));
    }

    /** Comments on lines of a file by their numbers, whether or not a diff shows them. */
    public void add(String path, int first, int last, String text) {
        List<String> code = quote(path, first, last);
        if (code.isEmpty()) {
            throw new UsageException(ChangeText.name(path) + " has no line " + first + ".");
        }
        addAll(List.of(ReviewComment.of(path, first, code, checked(text), null)));
    }

    /** As many of those lines as the file has and a comment can hold. */
    List<String> quote(String path, int first, int last) {
        return first < 1
                ? List.of()
                : linesOf(path).stream()
                        .skip(first - 1)
                        .limit(Math.clamp((long) last - first + 1, 1, MAX_LINES))
                        .map(line -> " " + line)
                        .toList();
    }

    void addAll(List<ReviewComment> more) {
        notes().changeComments(all -> all.addAll(more));
    }

    private static String checked(String text) {
        if (text.isBlank() || text.length() > MAX_TEXT_CHARS) {
            throw new UsageException("A comment needs some words, and can have " + MAX_TEXT_CHARS + " characters.");
        }
        return text.strip();
    }

    /** Keeps a reviewer's finding, or gives any comment other words. */
    public void keep(String id, @Nullable String text) {
        notes().changeComments(all -> all.replaceAll(
                each -> each.id().equals(id) ? each.keptAs(text == null ? each.text() : checked(text)) : each));
    }

    public void drop(String id) {
        notes().changeComments(all -> all.removeIf(each -> each.id().equals(id)));
    }

    /** Sends the comments that are kept, and gives their number. They are forgotten once the session has taken the prompt. */
    public int send(SessionController live) {
        List<LocatedComment> sent = new ArrayList<>();
        notes().changeComments(all -> {
            sent.addAll(locate(all.stream().filter(ReviewComment::kept).toList()));
            if (sent.isEmpty()) {
                throw new UsageException(
                        all.isEmpty()
                                ? "There is no comment to send."
                                : "No finding has been kept yet, so there is nothing to send.");
            }
            SessionChanges.send(live, prompt(sent));
            all.removeIf(ReviewComment::kept);
        });
        return sent.size();
    }

    /** Whether a prompt is one that {@link #send} wrote. */
    public static boolean isPrompt(String text) {
        return text.startsWith(LEAD);
    }

    private static String prompt(List<LocatedComment> comments) {
        StringBuilder prompt = new StringBuilder(LEAD);
        for (int i = 0; i < comments.size(); i++) {
            LocatedComment each = comments.get(i);
            prompt.append("\n\n")
                    .append(comments.size() == 1 ? "" : (i + 1) + ". ")
                    .append(each.place());
            prompt.append(each.gone() ? " (the file no longer has these lines)\n" : "\n");
            if (!each.comment().code().isEmpty()) {
                prompt.append(CodeFence.around(
                                "diff", String.join("\n", each.comment().code())))
                        .append('\n');
            }
            prompt.append(each.comment().text());
        }
        return prompt.toString();
    }
}
