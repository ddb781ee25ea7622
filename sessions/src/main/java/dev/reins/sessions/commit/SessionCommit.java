package dev.reins.sessions.commit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.CommitPlan;
import dev.reins.changes.CommitPlan.CommitResult;
import dev.reins.changes.CommitPlan.CommittedFile;
import dev.reins.changes.CommitPlan.MixedFiles;
import dev.reins.client.failure.AcpException;
import dev.reins.present.markdown.CodeFence;
import dev.reins.present.wording.Escapes;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.undo.RestoreText;
import dev.reins.store.input.UsageException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A commit of a session's kept changes, as it would be made now, and what the faces say of it. Every method may block. */
public record SessionCommit(SessionChanges session, CommitPlan plan) {
    private static final int MAX_OUTPUT_CHARS = 20_000;
    private static final String REFUSED =
            "I tried to commit your work, and git or one of its hooks refused, with the output below."
                    + " Fix what it names. Do not commit, and do not turn the hook off.\n\n";

    /** Fails while a turn runs. */
    public static SessionCommit plan(SessionChanges session, MixedFiles mixedFiles, List<String> except) {
        session.requireIdle();
        return new SessionCommit(session, session.requireLedger().planCommit(mixedFiles, except));
    }

    /** "2 files (+3 −1) on main" */
    public String summary() {
        return summary(plan.files());
    }

    private String summary(List<CommittedFile> files) {
        int added = files.stream().mapToInt(CommittedFile::linesAdded).sum();
        int removed = files.stream().mapToInt(CommittedFile::linesRemoved).sum();
        return ChangeText.size(files.size(), added, removed) + " on "
                + requireNonNullElse(plan.branch(), "a detached HEAD");
    }

    /** A line for each file, in their order. */
    public List<String> listing() {
        Set<String> partial = Set.copyOf(plan.partial());
        Set<String> mixed = Set.copyOf(plan.mixed());
        Set<String> inferred = Set.copyOf(plan.inferred());
        return plan.files().stream()
                .map(file -> (inferred.contains(file.path()) ? "? " : "")
                        + (file.paths().stream().map(ChangeText::name).collect(Collectors.joining(" → ")) + "  "
                                        + ChangeText.lines(file.linesAdded(), file.linesRemoved()))
                                .strip()
                        + (mixed.contains(file.path())
                                ? ", with your own changes"
                                : partial.contains(file.path()) ? ", without your own changes" : ""))
                .toList();
    }

    /** Explains the listing's marks, and ends with what to do about them; empty if it has none. */
    public String inferredText(String remedy) {
        return plan.inferred().isEmpty() ? "" : RestoreText.inferred(remedy);
    }

    /** What of the agent's work it lacks, as sentences. */
    public List<String> caveats() {
        List<String> each = plan.omitted().stream()
                .map(file -> ChangeText.name(file.path()) + " (" + file.reason() + ")")
                .toList();
        return each.isEmpty()
                ? List.of()
                : List.of("Not in the commit: " + ChangeText.some(each, ChangeText.NAMED_IN_A_WARNING) + ".");
    }

    /** Says which files are mixed; empty if none is. */
    public String mixedText() {
        return plan.mixed().isEmpty()
                ? ""
                : "In " + ChangeText.names(plan.mixed(), ChangeText.NAMED_IN_A_WARNING)
                        + " the agent's lines cannot be told apart from uncommitted ones of yours.";
    }

    /** Throws an {@link AcpException} if there is nothing to commit. */
    public void requireFiles() {
        if (plan.files().isEmpty()) {
            throw new AcpException(String.join(
                    " ",
                    Stream.concat(Stream.of("The session has no uncommitted change."), caveats().stream())
                            .toList()));
        }
    }

    /** Throws unless it is the commit that the user was shown. */
    public void requireSameAs(String shownId) {
        if (!plan.id().equals(shownId)) {
            throw new AcpException(
                    "Nothing was committed, because the files or the branch have changed meanwhile. Try again.");
        }
    }

    public String proposedMessage() {
        return CommitMessage.propose(session, plan);
    }

    /**
     * Commits just what was planned. It fails if HEAD has moved since.
     *
     * @param hasTerminal whether a hook or the signing program may prompt on this process's terminal
     * @return with the output masked, and within a limit
     */
    public CommitResult commit(String message, boolean hasTerminal) {
        if (message.isBlank()) {
            throw new UsageException("Nothing was committed, because the message is empty.");
        }
        CommitResult result = plan.commit(message, hasTerminal);
        String output = Escapes.strip(session.workbench().masker().text(result.output()));
        output = output.length() <= MAX_OUTPUT_CHARS
                ? output
                : "…" + output.substring(output.length() - MAX_OUTPUT_CHARS);
        return new CommitResult(result.commit(), output, result.files(), result.alteredByHook());
    }

    /** The sentence for a commit that was made. */
    public String outcome(CommitResult result, String message) {
        String altered = result.alteredByHook().isEmpty()
                ? ""
                : " A hook altered " + ChangeText.names(result.alteredByHook(), ChangeText.NAMED_IN_A_WARNING) + ".";
        String subject = message.strip().lines().findFirst().orElse("");
        return "Committed " + summary(result.files()) + " as "
                + requireNonNull(result.commit()).substring(0, 7) + ", \"" + subject + "\"." + altered;
    }

    /** The prompt that hands the agent what a hook said against a commit. */
    public static String promptAfterRefusal(String output) {
        return REFUSED + CodeFence.around("", output);
    }

    static boolean isPromptAfterRefusal(String prompt) {
        return prompt.startsWith(REFUSED);
    }
}
