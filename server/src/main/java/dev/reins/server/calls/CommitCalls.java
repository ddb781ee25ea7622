package dev.reins.server.calls;

import dev.reins.changes.CommitPlan;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.commit.PullRequest;
import dev.reins.sessions.commit.SessionCommit;
import dev.reins.store.input.UsageException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calls that commit a session's kept changes and open a pull request. Each does only what a plan that was shown says. */
record CommitCalls(CallContext context) {
    record CommitPlanArgs(boolean includeMine, List<String> except) {}

    /** A renamed file has two paths. */
    record CommitRow(List<String> paths, String text) {}

    /** {@code mixed} is empty unless some files have the user's lines too, and {@code message} unless there are files. */
    record CommitPreview(
            String id,
            String summary,
            List<CommitRow> files,
            String inferred,
            List<String> caveats,
            String mixed,
            String message) {}

    record CommitArgs(String id, boolean includeMine, List<String> except, String message) {}

    /** {@code output} is that of git and its hooks. */
    record CommitOutcome(boolean committed, String text, String output) {}

    record RefusalArgs(String output) {}

    record PullRequestPlanArgs(
            @Nullable String branch, @Nullable String base) {}

    /** {@code opens} is false if it only pushes. */
    record PullRequestPreview(
            String id,
            List<String> steps,
            List<String> caveats,
            boolean opens,
            String branch,
            String base,
            String title,
            String body) {}

    record PullRequestArgs(String id, String branch, String base, String title, String body) {}

    void addTo(CallTable calls) {
        calls.ownerSession.add("commit.plan", CommitPlanArgs.class, CommitPreview.class, this::planCommit);
        calls.ownerSession.add("commit", CommitArgs.class, CommitOutcome.class, this::commit);
        calls.ownerSession.action(
                "commit.ask",
                RefusalArgs.class,
                (call, args) -> SessionChanges.send(call.resumed(), SessionCommit.promptAfterRefusal(args.output())));
        calls.ownerSession.add("pr.plan", PullRequestPlanArgs.class, PullRequestPreview.class, this::planPullRequest);
        calls.ownerSession.add("pr", PullRequestArgs.class, PullRequest.PullRequestResult.class, this::openPullRequest);
    }

    private static SessionCommit plan(PageCall call, boolean includeMine, List<String> except) {
        return SessionCommit.plan(
                call.changes(), includeMine ? CommitPlan.MixedFiles.INCLUDE : CommitPlan.MixedFiles.LEAVE_OUT, except);
    }

    private CommitPreview planCommit(PageCall call, CommitPlanArgs args) {
        SessionCommit commit = plan(call, args.includeMine(), args.except());
        String message = commit.plan().files().isEmpty() ? "" : commit.proposedMessage();
        List<String> listing = commit.listing();
        List<CommitRow> files = IntStream.range(0, listing.size())
                .mapToObj(at -> new CommitRow(commit.plan().files().get(at).paths(), listing.get(at)))
                .toList();
        return new CommitPreview(
                commit.plan().id(),
                commit.summary(),
                files,
                commit.inferredText("leave it out"),
                commit.caveats(),
                commit.mixedText(),
                message);
    }

    private CommitOutcome commit(PageCall call, CommitArgs args) {
        SessionCommit commit = plan(call, args.includeMine(), args.except());
        commit.requireSameAs(args.id());
        commit.requireFiles();
        CommitPlan.CommitResult result = commit.commit(args.message(), false);
        if (result.commit() == null) {
            return new CommitOutcome(false, "Nothing was committed, because git or a hook refused.", result.output());
        }
        String outcome = context.masker().text(commit.outcome(result, args.message()));
        commit.session().addNotice(outcome);
        return new CommitOutcome(true, outcome, result.output());
    }

    private PullRequestPreview planPullRequest(PageCall call, PullRequestPlanArgs args) {
        SessionChanges session = call.changes();
        PullRequest request = PullRequest.plan(session, args.branch(), args.base());
        return new PullRequestPreview(
                request.id(),
                request.steps(),
                PullRequest.caveats(session),
                request.program() != null,
                request.push().branch(),
                request.push().base(),
                context.masker().text(request.title()),
                context.masker().text(request.body()));
    }

    private PullRequest.PullRequestResult openPullRequest(PageCall call, PullRequestArgs args) {
        SessionChanges session = call.changes();
        PullRequest request = PullRequest.plan(session, args.branch(), args.base());
        if (!request.id().equals(args.id())) {
            throw new UsageException(
                    "Nothing was pushed, because the branch has changed since it was shown. Try again.");
        }
        PullRequest.PullRequestResult result =
                request.withText(args.title(), args.body()).open(false);
        session.addNotice(result.text());
        return result;
    }
}
