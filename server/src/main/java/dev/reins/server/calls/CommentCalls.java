package dev.reins.server.calls;

import static java.util.Objects.requireNonNull;

import dev.reins.server.view.PageText;
import dev.reins.server.view.ReviewView;
import dev.reins.sessions.changes.AgentReview;
import dev.reins.sessions.changes.ReviewComments;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.input.UsageException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The calls that gather comments on a session's changes, from the user and from a reviewing agent, and send them. */
final class CommentCalls {
    record NewCommentArgs(ChangeCalls.LinesArgs lines, String text) {}

    /** With a text, the comment gets those words. */
    record CommentArgs(String id, @Nullable String text) {}

    /** With none it is the session's own agent. */
    record ReviewerArgs(@Nullable String agent) {}

    /** {@code reviewing} is what a reviewing agent is doing; null while none is. */
    record WaitingComments(
            List<ReviewView.ShownComment> comments,
            @Nullable String reviewing) {}

    private record RunningReview(CompletableFuture<Void> stopped, AtomicReference<String> doing) {}

    private final CallContext context;

    /** By session. */
    private final Map<String, RunningReview> reviews = new ConcurrentHashMap<>();

    CommentCalls(CallContext context) {
        this.context = context;
    }

    void addTo(CallTable calls) {
        calls.ownerSession.add("comments", WaitingComments.class, this::list);
        calls.ownerSession.action("comments.add", NewCommentArgs.class, (call, args) -> {
            ChangeCalls.ChosenLines chosen = ChangeCalls.ChosenLines.of(call, args.lines());
            comments(call).add(chosen.file(), chosen.first(), chosen.last(), args.text());
        });
        calls.ownerSession.action(
                "comments.keep",
                CommentArgs.class,
                (call, args) -> comments(call).keep(args.id(), args.text()));
        calls.ownerSession.action(
                "comments.drop",
                CommentArgs.class,
                (call, args) -> comments(call).drop(args.id()));
        calls.ownerSession.action("comments.send", call -> comments(call).send(call.resumed()));
        calls.ownerSession.add("review", ReviewerArgs.class, AgentReview.AgentFindings.class, this::review);
        calls.ownerSession.action(
                "review.stop",
                call -> Optional.ofNullable(reviews.get(call.session()))
                        .ifPresent(review -> review.stopped.complete(null)));
    }

    private static ReviewComments comments(PageCall call) {
        return new ReviewComments(call.changes());
    }

    private WaitingComments list(PageCall call) {
        RunningReview running = reviews.get(call.session());
        return new WaitingComments(
                comments(call).all().stream()
                        .map(each -> ReviewView.comment(each, -1))
                        .toList(),
                running == null
                        ? null
                        : PageText.line(context.masker().text(requireNonNull(running.doing.get())), 200));
    }

    private AgentReview.AgentFindings review(PageCall call, ReviewerArgs args) {
        RunningReview running = new RunningReview(new CompletableFuture<>(), new AtomicReference<>(""));
        if (reviews.putIfAbsent(call.session(), running) != null) {
            throw new UsageException("An agent is reviewing these changes already.");
        }
        try {
            SessionRequest like = context.defaults().forSaved(call.saved().id(), null);
            return new AgentReview(call.changes()).run(like, args.agent(), running.doing::set, running.stopped);
        } catch (CancellationException e) {
            return new AgentReview.AgentFindings(0, "The review was stopped.");
        } finally {
            reviews.remove(call.session());
        }
    }
}
